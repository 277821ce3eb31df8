// Answers whether objects are on screen, colours them by the answer, and sets the textbook tests beside it.

#include "formats/json_file.h"
#include "formats/text_file.h"
#include "modes/all_modes.h"
#include "modes/visibility/crowd.h"
#include "modes/visibility/diagrams.h"
#include "modes/visibility/handling.h"
#include "modes/visibility/tables.h"

namespace diorama {
namespace {

constexpr std::string_view became_visible = "became_visible";
constexpr std::size_t longest_note = 4096;

struct VisibilitySettings {
    float tint = 0.55F;
    float scenery_size = 2.3F;
    float shadow_length = 10;
    bool boxes = true;
    bool rejections = true;
    /// In the order of `Seen`.
    std::array<vec3, 4> colors{
        {{0.2F, 0.8F, 0.45F}, {1.0F, 0.7F, 0.15F}, {0.35F, 0.55F, 1.0F}, {0.85F, 0.25F, 0.3F}}};
};

constexpr vec3 chosen_color{1};
constexpr vec3 exact_move_color{0.1F, 0.85F, 1};
constexpr vec3 wrong_color{1, 0.1F, 0.55F};

/// The scenes in assets/visibility, and what their buttons say.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> examples{
    {{"wall", "Wall"},
     {"near_plane", "Near plane"},
     {"far_edge", "Far edge"},
     {"turned_beam", "Turned beam"},
     {"third_corner", "Third corner"},
     {"two_sides", "Two sides"},
     {"shadow", "Shadow"},
     {"play", "Play"},
     {"crowd", "Crowd"}}};

class VisibilityMode final : public Mode {
public:
    explicit VisibilityMode(Stage& stage) : stage_(stage), handling_(stage) {}

    Info info() const override {
        return {"visibility", "Visibility", "Shows what is wholly, partly and not at all on screen.", false,
                Tools::coverage};
    }

    void declare(Controls& controls) override {
        parameters_ = &controls.parameters;
        declare_parameters(controls.parameters);
        controls.commands = {{"visible",
                              {arg::text("NAME")},
                              "Whether its centre, some or all of an object is on screen.",
                              [this](const Arguments& args) { return visible(args); },
                              Effect::asks},
                             {"offset",
                              {arg::text("NAME"), arg::choice("fit", {fit_names.begin(), fit_names.end()})},
                              "The shortest move, parallel to the screen, that brings an object on screen.",
                              [this](const Arguments& args) { return offset(args); },
                              Effect::asks},
                             {"compare",
                              {},
                              "Each method's time and errors, on the crowd or else on every object.",
                              [this](const Arguments&) { return compare(); },
                              Effect::asks},
                             {"crowd",
                              {arg::integer("N", 0, largest_crowd)},
                              "Scatters boxes to test and cull; 0 clears them.",
                              [this](const Arguments& args) -> Reply {
                                  set_crowd(args.integer("N"));
                                  return Json();
                              },
                              Effect::plays}};
        handling_.declare(controls);
    }

    void stop() override {
        handling_.let_go();
        watch_.forget();
        latest_events_.clear();
        observer_.reset();
    }

    void forget_world() override {
        stop();
        handling_.clear();
        set_crowd(0);
        note_.clear();
    }

    void after_physics() override {
        handling_.tick();
        log_changes();
    }

    void after_command() override { handling_.drop_removed(); }

    void draw(Frame& frame, const DrawContext& context) const override {
        // While there is an observer, the game's own picture is drawn with no overlays.
        if (context.observer) observer_ = frame.views.front().camera;
        if (!context.observer && context.overlays) observer_.reset();

        const World& world = stage_.world;
        const Camera camera = stage_.camera_at(context.blend);
        const auto census = take_census(world, camera, context.blend);
        for (DrawItem& item : frame.items) {
            const auto found = census.find(item.object);
            if (found == census.end() || !is_marked(world[item.object])) continue;
            item.tint = vec4(color_of(found->second), settings_.tint);
        }
        draw_crowd(frame, crowd_, camera, color_of(Seen::wholly), context.observer);
        for (const ObjectId id : context.observer ? std::span<const ObjectId>() : handling_.arrows())
            draw_edge_arrow(frame, camera, outline_of(world, id).center, color_of(Seen::partly));
        if (!context.overlays) return;

        for (const auto& [id, seen] : census) draw_explanation(frame, context, world[id], seen);
        if (handling_.chosen()) draw_moves(frame, camera, handling_.chosen());
        if (!context.observer && !handling_.kept().empty() && handling_.margin() > 0)
            draw_margin(frame, camera, handling_.margin(), exact_move_color);
        draw_crowd_errors(frame);
    }

    Report report() const override {
        Report report;
        if (!note_.empty()) report.notice = {note_};
        if (crowd_.size() == 0) report_counts(report);
        for (const Handling::Kept& kept : handling_.kept()) {
            report.lines.push_back({fmt::format("Keeping {} on screen: {}", stage_.world[kept.object].name,
                                                fit_names[static_cast<std::size_t>(kept.fit)])});
        }
        for (const auto& [file, label] : examples) {
            const auto path = stage_.asset_folder / "visibility" / fmt::format("{}.json", file);
            report.buttons.push_back({std::string(label), "open " + as_word(path_text(path))});
        }
        report.buttons.push_back({"Apartment", "open"});
        if (crowd_.size() > 0) {
            const std::size_t on_screen = find_on_screen(Frustum(stage_.camera.now), crowd_).count();
            report.lines.push_back({fmt::format("{} of {} boxes are on screen.", on_screen, crowd_.size())});
            report.tables.push_back(score_table(scorer_.latest(viewers(), crowd_)));
        }
        report.lines.push_back({"Examples; each replaces the scene:"});
        report.tables.push_back(answer_table(stage_.world, viewers(), handling_.chosen()));
        report.tables.push_back({"Events", {{"Tick", "When it happened."}}, event_rows()});
        return report;
    }

    void hash(Hasher& hasher) const override { handling_.hash(hasher); }

    void save(Json& saved) const override {
        if (!note_.empty()) saved["note"] = note_;
        if (crowd_.size() > 0) saved["crowd"] = crowd_.size();
        handling_.save(saved);
    }

    Result<std::function<void()>> read_saved(const Json& saved) override {
        const JsonField field(saved, "");
        field.allow_only(
            std::array<std::string_view, 6>{"note", "crowd", "chosen", "keep", "arrows", "dragging"});
        const auto note = field.find("note");
        if (note && note->text().size() > longest_note)
            note->refuse(fmt::format("can have at most {} bytes", longest_note));
        const auto crowd = field.find("crowd");
        return std::function<void()>([this, restore = handling_.read_saved(field),
                                      text = note ? note->text() : "",
                                      count = crowd ? crowd->number(0, largest_crowd) : 0] {
            restore();
            note_ = text;
            set_crowd(static_cast<int>(count));
        });
    }

private:
    void declare_parameters(ParameterTable& table) {
        table.number("visibility.tint", settings_.tint, 0, 1, "", "How strongly objects are coloured.");
        table.number("visibility.scenery_size", settings_.scenery_size, 0, 1000, "m",
                     "A part of the room longer than this, such as a wall, keeps its own colour.");
        table.number("visibility.shadow_length", settings_.shadow_length, 0, 1000, "m",
                     "How far the engine's flag takes a shadow to reach.");
        table.toggle("visibility.boxes", settings_.boxes, "Draws the tested box of each prop.");
        table.toggle("visibility.rejections", settings_.rejections,
                     "For the observer, joins each prop that is off screen to the plane that rejects it.");
        table.color("visibility.color_total", settings_.colors[0], "For what is wholly on screen.");
        table.color("visibility.color_partial", settings_.colors[1], "For what is partly on screen.");
        table.color("visibility.color_portal", settings_.colors[2], "For what shows only through a portal.");
        table.color("visibility.color_off", settings_.colors[3], "For what is off screen.");
    }

    vec3 color_of(Seen seen) const { return settings_.colors[static_cast<std::size_t>(seen)]; }

    /// Walls and floors are nearly always partly on screen, and their colour would drown all the rest.
    bool is_marked(const Object& object) const {
        if (object.kind == Kind::character || object.generated) return false;
        const auto box = object.box();
        if (!box || object.kind != Kind::part) return true;
        return 2 * std::max({box->half_size.x, box->half_size.y, box->half_size.z}) <= settings_.scenery_size;
    }

    Viewers viewers() const {
        Viewers all{stage_.camera.now, {Frustum(stage_.camera.now)}};
        for (const View& view : stage_.world.views(all.camera)) {
            if (view.parent >= 0) all.frustums.emplace_back(view.camera);
        }
        if (observer_) all.frustums.emplace_back(*observer_);
        const auto value = [&](std::string_view key) { return (*parameters_->find(key))->get().x; };
        const quat sun = yaw_pitch_roll(stage_.world.wall_yaw() + glm::radians(value("render.sun_azimuth")),
                                        glm::radians(value("render.sun_elevation")));
        all.shadow = sun * vec3(0, 0, settings_.shadow_length * value("render.shadows"));
        return all;
    }

    Reply visible(const Arguments& args) const {
        constexpr std::array<std::string_view, 6> plane_names{"left", "right", "bottom",
                                                              "top",  "near",  "far"};
        const auto object = stage_.world.named(args.text("NAME"));
        if (!object) return object.error();
        const Outline outline = outline_of(stage_.world, (*object)->id);
        const Viewers all = viewers();
        const Visibility seen = visibility_of(all.frustums.front(), outline.boxes, outline.center);
        Json reply{{"center", seen.center}, {"partial", seen.partial}, {"total", seen.total}};
        for (const Recipe& recipe : all_recipes()) {
            const auto answer = recipe.answer_for(all, stage_.world, (*object)->id);
            reply[std::string(recipe.key)] = answer ? Json(*answer) : Json();
        }
        reply["rejected_by"] =
            text_or_null(seen.rejected_by ? plane_names[static_cast<std::size_t>(*seen.rejected_by)] : "");
        reply["axis"] = seen.separating_axis ? json_of(*seen.separating_axis) : Json();
        return reply;
    }

    Reply offset(const Arguments& args) const {
        const auto object = stage_.world.named(args.text("NAME"));
        if (!object) return object.error();
        const Camera& camera = stage_.camera.now;
        const Outline outline = outline_of(stage_.world, (*object)->id);
        const auto fit = static_cast<Fit>(args.choice("fit"));
        const auto move = screen_offset(Frustum(camera), outline.boxes, outline.center, fit);
        Json reply{{"offset", json_of(move.value_or(vec3(0)))}, {"fits", move.has_value()}};
        if (fit == Fit::total && is_unturned_orthographic(camera))
            reply["min_max"] = json_of(min_max_offset(camera, stage_.world.bounds((*object)->id)));
        return reply;
    }

    Reply compare() const {
        BoxBatch objects;
        for (const Object* object : stage_.world.objects()) {
            if (const auto box = object->box(); box && object->flags.shown) objects.add(*box);
        }
        const BoxBatch& batch = crowd_.size() > 0 ? crowd_ : objects;
        const Scores scores = compare_methods(viewers(), batch);
        Json reply{{"boxes", batch.size()}, {"on_screen", scores.on_screen}};
        for (const MethodScore& method : scores.methods) {
            reply["methods"][std::string(method.key)] = {{"ms", method.milliseconds},
                                                         {"missed", method.missed.size()},
                                                         {"extra", method.extra.size()}};
        }
        return reply;
    }

    void set_crowd(int count) {
        scorer_.reset();
        crowd_ = make_crowd(count);
    }

    void draw_crowd_errors(Frame& frame) const {
        if (crowd_.size() == 0) return;
        const Scores& scores = scorer_.latest(viewers(), crowd_);
        if (scores.viewers.camera != stage_.camera.now) return;
        for (const MethodScore& method : scores.methods) {
            if (method.key != "corners" && method.key != "planes") continue;
            for (const auto* wrong : {&method.missed, &method.extra}) {
                for (const std::size_t index : *wrong)
                    draw_box(frame, crowd_.boxes()[index], vec4(wrong_color, 1), true);
            }
        }
    }

    void draw_explanation(Frame& frame, const DrawContext& context, const Object& object, Seen seen) const {
        const bool chosen = handling_.chosen() && stage_.world.is_within(object.id, handling_.chosen());
        const auto own = object.box();
        if (!own || (!chosen && (object.kind == Kind::part || !is_marked(object)))) return;
        const Obb box = object.pose_at(context.blend) * inverse(object.pose) * *own;
        if (chosen || settings_.boxes)
            draw_box(frame, box, vec4(chosen ? chosen_color : color_of(seen), 0.8F));
        if (!context.observer || !settings_.rejections) return;
        const bool in_full = object.id == handling_.chosen();
        draw_rejection(frame, stage_.camera_at(context.blend), box, color_of(Seen::not_at_all), in_full);
        // Where the bounds mislead the six planes, show them.
        const Frustum frustum(stage_.camera.now);
        if (in_full && bounds_pass_six_planes(frustum, box) != passes_six_planes(frustum, box))
            draw_box(frame, Obb::of(box.bounds()), vec4(wrong_color, 0.9F), true);
    }

    /// Where `offset` would take it, and where the min and max corners would if that differs.
    void draw_moves(Frame& frame, const Camera& camera, ObjectId id) const {
        const Outline outline = outline_of(stage_.world, id);
        const auto move = screen_offset(Frustum(camera), outline.boxes, outline.center, Fit::total);
        if (!move || handling_.fit_of(id)) return;
        draw_move(frame, outline, *move, exact_move_color);
        if (!is_unturned_orthographic(camera)) return;
        const vec3 guess = min_max_offset(camera, stage_.world.bounds(id));
        if (glm::distance(guess, *move) > 0.001F) draw_move(frame, outline, guess, wrong_color);
    }

    void report_counts(Report& report) const {
        constexpr std::array<std::string_view, 4> meanings{"wholly on screen", "partly on screen",
                                                           "only through a portal", "off screen"};
        std::array<int, 4> counts{};
        for (const auto& entry : take_census(stage_.world, stage_.camera.now))
            ++counts[static_cast<std::size_t>(entry.second)];
        for (std::size_t i = 0; i < counts.size(); ++i) {
            if (static_cast<Seen>(i) == Seen::through_gate && stage_.world.gates().empty()) continue;
            report.lines.push_back(
                {.text = fmt::format("{} {}", counts[i], meanings[i]), .swatch = settings_.colors[i]});
        }
    }

    std::vector<Report::Row> event_rows() const {
        std::vector<Report::Row> rows;
        rows.reserve(latest_events_.size());
        for (const Event& event : latest_events_) {
            rows.push_back({{fmt::format("{}: {}", event.type == became_visible ? "In" : "Out", event.name)},
                            {{fmt::format("{}", event.tick)}}});
        }
        return rows;
    }

    void log_changes() {
        constexpr std::size_t events_shown = 6;
        const World& world = stage_.world;
        watch_.update(world, stage_.camera.now);
        for (const Object* object : world.objects()) {
            if (!watch_.changed(object->id)) continue;
            const bool now = watch_.in_view(object->id);
            latest_events_.insert(latest_events_.begin(),
                                  stage_.log(now ? became_visible : "became_invisible", object->name));
            if (latest_events_.size() > events_shown) latest_events_.pop_back();
        }
    }

    Stage& stage_;
    const ParameterTable* parameters_ = nullptr;
    VisibilitySettings settings_;
    Handling handling_;
    std::string note_;  ///< What the scene is there to show.
    ViewWatch watch_;
    std::vector<Event> latest_events_;
    BoxBatch crowd_;
    mutable CrowdScorer scorer_;  ///< After the crowd, which it may still be reading when the mode ends.
    /// As it was last drawn. Like the flag that it feeds, it is no part of the simulation's state.
    mutable std::optional<Camera> observer_;
};

}  // namespace

std::unique_ptr<Mode> make_visibility_mode(Stage& stage) {
    return std::make_unique<VisibilityMode>(stage);
}

}  // namespace diorama
