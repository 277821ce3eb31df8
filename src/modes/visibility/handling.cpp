#include "modes/visibility/handling.h"

#include <algorithm>

#include "formats/json_file.h"
#include "modes/command_parts.h"
#include "techniques/visibility/framing.h"

namespace diorama {
namespace {

/// The room's own parts, its ground and the character can be chosen, but stay where they are.
bool moves_by_hand(const Object& object) {
    return object.kind != Kind::part && !object.generated;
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

void Handling::declare(Controls& controls) {
    controls.parameters.number(
        "visibility.keep_margin", margin_, 0, 0.9, "",
        "How far inside the edges `keep` holds an object, as a share of half the picture.");
    controls.parameters.number("visibility.drive_speed", drive_speed_, 0.1, 100, "m/s",
                               "How fast the arrow keys move a kept object.");
    const Argument name = maybe(arg::text("NAME"));
    const Argument state = maybe(arg::toggle("STATE"));
    const auto run = [this](Reply (Handling::*handler)(const Arguments&)) {
        return [this, handler](const Arguments& args) { return (this->*handler)(args); };
    };
    const auto add = [&](Command command) { controls.commands.push_back(std::move(command)); };
    add({"keep",
         {arg::text("NAME"), arg::choice("fit", {"center", "partial", "total", "off"})},
         "Moves an object by its offset on every tick.",
         run(&Handling::keep),
         Effect::plays});
    add({"choose",
         {name},
         "Singles out an object, or none, for the commands that follow.",
         run(&Handling::choose),
         Effect::plays});
    add({"next_fit",
         {name},
         "Keeps an object by its centre, then partly, then wholly, then not.",
         [this](const Arguments& args) -> Reply {
             const auto object = subject_of(args);
             if (!object) return object.error();
             const auto fit = fit_of((*object)->id);
             if (fit == Fit::total) return set_fit(**object, std::nullopt);
             return set_fit(**object, fit ? static_cast<Fit>(static_cast<int>(*fit) + 1) : Fit::center);
         },
         Effect::plays});
    add({"arrow",
         {name, state},
         "Points to an object from the screen's edge while it is off screen.",
         run(&Handling::arrow),
         Effect::plays});
    add({"frame",
         {name},
         "Moves the game camera, without turning it, until an object fills the picture.",
         run(&Handling::frame),
         Effect::plays});
    add({"dragging",
         {state},
         "Lets the left button choose and drag objects.",
         [this](const Arguments& args) -> Reply {
             dragging_enabled_ = args.toggle("STATE", !dragging_enabled_);
             drag_.reset();
             return Json{{"on", dragging_enabled_}};
         },
         Effect::plays});
    add({"drag",
         {arg::choice("STEP", {"start", "to", "end"}), maybe(arg::vector("from")),
          maybe(arg::direction("dir"))},
         "Chooses the object along a ray, moves it with the ray, or lets go of it.",
         run(&Handling::drag),
         Effect::plays});
    add({"drive",
         {arg::choice("WAY", {"left", "right", "down", "up"}), arg::toggle("STATE")},
         "Moves the chosen object across the screen, as a held key does.",
         [this](const Arguments& args) -> Reply {
             driving_[static_cast<std::size_t>(args.choice("WAY"))] = args.toggle("STATE");
             return Json();
         },
         Effect::plays});
    controls.keys = keys();
}

std::vector<KeyBinding> Handling::keys() {
    const auto has_chosen = [this] { return static_cast<bool>(chosen_); };
    const auto has_drag = [this] { return drag_.has_value(); };
    const auto can_drive = [this] { return fit_of(chosen_).has_value(); };
    return {{"T", "Drag objects", "dragging on", [this] { return !dragging_enabled_; }},
            {"T", "Stop dragging", "dragging off"},
            {"Left click", "Choose and drag", "drag start {ray}", [this] { return dragging_enabled_; },
             "drag end"},
            {"Pointer", "Drag", "drag to {ray}", has_drag},
            {"K", "Keep on screen", "next_fit", has_chosen},
            {"I", "Edge arrow", "arrow", has_chosen},
            {"Z", "Frame", "frame", has_chosen},
            {"Left", "Drive left", "drive left on", can_drive, "drive left off"},
            {"Right", "Drive right", "drive right on", can_drive, "drive right off"},
            {"Down", "Drive down", "drive down on", can_drive, "drive down off"},
            {"Up", "Drive up", "drive up on", can_drive, "drive up off"}};
}

void Handling::tick() {
    drop_removed();
    const World& world = stage_.world;
    if (drag_) shift(chosen_, drag_->target - world[chosen_].pose.position, true);
    const vec2 way = vec2(driving_[1], driving_[3]) - vec2(driving_[0], driving_[2]);
    if (chosen_ && way != vec2(0) && moves_by_hand(world[chosen_])) {
        const vec3 direction = stage_.camera.now.pose.direction(vec3(glm::normalize(way), 0));
        shift(chosen_, direction * (drive_speed_ * tick_seconds), true);
    }
    for (const Kept& kept : kept_) {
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
void Handling::shift(ObjectId id, vec3 move, bool by_hand) {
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

void Handling::drop_removed() {
    const World& world = stage_.world;
    std::erase_if(kept_, [&](const Kept& kept) { return !world.find(kept.object); });
    std::erase_if(arrows_, [&](ObjectId id) { return !world.find(id); });
    if (world.find(chosen_)) return;
    chosen_ = {};
    drag_.reset();
}

void Handling::let_go() {
    drag_.reset();
    driving_ = {};
}

void Handling::clear() {
    let_go();
    chosen_ = {};
    kept_.clear();
    arrows_.clear();
    dragging_enabled_ = false;
}

std::optional<Fit> Handling::fit_of(ObjectId id) const {
    const auto found =
        std::find_if(kept_.begin(), kept_.end(), [&](const Kept& kept) { return kept.object == id; });
    return found == kept_.end() ? std::nullopt : std::optional(found->fit);
}

Result<const Object*> Handling::subject_of(const Arguments& args) const {
    if (args.has("NAME")) return stage_.world.named(args.text("NAME"));
    if (!chosen_) return fail("give a NAME, or choose an object first");
    return &stage_.world[chosen_];
}

Reply Handling::choose(const Arguments& args) {
    ObjectId id;
    if (args.has("NAME")) {
        const auto object = subject_of(args);
        if (!object) return object.error();
        id = (*object)->id;
    }
    chosen_ = id;
    drag_.reset();
    return Json();
}

Reply Handling::keep(const Arguments& args) {
    const auto object = subject_of(args);
    if (!object) return object.error();
    if (args.text("fit") == "off") return set_fit(**object, std::nullopt);
    return set_fit(**object, static_cast<Fit>(args.choice("fit")));
}

Reply Handling::set_fit(const Object& object, std::optional<Fit> fit) {
    if (fit && object.kind == Kind::character)
        return fail("'{}' moves itself, so it cannot be kept on screen", object.name);
    std::erase_if(kept_, [&](const Kept& kept) { return kept.object == object.id; });
    if (fit) kept_.push_back({object.id, *fit});
    return Json{{"fit", fit ? fit_names[static_cast<std::size_t>(*fit)] : "off"}};
}

Reply Handling::arrow(const Arguments& args) {
    const auto object = subject_of(args);
    if (!object) return object.error();
    const bool on = args.toggle("STATE", std::erase(arrows_, (*object)->id) == 0);
    if (on) arrows_.push_back((*object)->id);
    return Json{{"on", on}};
}

Reply Handling::frame(const Arguments& args) {
    constexpr float clear_share = 0.15F;
    const auto object = subject_of(args);
    if (!object) return object.error();
    GameCamera& camera = stage_.camera;
    if (camera.driver == GameCamera::Driver::mode)
        return fail("the follow camera has the picture; switch it off with 'mode follow off'");
    camera.now = camera_framing(camera.now, outline_of(stage_.world, (*object)->id).boxes, clear_share);
    camera.cut_to(camera.now.pose);
    camera.driver = GameCamera::Driver::command;
    return Json{{"pos", json_of(camera.now.pose.position)}};
}

Reply Handling::drag(const Arguments& args) {
    constexpr float longest_reach = 1000;
    const std::string step = args.text("STEP");
    if (const auto given = required_ray(args, "drag " + step); !given && step != "end") return given.error();
    const Ray ray = args.ray();
    if (step == "start") start_drag(ray);
    if (step == "end") drag_.reset();
    if (step == "to" && drag_) {
        const float distance =
            -drag_->plane.distance(ray.origin) / glm::dot(drag_->plane.normal, ray.direction);
        if (distance > 0 && distance < longest_reach) drag_->target = ray.at(distance) + drag_->grip;
        shift(chosen_, drag_->target - stage_.world[chosen_].pose.position, true);
    }
    return Json{{"name", text_or_null(chosen_ ? stage_.world[chosen_].name : "")}};
}

void Handling::start_drag(const Ray& ray) {
    const World& world = stage_.world;
    drag_.reset();
    const auto hit = world.ray(ray, largest_room, {.through_gates = false}).hit;
    chosen_ = hit ? hit->object : ObjectId{};
    if (!hit || !moves_by_hand(world[chosen_])) return;
    while (world[chosen_].parent && world[world[chosen_].parent].name != "room")
        chosen_ = world[chosen_].parent;

    // From above it slides level; from the side it moves up and down instead, where level would be too
    // touchy.
    const bool from_above = std::abs(ray.direction.y) > 0.4F;
    const vec3 normal = from_above ? world_up : glm::normalize(ray.direction * vec3(1, 0, 1));
    const vec3 origin = world[chosen_].pose.position;
    drag_ = Drag{Plane::through(hit->point, normal), origin - hit->point, origin};
}

void Handling::hash(Hasher& hasher) const {
    for (const Kept& kept : kept_)
        hasher.add(std::string_view(stage_.world[kept.object].name), static_cast<int>(kept.fit));
    if (drag_) hasher.add(drag_->target);
    for (const bool held : driving_) hasher.add(held);
}

void Handling::save(Json& saved) const {
    const World& world = stage_.world;
    if (const Object* object = world.find(chosen_)) saved["chosen"] = object->name;
    for (const Kept& kept : kept_) {
        const Object* object = world.find(kept.object);
        if (object)
            saved["keep"].push_back(
                {{"name", object->name}, {"fit", fit_names[static_cast<std::size_t>(kept.fit)]}});
    }
    for (const ObjectId id : arrows_) {
        if (const Object* object = world.find(id)) saved["arrows"].push_back(object->name);
    }
    if (dragging_enabled_) saved["dragging"] = true;
}

std::function<void()> Handling::read_saved(const JsonField& saved) {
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
            if (const Object* object = world.find(name)) chosen_ = object->id;
            for (const auto& entry : kept) {
                if (const Object* object = world.find(entry.first)) (void)set_fit(*object, entry.second);
            }
            for (const std::string& target : arrows) {
                const Object* object = world.find(target);
                if (object && std::ranges::find(arrows_, object->id) == arrows_.end())
                    arrows_.push_back(object->id);
            }
            dragging_enabled_ = enabled;
        };
}

}  // namespace diorama
