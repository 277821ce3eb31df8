#include "app/window/input/player_input.h"

#include <algorithm>

#include "app/window/input/hero_controls.h"
#include "core/json.h"

namespace diorama {
namespace {

constexpr std::string_view ray_placeholder = "{ray}";
constexpr float look_degrees_per_pixel = 0.15F;
constexpr float drag_degrees_per_pixel = 0.3F;

std::string_view click_name(MouseButton button) {
    constexpr std::array<std::string_view, 3> names{"Left click", "Right click", "Middle click"};
    return names.at(static_cast<std::size_t>(button));
}

/// The default key of the move that `key` is bound to, under which `held_` keeps it. Empty for any other key.
std::string movement_key(const Application& app, std::string_view key) {
    const std::string_view usual = usual_key_for(app.simulation.hero().player(), key);
    return std::string(usual.empty() && key == "C" ? key : usual);
}

bool uses_ray(const KeyBinding* binding) {
    return binding->command.find(ray_placeholder) != std::string::npos;
}

bool is_offered_click(const KeyBinding* binding) {
    return binding->key.ends_with("Click") || binding->key == "Drag";
}

std::string camera_command(const Pose& pose, const Lens& lens) {
    // A far point keeps the direction exact where the room lies far from the origin.
    std::string line = fmt::format("camera at={} look={} fov={} near={} far={}", as_word(pose.position),
                                   as_word(pose.position + 100.0F * pose.forward()), lens.fov_degrees,
                                   lens.near_distance, lens.far_distance);
    if (lens.orthographic()) line += fmt::format(" ortho={}", lens.ortho_half_height);
    return line;
}

}  // namespace

bool PlayerInput::pointer_in_picture() const {
    const WindowState& state = app_.state;
    return !state.mouse_captured && !covered_ && state.layout.picture.contains(state.pointer);
}

vec2 PlayerInput::aim() const {
    const WindowState& state = app_.state;
    if (pointer_in_picture()) return state.pointer;
    // The middle of a third-person picture is the back of the character's head.
    constexpr vec2 over_the_head{0.5F, 0.38F};
    // With the pointer on the panel, an item that is picked there shows on the floor ahead.
    constexpr vec2 floor_ahead{0.66F, 0.72F};
    const bool third_person = app_.simulation.stage().camera.driver == GameCamera::Driver::mode;
    const vec2 fraction = !state.mouse_captured ? floor_ahead : third_person ? over_the_head : vec2(0.5F);
    return state.layout.game.min + state.layout.game.size * fraction;
}

Steered PlayerInput::steered_by_keys() const {
    if (drag_ && drag_->steered == Steered::observer && app_.state.observing) return Steered::observer;
    return app_.simulation.hero().present() ? Steered::hero : Steered::game_camera;
}

Steered PlayerInput::steered() const {
    const WindowState& state = app_.state;
    const bool on_observer =
        state.observing && !state.mouse_captured && !state.layout.game.contains(state.pointer);
    return on_observer && !drag_ ? Steered::observer : steered_by_keys();
}

std::vector<const KeyBinding*> PlayerInput::bindings() const {
    std::vector<const KeyBinding*> all = usual_bindings();
    if (!watches()) return all;
    const bool may_select = may_look() && !app_.unsaved.lost_by_branch();
    std::erase_if(all, [&](const KeyBinding* binding) {
        const Command* command = app_.command_of(binding->command);
        if (app_.state.owns(binding) || command == nullptr || !acts_on_run(command->effect)) return false;
        // A pointer that only rests on the picture does not stop a replay.
        if (binding->key == "Pointer")
            return !may_select || !app_.session.timeline().glancing() || command->effect == Effect::plays;
        return command->effect == Effect::looks ? !may_look() : !may_select || !is_offered_click(binding);
    });
    return all;
}

bool PlayerInput::may_look() const {
    return app_.playback.comparison() == nullptr && !app_.session.timeline().seeking();
}

bool PlayerInput::take_over() {
    if (watches() && app_.playback.comparison() == nullptr) app_.run({"take_over"});
    return !watches();
}

void PlayerInput::take_over_and_play() {
    if (watches() && take_over()) app_.simulation.time().paused = false;
}

void PlayerInput::end_tour() {
    app_.tour.end();
    app_.refresh();
}

std::vector<const KeyBinding*> PlayerInput::usual_bindings() const {
    std::vector<const KeyBinding*> all;
    for (const KeyBinding& binding : app_.state.keys) {
        if (binding.applies_now()) all.push_back(&binding);
    }
    const Section* in_hand = mode_named(app_.simulation, app_.state.tool);
    const auto is_of_tool = [&](const KeyBinding* binding) {
        return in_hand != nullptr &&
               std::ranges::any_of(in_hand->keys, [&](const KeyBinding& own) { return &own == binding; });
    };
    for (const KeyBinding* binding : app_.simulation.active_keys(in_hand)) {
        // Other keys work under any tool, but nothing is deleted by a key that the hints do not show.
        if ((needs_the_mouse(*binding) || binding->key == "Delete") && !is_of_tool(binding)) continue;
        if (is_offered_click(binding) && app_.state.mouse_captured) continue;
        const bool zooms = binding->key.starts_with("Wheel") && steered() == Steered::observer;
        const auto same_key = [&](const KeyBinding* other) { return other->key == binding->key; };
        if (!zooms && std::none_of(all.begin(), all.end(), same_key)) all.push_back(binding);
    }
    const bool leads = app_.simulation.hero().present() && !app_.state.observing;
    const bool button_is_taken = std::ranges::find(all, "Left click", &KeyBinding::key) != all.end() || leads;
    std::erase_if(all, [&](const KeyBinding* binding) {
        const std::string_view key = binding->key;
        if (key == "Drag") return button_is_taken;
        return !movement_key(app_, key.starts_with("Shift+") ? key.substr(key.find('+') + 1) : key).empty();
    });
    return all;
}

bool PlayerInput::pointer_aims() const {
    const std::vector<const KeyBinding*> all = bindings();
    const auto aims = [](const KeyBinding* each) { return needs_the_mouse(*each) && uses_ray(each); };
    return pointer_in_picture() && !app_.tour.running() &&
           (app_.state.pointing || std::ranges::any_of(all, aims));
}

const KeyBinding* PlayerInput::find(std::string_view key, Modifiers modifiers) const {
    if (modifiers.alt) return nullptr;  // Alt shortcuts belong to the desktop.
    const std::string prefix = modifiers.ctrl ? "Ctrl+" : "";
    const std::vector<const KeyBinding*> all = bindings();
    // Shift is also held to run, so a key that has no meaning with it keeps its plain one.
    for (const char* shift : {modifiers.shift ? "Shift+" : "", ""}) {
        const std::string name = prefix + shift + std::string(key);
        const auto found =
            std::find_if(all.begin(), all.end(), [&](auto* binding) { return binding->key == name; });
        if (found != all.end()) return *found;
    }
    return nullptr;
}

std::string PlayerInput::filled_in(const KeyBinding& binding) const {
    constexpr std::string_view view_placeholder = "{view}";
    std::string command = binding.command;
    if (uses_ray(&binding)) {
        command.replace(command.find(ray_placeholder), ray_placeholder.size(),
                        as_words(app_.view.ray_at(aim())));
    }
    if (const std::size_t at = command.find(view_placeholder); at != std::string::npos) {
        const Camera camera =
            steered() == Steered::observer ? app_.view.observer_camera() : app_.simulation.stage().camera.now;
        command.replace(at, view_placeholder.size(), "view=" + as_word(camera.pose.forward()));
    }
    return command;
}

bool PlayerInput::offer_press(std::string_view key, Modifiers modifiers) {
    const KeyBinding* binding = find(key, modifiers);
    if (binding == nullptr) return false;
    if (!app_.execute(filled_in(*binding)) || !binding->took_click || !binding->took_click()) return false;
    if (!binding->release.empty()) releases_["Left click"] = binding->release;
    return true;
}

bool PlayerInput::fire(std::string_view key, Modifiers modifiers) {
    // Update the aim first: the pointer may have moved in the same frame as the click.
    if (key != "Pointer") follow_pointer();
    const KeyBinding* binding = find(key, modifiers);
    if (binding == nullptr) return false;
    const std::string command = filled_in(*binding);
    if (!binding->release.empty()) releases_[std::string(key)] = binding->release;
    app_.run({command});
    return true;
}

void PlayerInput::release(const std::string& key) {
    const auto entry = releases_.extract(key);
    if (!entry || (watches() && !app_.session.timeline().glancing())) return;
    follow_pointer();
    // The binding's mode may have been switched off meanwhile, so a failure is not shown.
    (void)app_.execute(entry.mapped());
}

void PlayerInput::follow_pointer() {
    const KeyBinding* binding = find("Pointer", {});
    if (binding == nullptr) {
        last_aim_.reset();
        return;
    }
    const Aim now{binding->command, aim(), app_.simulation.stage().camera.now, app_.view.observer()};
    if (std::exchange(last_aim_, now) != now) fire("Pointer", {});
}

void PlayerInput::press_key(const InputEvent& event) {
    // A Mac's delete key is Backspace. It deletes only a selection, and never what happens to be under the
    // pointer after one erased digit too many.
    if (event.name == "Backspace" && find(event.name, event.modifiers) == nullptr) {
        const KeyBinding* deletes = find("Delete", event.modifiers);
        if (deletes != nullptr && !uses_ray(deletes))
            press_key({event.type, "Delete", event.repeated, event.modifiers});
        return;
    }
    const std::string move = movement_key(app_, event.name);
    if (!move.empty() && !event.modifiers.ctrl && !event.modifiers.alt) {
        if (event.repeated) return;
        if (move == "Shift") {
            run_key_ = true;
            return;
        }
        if (steered_by_keys() == Steered::hero) take_over_and_play();
        held_.insert(move);
        tapped_.insert(move);
        // Jump was released and pressed again within one tick. Send the release, or the second jump is lost.
        if (move == "Space" && hero_input_.ends_with("jump=1") && !watches()) send_hero_input("");
        return;
    }
    // Only keys that step, nudge, undo or redo repeat while they are held.
    const bool repeats = event.name == "." || event.name == "," || event.name == "[" || event.name == "]" ||
                         event.name == "Left" || event.name == "Right" || event.name == "Up" ||
                         event.name == "Down" || event.name.starts_with("Page ") ||
                         (event.modifiers.ctrl && (event.name == "Z" || event.name == "Y"));
    if ((event.repeated && !repeats) || fire(event.name, event.modifiers)) return;
    if (!watches() || event.repeated || event.modifiers.alt) return;
    const std::string name = (event.modifiers.ctrl ? "Ctrl+" : "") + event.name;
    const std::vector<const KeyBinding*> usual = usual_bindings();
    if (std::ranges::find(usual, name, &KeyBinding::key) != usual.end()) take_over();
}

void PlayerInput::select_under_pointer() {
    const World& world = app_.simulation.stage().world;
    const Ray ray = app_.view.ray_at(aim());
    if (WindowState& state = app_.state; state.pointing && !state.pointing_for.empty()) {
        state.pointing = false;
        app_.run({fmt::format("{} from={} dir={}", state.pointing_for, as_word(ray.origin),
                              as_word(ray.direction))});
        return;
    }
    const Trace trace = world.ray(ray, largest_room, {Filter::Purpose::sight});
    app_.run({trace.hit ? "highlight " + as_word(world[trace.hit->object].name) : "highlight"});
}

void PlayerInput::drop_highlight() {
    if (!app_.state.selected.empty()) app_.run({"highlight"});
}

void PlayerInput::press_button(const InputEvent& event) {
    const bool left = event.button == MouseButton::left;
    if (left && (app_.state.pointing || (event.modifiers.ctrl && !find("Left click", event.modifiers)))) {
        select_under_pointer();
        return;
    }
    if (left && offer_press("Click", event.modifiers)) return drop_highlight();
    if (left && !event.modifiers.shift && offer_press("Drag", event.modifiers)) return drop_highlight();
    // The other buttons act when they are let go, since until then they may be the start of a drag.
    const bool captured = app_.state.mouse_captured;
    if ((left || captured) && fire(click_name(event.button), event.modifiers)) return;
    if (!captured && !drag_) drag_ = Drag{event.button, steered()};
}

void PlayerInput::move_camera(Steered whose, const std::function<void(OrbitCamera&, const Lens&)>& move) {
    if (whose == Steered::observer) {
        move(app_.view.observer(), app_.view.observer_camera().lens);
    } else if (whose == Steered::game_camera && may_look()) {
        const Camera camera = app_.simulation.stage().camera.now;
        OrbitCamera view = OrbitCamera::from(camera.pose, OrbitCamera().distance);
        move(view, camera.lens);
        app_.run({camera_command(view.pose(), camera.lens)});
    }
}

void PlayerInput::move_pointer(const InputEvent& event) {
    const bool captured = app_.state.mouse_captured;
    if (!captured) app_.state.pointer = event.position;
    if (drag_) drag_->travel += glm::length(event.delta) / app_.state.layout.scale;
    if (event.delta == vec2(0) || (!captured && (!drag_ || drag_->travel <= longest_click_pixels))) return;

    if (pointer_leads()) return;
    const vec2 degrees =
        -event.delta * (captured ? look_degrees_per_pixel : drag_degrees_per_pixel / app_.state.layout.scale);
    const Steered whose = steered();
    if (whose == Steered::hero) turn_hero_view(degrees);
    const bool slides =
        drag_ && ((whose == Steered::observer && app_.state.plan) || drag_->button == MouseButton::middle ||
                  (event.modifiers.shift && held_.empty()));
    move_camera(whose, [&](OrbitCamera& view, const Lens& lens) {
        if (slides) {
            view.pan(event.delta / app_.state.layout.observer.size * vec2(2, -2), lens);
        } else if (whose == Steered::observer && held_.empty()) {
            view.orbit(glm::radians(degrees.x), glm::radians(degrees.y));
        } else {
            view.look(glm::radians(degrees.x), glm::radians(degrees.y));
        }
    });
}

void PlayerInput::turn_wheel(const InputEvent& event) {
    const float notches = event.delta.y;
    const std::string_view key = notches > 0 ? "Wheel up" : "Wheel down";
    if (find(key, event.modifiers) == nullptr) {
        const float factor = std::pow(0.88F, notches);
        if (app_.state.plan && steered() == Steered::observer) return app_.view.zoom_plan(factor, aim());
        move_camera(steered(), [&](OrbitCamera& view, const Lens&) { view.zoom(factor); });
        return;
    }
    // A touchpad gives fractions of a notch.
    for (wheel_notches_ += notches; std::abs(wheel_notches_) >= 1;
         wheel_notches_ -= std::copysign(1.0F, wheel_notches_)) {
        fire(key, event.modifiers);
    }
}

bool PlayerInput::interrupt_tour(const InputEvent& event) {
    using Type = InputEvent::Type;
    const bool key = event.type == Type::key_down;
    const bool drop = event.type == Type::drop;
    if (!app_.tour.running() ||
        !(key || drop || event.type == Type::button_down || event.type == Type::wheel))
        return false;
    if (event.repeated) return true;  // The key that started the tour is still held.
    end_tour();
    const bool moves = key && !event.modifiers.ctrl && !movement_key(app_, event.name).empty();
    return !drop && !moves;
}

void PlayerInput::handle(const InputEvent& event) {
    using Type = InputEvent::Type;
    shift_ = event.modifiers.shift;
    if (event.type == Type::key_down) press_key(event);
    if (event.type == Type::key_up) held_.erase(movement_key(app_, event.name));
    if (event.type == Type::key_up && movement_key(app_, event.name) == "Shift") run_key_ = false;
    if (event.type == Type::key_up) release(event.name);
    if (event.type == Type::button_up) release(std::string(click_name(event.button)));
    if (event.type == Type::button_down) press_button(event);
    if (event.type == Type::motion) move_pointer(event);
    if (event.type == Type::wheel && event.delta.y != 0) turn_wheel(event);
    if (event.type == Type::drop) app_.take_dropped(event.name);
    if (event.type == Type::button_up && drag_ && drag_->button == event.button) {
        const bool clicked = std::exchange(drag_, std::nullopt)->travel <= longest_click_pixels;
        if (clicked && event.button == MouseButton::left) drop_highlight();
        if (clicked && event.button != MouseButton::left) fire(click_name(event.button), event.modifiers);
    }
    if (event.type == Type::focus_lost) {
        while (!releases_.empty()) release(releases_.begin()->first);
        held_.clear();
        run_key_ = false;
        drag_.reset();
        app_.state.mouse_captured = false;
    }
}

void PlayerInput::settle(bool passed) {
    if (passed) tapped_.clear();
    if (!app_.tour.running()) follow_pointer();
}

void PlayerInput::show_guides() {
    WindowState& state = app_.state;
    std::vector hints = hints_for(app_.session, state, steered_by_keys(), steered(), bindings());
    const std::optional<vec2> crosshair = state.mouse_captured ? std::optional(aim()) : std::nullopt;
    if (hints != state.hints || crosshair != state.aim) ++state.interface_changes;
    state.hints = std::move(hints);
    state.aim = crosshair;
    if (state.observing) state.observer = app_.view.observer_camera();
}

}  // namespace diorama
