#include "modes/visibility/visibility_mode.h"

#include "formats/json_file.h"
#include "modes/all_modes.h"

namespace diorama {
namespace {

constexpr int largest_crowd = 1'000'000;
constexpr std::size_t longest_note = 4096;

}  // namespace

void VisibilityMode::declare(Controls& controls) {
    ParameterTable& table = controls.parameters;
    parameters_ = &table;
    table.number("visibility.tint", settings_.tint, 0, 1, "", "How strongly objects are coloured.");
    table.number("visibility.scenery_size", settings_.scenery_size, 0, 1000, "m",
                 "A part of the room longer than this, such as a wall, keeps its own colour.");
    table.number("visibility.shadow_length", settings_.shadow_length, 0, 1000, "m",
                 "How far the engine's flag takes a shadow to reach.");
    table.toggle("visibility.boxes", settings_.boxes, "Draws the tested box of each prop.");
    table.toggle("visibility.rejections", settings_.rejections,
                 "For the observer, joins each prop that is off screen to the plane that rejects it.");
    table.color("visibility.color_total", settings_.colors[0],
                "The tint of objects that are wholly on screen.");
    table.color("visibility.color_partial", settings_.colors[1],
                "The tint of objects that are partly on screen, under stripes.");
    table.color("visibility.color_portal", settings_.colors[2],
                "The tint of objects seen only through a portal, under dots.");
    table.color("visibility.color_off", settings_.colors[3], "The tint of objects that are off screen.");
    const auto crowd = [this](const Arguments& args) {
        set_crowd(args.integer("N"));
        return Json();
    };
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
                          crowd,
                          Effect::plays}};
    manipulator_.declare(controls);
}

void VisibilityMode::stop() {
    state_.drag.reset();
    state_.driving = {};
    state_.watch.forget();
    state_.latest_events.clear();
    observer_.reset();
}

void VisibilityMode::forget_world() {
    state_ = {};
    observer_.reset();
    set_crowd(0);
}

void VisibilityMode::after_physics() {
    constexpr std::size_t events_shown = 6;
    manipulator_.tick();
    state_.watch.update(stage_.world, stage_.camera.now);
    std::vector<Event>& events = state_.latest_events;
    for (const Object* object : stage_.world.objects()) {
        if (!state_.watch.changed(object->id)) continue;
        const bool now = state_.watch.in_view(object->id);
        events.insert(events.begin(), stage_.log(now ? "became_visible" : "became_invisible", object->name));
        if (events.size() > events_shown) events.pop_back();
    }
}

VisibilityStatus VisibilityMode::status() const {
    const Camera& camera = stage_.camera.now;
    VisibilityStatus now{
        state_.chosen, {}, state_.crowd->size(), find_on_screen(Frustum(camera), *state_.crowd).count()};
    for (const auto& entry : visible_set(stage_.world, camera))
        ++now.counts[static_cast<std::size_t>(entry.second)];
    return now;
}

std::optional<Lesson> VisibilityMode::lesson(vec3 sight) const {
    if (!state_.example) return std::nullopt;
    const VisibilityExample& example = visibility_examples()[*state_.example];
    const Object* subject = stage_.world.find(example.subject);
    const std::optional<Obb> box = subject ? subject->box() : std::nullopt;
    if (!box) {
        return Lesson{.truth = fmt::format("The object '{}' has been removed.", example.subject),
                      .advice = "Reset puts it back."};
    }
    const Scores* scores = state_.crowd->size() > 0 ? &crowd_scores() : nullptr;
    return example.teach({stage_.world, viewers(), state_, *state_.crowd, scores, sight, *subject, *box});
}

Viewers VisibilityMode::viewers() const {
    Viewers all{stage_.camera.now, {Frustum(stage_.camera.now)}};
    for (const View& view : stage_.world.views(all.camera)) {
        if (view.parent >= 0) all.frustums.emplace_back(view.camera);
    }
    if (observer_) all.frustums.emplace_back(*observer_);
    const auto value = [&](std::string_view key) { return parameters_->at(key).get().x; };
    const quat sun = yaw_pitch_roll(stage_.world.wall_yaw() + glm::radians(value("render.sun_azimuth")),
                                    glm::radians(value("render.sun_elevation")));
    all.shadow = sun * vec3(0, 0, settings_.shadow_length * value("render.shadows"));
    return all;
}

VisibilityAnswers VisibilityMode::answers_for(ObjectId id, const Viewers& all) const {
    const World& world = stage_.world;
    const Outline outline = outline_of(world, id);
    VisibilityAnswers answers{visibility_of(all.frustums.front(), outline.boxes, outline.center)};
    for (const CullingTest& test : all_culling_tests()) {
        const auto accepts = [&](ObjectId member) {
            const auto box = world[member].box();
            return box && (world[member].flags.shown || !test.needs_drawing) &&
                   test.answer(all, *box) == true;
        };
        std::optional<bool>& answer = answers.culling_tests.emplace_back();
        if (test.answer(all, {})) answer = std::ranges::any_of(world.family(id), accepts);
    }
    return answers;
}

Reply VisibilityMode::visible(const Arguments& args) const {
    constexpr std::array<std::string_view, 6> plane_names{"left", "right", "bottom", "top", "near", "far"};
    const auto object = stage_.world.named(args.text("NAME"));
    if (!object) return object.error();
    const auto [seen, tests] = answers_for((*object)->id, viewers());
    Json reply{{"center", seen.center}, {"partial", seen.partial}, {"total", seen.total}};
    for (std::size_t i = 0; i < tests.size(); ++i)
        reply[std::string(all_culling_tests()[i].key)] = tests[i] ? Json(*tests[i]) : Json();
    reply["rejected_by"] =
        text_or_null(seen.rejected_by ? plane_names[static_cast<std::size_t>(*seen.rejected_by)] : "");
    reply["axis"] = seen.separating_axis ? json_of(*seen.separating_axis) : Json();
    return reply;
}

Reply VisibilityMode::offset(const Arguments& args) const {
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

Reply VisibilityMode::compare() const {
    BoxBatch objects;
    for (const Object* object : stage_.world.objects()) {
        if (const auto box = object->box(); box && object->flags.shown) objects.add(*box);
    }
    const BoxBatch& batch = state_.crowd->size() > 0 ? *state_.crowd : objects;
    const Scores scores = compare_methods(viewers(), batch);
    Json reply{{"boxes", batch.size()}, {"on_screen", scores.on_screen}};
    for (const MethodScore& method : scores.methods) {
        reply["methods"][std::string(method.key)] = {
            {"ms", method.milliseconds}, {"missed", method.missed.size()}, {"extra", method.extra.size()}};
    }
    return reply;
}

void VisibilityMode::set_crowd(int count) {
    scores_.reset();
    next_scores_ = {};
    rests_until_ = {};
    state_.crowd = std::make_shared<BoxBatch>(make_crowd(count));
}

// The slow methods would hold up the frame, so after the first comparison they run on another thread.
const Scores& VisibilityMode::crowd_scores() const {
    const Viewers all = viewers();
    if (!scores_) scores_ = compare_methods(all, *state_.crowd);
    const auto now = std::chrono::steady_clock::now();
    if (next_scores_.ready()) {
        scores_ = next_scores_.take();
        rests_until_ = now + std::chrono::milliseconds(300);
    }
    if (!next_scores_.pending() && now >= rests_until_ && scores_->viewers != all)
        next_scores_ = Task([all, crowd = state_.crowd] { return compare_methods(all, *crowd); });
    return *scores_;
}

void VisibilityMode::hash(Hasher& hasher) const {
    for (const KeptObject& kept : state_.kept)
        hasher.add(std::string_view(stage_.world[kept.object].name), static_cast<int>(kept.fit));
    if (state_.drag) hasher.add(state_.drag->target);
    for (const bool held : state_.driving) hasher.add(held);
}

void VisibilityMode::save(Json& saved) const {
    if (!state_.note.empty()) saved["note"] = state_.note;
    if (state_.example) saved["example"] = visibility_examples()[*state_.example].name;
    if (state_.crowd->size() > 0) saved["crowd"] = state_.crowd->size();
    manipulator_.save(saved);
}

Result<std::function<void()>> VisibilityMode::read_saved(const Json& saved) {
    const JsonField field(saved, "");
    field.allow_only(
        std::array<std::string_view, 7>{"note", "example", "crowd", "chosen", "keep", "arrows", "dragging"});
    const auto note = field.find("note");
    if (note && note->text().size() > longest_note)
        note->refuse(fmt::format("can have at most {} bytes", longest_note));
    const auto crowd = field.find("crowd");
    std::optional<std::size_t> example;
    if (const auto name = field.find("example")) example = name->choice(visibility_example_names());
    return std::function<void()>([this, example, restore = manipulator_.read_saved(field),
                                  text = note ? note->text() : "",
                                  count = crowd ? crowd->number(0, largest_crowd) : 0] {
        restore();
        state_.note = text;
        state_.example = example;
        set_crowd(static_cast<int>(count));
    });
}

std::unique_ptr<Mode> make_visibility_mode(Stage& stage) {
    return std::make_unique<VisibilityMode>(stage);
}

}  // namespace diorama
