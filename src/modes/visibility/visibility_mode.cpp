// Answers whether objects are on screen, keeps chosen ones there, and colours them all by the answer.
#include <set>

#include "core/json.h"
#include "modes/all_modes.h"
#include "modes/visibility/census.h"
#include "techniques/visibility/screen_offset.h"

namespace diorama {
namespace {

struct VisibilitySettings {
    float keep_margin = 0;
    float tint = 0.55F;
    float scenery_size = 2.3F;
    bool boxes = true;
    /// In the order of `Seen`.
    std::array<vec3, 4> colors{
        {{0.2F, 0.8F, 0.45F}, {1.0F, 0.7F, 0.15F}, {0.35F, 0.55F, 1.0F}, {0.85F, 0.25F, 0.3F}}};
};

class VisibilityMode final : public Mode {
public:
    explicit VisibilityMode(Stage& stage) : stage_(stage) {}

    Info info() const override {
        return {"visibility", "Visibility", "Shows what is wholly, partly and not at all on screen."};
    }

    void declare(Controls& controls) override {
        ParameterTable& table = controls.parameters;
        table.number("visibility.keep_margin", settings_.keep_margin, 0, 0.9, "",
                     "How far inside the edges `keep` holds an object, as a share of half the picture.");
        table.number("visibility.tint", settings_.tint, 0, 1, "", "How strongly objects are coloured.");
        table.number("visibility.scenery_size", settings_.scenery_size, 0, 1000, "m",
                     "A part of the room longer than this, such as a wall, keeps its own colour.");
        table.toggle("visibility.boxes", settings_.boxes, "Draws the tested box of each prop.");
        table.color("visibility.color_total", settings_.colors[0], "For what is wholly on screen.");
        table.color("visibility.color_partial", settings_.colors[1], "For what is partly on screen.");
        table.color("visibility.color_portal", settings_.colors[2], "For what shows only through a portal.");
        table.color("visibility.color_off", settings_.colors[3], "For what is off screen.");

        controls.commands = {{"visible",
                              {arg::text("NAME")},
                              "Whether its centre, some or all of an object is on screen.",
                              [this](const Arguments& args) { return visible(args); },
                              true},
                             {"offset",
                              {arg::text("NAME"), arg::choice("fit", {"center", "partial", "total"})},
                              "The shortest move, parallel to the screen, that brings an object on screen.",
                              [this](const Arguments& args) { return offset(args); },
                              true},
                             {"keep",
                              {arg::text("NAME"), arg::choice("fit", {"center", "partial", "total", "off"})},
                              "Makes that move on every tick.",
                              [this](const Arguments& args) { return keep(args); }}};
    }

    void stop() override { forget_world(); }

    void forget_world() override {
        kept_.clear();
        in_view_.clear();
    }

    void after_physics() override {
        drop_removed();
        for (const Kept& kept : kept_) bring_on_screen(kept);
        log_changes();
    }

    void after_command() override { drop_removed(); }

    void draw(Frame& frame, const DrawContext& context) const override {
        const World& world = stage_.world;
        const auto census = take_census(world, stage_.camera_at(context.blend), context.blend);
        for (DrawItem& item : frame.items) {
            const auto found = census.find(item.object);
            if (found == census.end() || !is_marked(world[item.object])) continue;
            item.tint = vec4(color_of(found->second), settings_.tint);
        }
        if (!settings_.boxes || !context.overlays) return;
        for (const auto& [id, seen] : census) {
            const Object& object = world[id];
            const auto box = object.box();
            if (!box || object.kind == Kind::part || !is_marked(object)) continue;
            draw_box(frame, object.pose_at(context.blend) * inverse(object.pose) * *box,
                     vec4(color_of(seen), 0.8F));
        }
    }

    Report report() const override {
        constexpr std::array<std::string_view, 4> meanings{"wholly on screen", "partly on screen",
                                                           "only through a portal", "off screen"};
        std::array<int, 4> counts{};
        for (const auto& entry : take_census(stage_.world, stage_.camera.now)) {
            ++counts[static_cast<std::size_t>(entry.second)];
        }
        Report report;
        for (std::size_t i = 0; i < counts.size(); ++i) {
            if (static_cast<Seen>(i) == Seen::through_gate && stage_.world.gates().empty()) continue;
            report.lines.push_back(
                {fmt::format("{}: {} {}", color_name(settings_.colors[i]), counts[i], meanings[i])});
        }
        for (const Kept& kept : kept_) {
            const Object* object = stage_.world.find(kept.object);
            if (object) report.lines.push_back({fmt::format("Keeping {} on screen", object->name)});
        }
        return report;
    }

    void hash(Hasher& hasher) const override {
        for (const Kept& kept : kept_) hasher.add(kept.object.slot, static_cast<int>(kept.fit));
    }

private:
    struct Kept {
        ObjectId object;
        Fit fit = Fit::center;
    };

    /// The nearest plain word, so that the legend stays true when the colours are changed.
    static std::string_view color_name(vec3 color) {
        constexpr std::array<std::pair<std::string_view, vec3>, 11> names{{{"Red", {0.9F, 0.15F, 0.15F}},
                                                                           {"Amber", {1, 0.6F, 0.1F}},
                                                                           {"Yellow", {1, 1, 0.1F}},
                                                                           {"Green", {0.15F, 0.8F, 0.25F}},
                                                                           {"Cyan", {0.1F, 0.9F, 0.9F}},
                                                                           {"Blue", {0.2F, 0.35F, 1}},
                                                                           {"Violet", {0.6F, 0.2F, 0.9F}},
                                                                           {"Pink", {1, 0.4F, 0.8F}},
                                                                           {"White", {1, 1, 1}},
                                                                           {"Grey", {0.5F, 0.5F, 0.5F}},
                                                                           {"Black", {0, 0, 0}}}};
        return std::min_element(names.begin(), names.end(),
                                [&](const auto& a, const auto& b) {
                                    return glm::distance(a.second, color) < glm::distance(b.second, color);
                                })
            ->first;
    }

    vec3 color_of(Seen seen) const { return settings_.colors[static_cast<std::size_t>(seen)]; }

    /// Walls and floors are nearly always partly on screen, and their colour would drown all the rest.
    bool is_marked(const Object& object) const {
        if (object.kind == Kind::character || object.generated) return false;
        const auto box = object.box();
        if (!box || object.kind != Kind::part) return true;
        return 2 * std::max({box->half_size.x, box->half_size.y, box->half_size.z}) <= settings_.scenery_size;
    }

    Reply visible(const Arguments& args) const {
        constexpr std::array<std::string_view, 6> plane_names{"left", "right", "bottom",
                                                              "top",  "near",  "far"};
        const auto object = stage_.world.named(args.text("NAME"));
        if (!object) return object.error();
        const Outline outline = outline_of(stage_.world, (*object)->id);
        const Visibility seen = visibility_of(Frustum(stage_.camera.now), outline.boxes, outline.center);
        return Json{
            {"center", seen.center},
            {"partial", seen.partial},
            {"total", seen.total},
            {"corners", seen.corners},
            {"planes", seen.planes},
            {"rejected_by",
             text_or_null(seen.rejected_by ? plane_names[static_cast<std::size_t>(*seen.rejected_by)] : "")},
            {"axis", seen.separating_axis ? json_of(*seen.separating_axis) : Json()}};
    }

    std::optional<vec3> offset_of(ObjectId id, Fit fit, float margin) const {
        const Outline outline = outline_of(stage_.world, id);
        return screen_offset(Frustum(stage_.camera.now, margin), outline.boxes, outline.center, fit);
    }

    Reply offset(const Arguments& args) const {
        const auto object = stage_.world.named(args.text("NAME"));
        if (!object) return object.error();
        const auto move = offset_of((*object)->id, static_cast<Fit>(args.choice("fit")), 0);
        return Json{{"offset", json_of(move.value_or(vec3(0)))}, {"fits", move.has_value()}};
    }

    Reply keep(const Arguments& args) {
        const auto object = stage_.world.named(args.text("NAME"));
        if (!object) return object.error();
        const bool off = args.text("fit") == "off";
        if (!off && (*object)->kind == Kind::character) {
            return fail("'{}' moves itself, so it cannot be kept on screen", (*object)->name);
        }
        const ObjectId id = (*object)->id;
        std::erase_if(kept_, [&](const Kept& kept) { return kept.object == id; });
        if (!off) kept_.push_back({id, static_cast<Fit>(args.choice("fit"))});
        return Json();
    }

    void drop_removed() {
        std::erase_if(kept_, [&](const Kept& kept) { return !stage_.world.find(kept.object); });
    }

    void bring_on_screen(const Kept& kept) {
        auto move = offset_of(kept.object, kept.fit, settings_.keep_margin);
        if (!move) move = offset_of(kept.object, kept.fit, 0);
        if (!move || *move == vec3(0)) return;

        World& world = stage_.world;
        const ObjectId body = world[kept.object].body;
        const Object& moved = world[body ? body : kept.object];
        const Pose pose{moved.pose.position + *move, moved.pose.rotation};
        if (!body) return world.glide(moved.id, pose);

        // The edge acts as a wall, or a body that rests on it would gather speed for ever.
        const vec3 inward = glm::normalize(*move);
        const vec3 velocity = moved.velocity - inward * std::min(glm::dot(moved.velocity, inward), 0.0F);
        const vec3 spin = moved.spin;
        world.place(body, pose);
        world.set_velocity(body, velocity, spin);
    }

    void log_changes() {
        const World& world = stage_.world;
        std::set<ObjectId> in_view;
        for (const auto& [id, seen] : take_census(world, stage_.camera.now)) {
            if (seen == Seen::not_at_all) continue;
            for (ObjectId at = id; at && in_view.insert(at).second;) at = world[at].parent;
        }
        for (const Object* object : world.objects()) {
            const bool now = in_view.contains(object->id);
            if (now == in_view_.contains(object->id)) continue;
            stage_.log(now ? "became_visible" : "became_invisible", object->name);
        }
        in_view_ = std::move(in_view);
    }

    Stage& stage_;
    VisibilitySettings settings_;
    std::vector<Kept> kept_;
    std::set<ObjectId> in_view_;  ///< At the last tick; a parent is in view with any of its children.
};

}  // namespace

std::unique_ptr<Mode> make_visibility_mode(Stage& stage) {
    return std::make_unique<VisibilityMode>(stage);
}

}  // namespace diorama
