#include "modes/visibility/manipulator.h"

#include <algorithm>

#include "formats/json_file.h"
#include "modes/command_parts.h"
#include "techniques/visibility/framing.h"

namespace diorama {
namespace {

/// The room's own parts, its ground and the character can be chosen, but stay where they are.
bool moves_by_hand(const Object& object) {
    return !is_architecture(object) && !object.generated;
}

/// What is left of a loose body's move once it has slid along the fixed things in its way.
vec3 slide_along_walls(const World& world, ObjectId body, vec3 move) {
    const vec3 start = world.center(body);
    const Aabb bounds = world.bounds(body);
    const vec3 room = glm::min(start - bounds.min, bounds.max - start);
    Capsule core = Capsule::sphere(start, std::max(0.001F, std::min({room.x, room.y, room.z}) - 0.001F));
    for (int slide = 0; slide < 3; ++slide) {
        const Trace path = world.sweep(core, move, {.fixed_only = true, .through_gates = false});
        move -= path.end() - core.center();
        core = Capsule::sphere(path.end(), core.radius);
        if (!path.hit) break;
        move -= path.hit->normal * glm::dot(move, path.hit->normal);
    }
    return core.center() - start;
}

}  // namespace

void Manipulator::declare(Controls& controls) {
    controls.parameters.number(
        "visibility.keep_margin", margin_, 0, 0.9, "",
        "How far inside the edges `keep` holds an object, as a fraction of half the picture.");
    controls.parameters.number("visibility.drive_speed", drive_speed_, 0.1, 100, "m/s",
                               "How fast the arrow keys move a kept object.");
    const Argument name = maybe(arg::text("NAME"));
    const Argument state = maybe(arg::toggle("STATE"));
    // For a command on the object that it names, or else on the chosen one.
    const auto on_object = [this](Reply (Manipulator::*handler)(const Object&, const Arguments&)) {
        return [this, handler](const Arguments& args) -> Reply {
            if (!args.has("NAME") && !state_.chosen) return fail("give a NAME, or choose an object first");
            const auto object =
                args.has("NAME") ? stage_.world.named(args.text("NAME")) : &stage_.world[state_.chosen];
            return object ? (this->*handler)(**object, args) : object.error();
        };
    };
    const auto add = [&](Command command, Effect effect = Effect::plays) {
        command.effect = effect;
        controls.commands.push_back(std::move(command));
    };
    add({"keep",
         {arg::text("NAME"), arg::choice("fit", {"center", "partial", "total", "off"})},
         "Moves an object by its offset on every tick.",
         on_object(&Manipulator::keep)});
    add({"choose",
         {name},
         "Singles out an object, or none, for the commands that follow.",
         [this](const Arguments& args) { return choose(args); }},
        Effect::looks);
    add({"next_fit",
         {name},
         "Keeps an object by its centre, then partly, then wholly, then not.",
         on_object(&Manipulator::next_fit)});
    add({"arrow",
         {name, state},
         "Points to an object from the screen's edge while it is off screen.",
         on_object(&Manipulator::arrow)});
    add({"frame",
         {name},
         "Moves the game camera, without turning it, until an object fills the picture.",
         on_object(&Manipulator::frame)},
        Effect::looks);
    add({"dragging", {state}, "Lets the left button choose and drag objects.", [this](const Arguments& args) {
             state_.dragging_enabled = args.toggle("STATE", !state_.dragging_enabled);
             state_.drag.reset();
             return Json{{"on", state_.dragging_enabled}};
         }});
    add({"drag",
         {arg::choice("STEP", {"start", "to", "end"}), maybe(arg::vector("from")),
          maybe(arg::direction("dir"))},
         "Chooses the object along a ray, moves it with the ray, or lets go of it.",
         [this](const Arguments& args) { return drag(args); }});
    add({"drive",
         {arg::choice("WAY", {"left", "right", "down", "up"}), arg::toggle("STATE")},
         "Moves the chosen object across the screen, as a held key does.",
         [this](const Arguments& args) {
             state_.driving[static_cast<std::size_t>(args.choice("WAY"))] = args.toggle("STATE");
             return Json();
         }});
    controls.keys = keys();
}

std::vector<KeyBinding> Manipulator::keys() {
    const auto has_chosen = [this] { return static_cast<bool>(state_.chosen); };
    const auto has_drag = [this] { return state_.drag.has_value(); };
    const auto can_drive = [this] { return state_.fit_of(state_.chosen).has_value(); };
    return {{"T", "Drag objects", "dragging on", [this] { return !state_.dragging_enabled; }},
            {"T", "Stop dragging", "dragging off"},
            {"Left click", "Choose and drag", "drag start {ray}", [this] { return state_.dragging_enabled; },
             "drag end"},
            {"Pointer", "Drag", "drag to {ray}", has_drag},
            {"Escape", "Deselect", "choose", has_chosen},
            {"Escape", "Stop dragging", "dragging off", [this] { return state_.dragging_enabled; }},
            {"K", "Keep on screen", "next_fit", has_chosen},
            {"I", "Edge arrow", "arrow", has_chosen},
            {"Z", "Frame", "frame", has_chosen},
            {"Left", "Drive left", "drive left on", can_drive, "drive left off"},
            {"Right", "Drive right", "drive right on", can_drive, "drive right off"},
            {"Down", "Drive down", "drive down on", can_drive, "drive down off"},
            {"Up", "Drive up", "drive up on", can_drive, "drive up off"}};
}

void Manipulator::tick() {
    drop_removed();
    const World& world = stage_.world;
    if (state_.drag) shift(state_.chosen, state_.drag->target - world[state_.chosen].pose.position, true);
    const vec2 way = vec2(state_.driving[1], state_.driving[3]) - vec2(state_.driving[0], state_.driving[2]);
    if (state_.chosen && way != vec2(0) && moves_by_hand(world[state_.chosen])) {
        const vec3 direction = stage_.camera.now.pose.direction(vec3(glm::normalize(way), 0));
        shift(state_.chosen, direction * (drive_speed_ * tick_seconds), true);
    }
    for (const KeptObject& kept : state_.kept) {
        const Outline outline = outline_of(world, kept.object);
        const auto offset = [&](float margin) {
            return screen_offset(Frustum(stage_.camera.now, margin), outline.boxes, outline.center, kept.fit);
        };
        auto move = offset(margin_);
        if (!move) move = offset(0);
        if (move && *move != vec3(0)) shift(kept.object, *move, false);
    }
}

/// A body that is moved by hand stops at walls, and loses all its motion. For one that is kept, the edge of
/// the screen acts as a wall, since it would otherwise gather speed there for ever.
void Manipulator::shift(ObjectId id, vec3 move, bool by_hand) {
    World& world = stage_.world;
    const ObjectId body = world[id].body;
    const Object& moved = world[body ? body : id];
    // Twice, since one body's slide may turn the move into another's wall.
    for (int pass = 0; by_hand && pass < 2; ++pass) {
        for (const ObjectId member : world.family(moved.id)) {
            if (world[member].body == member) move = slide_along_walls(world, member, move);
        }
    }
    const Pose pose{moved.pose.position + move, moved.pose.rotation};
    if (!body) return world.glide(id, pose);

    vec3 velocity(0);
    if (!by_hand) {
        const vec3 inward = glm::normalize(move);
        velocity = moved.velocity - inward * std::min(glm::dot(moved.velocity, inward), 0.0F);
    }
    const vec3 spin = by_hand ? vec3(0) : moved.spin;
    world.place(body, pose);
    world.set_velocity(body, velocity, spin);
}

void Manipulator::drop_removed() {
    const World& world = stage_.world;
    std::erase_if(state_.kept, [&](const KeptObject& kept) { return !world.find(kept.object); });
    std::erase_if(state_.arrows, [&](ObjectId id) { return !world.find(id); });
    if (world.find(state_.chosen)) return;
    state_.chosen = {};
    state_.drag.reset();
}

std::optional<Fit> ManipulatorState::fit_of(ObjectId id) const {
    const auto found = std::ranges::find(kept, id, &KeptObject::object);
    return found == kept.end() ? std::nullopt : std::optional(found->fit);
}

Reply Manipulator::choose(const Arguments& args) {
    const auto object = stage_.world.named(args.has("NAME") ? args.text("NAME") : "");
    if (!object && args.has("NAME")) return object.error();
    state_.chosen = object ? (*object)->id : ObjectId{};
    state_.drag.reset();
    return Json();
}

Reply Manipulator::keep(const Object& object, const Arguments& args) {
    if (args.text("fit") == "off") return set_fit(object, std::nullopt);
    return set_fit(object, static_cast<Fit>(args.choice("fit")));
}

Reply Manipulator::next_fit(const Object& object, const Arguments& /*args*/) {
    const auto fit = state_.fit_of(object.id);
    if (fit == Fit::total) return set_fit(object, std::nullopt);
    return set_fit(object, fit ? static_cast<Fit>(static_cast<int>(*fit) + 1) : Fit::center);
}

Reply Manipulator::set_fit(const Object& object, std::optional<Fit> fit) {
    if (fit && object.kind == Kind::character)
        return fail("'{}' moves itself, so it cannot be kept on screen", object.name);
    std::erase_if(state_.kept, [&](const KeptObject& kept) { return kept.object == object.id; });
    if (fit) state_.kept.push_back({object.id, *fit});
    return Json{{"fit", fit ? fit_names[static_cast<std::size_t>(*fit)] : "off"}};
}

Reply Manipulator::arrow(const Object& object, const Arguments& args) {
    const bool on = args.toggle("STATE", std::erase(state_.arrows, object.id) == 0);
    if (on) state_.arrows.push_back(object.id);
    return Json{{"on", on}};
}

Reply Manipulator::frame(const Object& object, const Arguments& /*args*/) {
    constexpr float margin = 0.15F;
    GameCamera& camera = stage_.camera;
    if (camera.driver == GameCamera::Driver::mode)
        return fail("the follow camera has the picture; switch it off with 'mode follow off'");
    camera.now = camera_framing(camera.now, outline_of(stage_.world, object.id).boxes, margin);
    camera.cut_to(camera.now.pose);
    camera.driver = GameCamera::Driver::command;
    return Json{{"pos", json_of(camera.now.pose.position)}};
}

Reply Manipulator::drag(const Arguments& args) {
    constexpr float longest_reach = 1000;
    const std::string step = args.text("STEP");
    if (const auto given = required_ray(args, "drag " + step); !given && step != "end") return given.error();
    const Ray ray = args.ray();
    if (step == "start") start_drag(ray);
    if (step == "end") state_.drag.reset();
    if (step == "to" && state_.drag) {
        const float distance =
            -state_.drag->plane.distance(ray.origin) / glm::dot(state_.drag->plane.normal, ray.direction);
        if (distance > 0 && distance < longest_reach)
            state_.drag->target = ray.at(distance) + state_.drag->grip;
        shift(state_.chosen, state_.drag->target - stage_.world[state_.chosen].pose.position, true);
    }
    return Json{{"name", text_or_null(state_.chosen ? stage_.world[state_.chosen].name : "")}};
}

void Manipulator::start_drag(const Ray& ray) {
    const World& world = stage_.world;
    state_.drag.reset();
    const auto hit = world.ray(ray, largest_room, {.through_gates = false}).hit;
    state_.chosen = hit ? hit->object : ObjectId{};
    if (!hit || !moves_by_hand(world[state_.chosen])) return;
    while (world[state_.chosen].parent && world[world[state_.chosen].parent].name != room_name)
        state_.chosen = world[state_.chosen].parent;

    // From above it slides level; from the side it moves up and down instead, where level would be too
    // touchy.
    const bool from_above = std::abs(ray.direction.y) > 0.4F;
    const vec3 normal = from_above ? world_up : glm::normalize(ray.direction * vec3(1, 0, 1));
    const vec3 origin = world[state_.chosen].pose.position;
    state_.drag = {Plane::through(hit->point, normal), origin - hit->point, origin};
}

void Manipulator::save(Json& saved) const {
    const World& world = stage_.world;
    if (const Object* object = world.find(state_.chosen)) saved["chosen"] = object->name;
    for (const KeptObject& kept : state_.kept) {
        const Object* object = world.find(kept.object);
        if (object)
            saved["keep"].push_back(
                {{"name", object->name}, {"fit", fit_names[static_cast<std::size_t>(kept.fit)]}});
    }
    for (const ObjectId id : state_.arrows) {
        if (const Object* object = world.find(id)) saved["arrows"].push_back(object->name);
    }
    if (state_.dragging_enabled) saved["dragging"] = true;
}

std::function<void()> Manipulator::read_saved(const JsonField& saved) {
    std::vector<std::pair<std::string, Fit>> kept;
    for (const JsonField& entry : saved.list("keep")) {
        entry.allow_only(std::array<std::string_view, 2>{"name", "fit"});
        kept.emplace_back(entry["name"].text(), static_cast<Fit>(entry["fit"].choice(fit_names)));
    }
    std::vector<std::string> arrows;
    for (const JsonField& entry : saved.list("arrows")) arrows.push_back(entry.text());
    const auto chosen = saved.find("chosen");
    const auto dragging = saved.find("dragging");

    return
        [this, kept, arrows, name = chosen ? chosen->text() : "", enabled = dragging && dragging->toggle()] {
            const World& world = stage_.world;
            if (const Object* object = world.find(name)) state_.chosen = object->id;
            for (const auto& entry : kept) {
                if (const Object* object = world.find(entry.first)) (void)set_fit(*object, entry.second);
            }
            for (const std::string& target : arrows) {
                const Object* object = world.find(target);
                if (object && std::ranges::find(state_.arrows, object->id) == state_.arrows.end())
                    state_.arrows.push_back(object->id);
            }
            state_.dragging_enabled = enabled;
        };
}

}  // namespace diorama
