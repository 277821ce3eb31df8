#include "modes/placement/selection.h"

#include <algorithm>

#include "core/json.h"
#include "modes/command_parts.h"
#include "modes/placement/target.h"

namespace diorama {
namespace {

constexpr float fine_nudge = 0.01F;

/// The room frame's level axis, with its sign, that leads most nearly away from someone who looks so.
vec3 axis_ahead(vec3 view) {
    if (glm::length(vec2(view.x, view.z)) < 0.01F) return {0, 0, -1};
    if (std::abs(view.x) > std::abs(view.z)) return {std::copysign(1.0F, view.x), 0, 0};
    return {0, 0, std::copysign(1.0F, view.z)};
}

/// The physics would lose what is let go outside the room, or shut it in for good.
Status check_can_fall(const World& world, const std::vector<ObjectId>& ids) {
    const Walls walls(world, ids);
    std::vector<Object> outside;
    for (const Object& object : families_of(world, ids)) {
        const std::vector<vec3> centers = box_centers(object);
        if (object.body || centers.empty()) continue;
        if (const ObjectId solid = walls.solid_around(centers.front()))
            return fail("'{}' is inside '{}'; move it out first", object.name, world[solid].name);
        if (walls.is_off_the_grounds(centers.front())) outside.push_back(object);
    }
    // What stands on a roof has been put there.
    ItemObstacles fixed(world, ids, true);
    if (!outside.empty() &&
        (!fixed.overlapping(outside).empty() || !fixed.travel_of(outside, -world_up, feeling_gap)))
        return fail("'{}' is outside the room, where it would be lost; move it in first",
                    outside.front().name);
    return {};
}

}  // namespace

void Selection::declare(Controls& controls) {
    ParameterTable& table = controls.parameters;
    table.number("place.gizmo_size", gizmo_style_.size, 0.25, 4, "×", "Of the gizmo's arrows and rings.");
    table.color("place.color_selected", gizmo_style_.selected_color, "For what is selected.");
    table.color("place.color_handle", gizmo_style_.active_color, "For the gizmo's handle under the pointer.");
    table.color("place.color_x", gizmo_style_.axis_colors[0], "For the handles of the room frame's X axis.");
    table.color("place.color_y", gizmo_style_.axis_colors[1], "For those of its Y axis.");
    table.color("place.color_z", gizmo_style_.axis_colors[2], "For those of its Z axis.");

    // Each ends a drag, but only once it is past failing: a failed command changes nothing.
    const auto edit = [this](Reply (Selection::*handler)(const Arguments&)) {
        return [this, handler](const Arguments& args) -> Reply {
            if (ids_.empty()) return fail("nothing is selected: click an item, or use select");
            return (this->*handler)(args);
        };
    };
    const Argument from = maybe(arg::vector("from"));
    const Argument dir = maybe(arg::direction("dir"));
    const auto add = [&](Command command) { controls.commands.push_back(std::move(command)); };
    add({"select",
         {maybe(arg::texts("NAME")), from, dir, maybe(arg::toggle("add")), maybe(arg::toggle("all"))},
         "Selects what is named or along a ray, all furniture, or nothing. add= puts it in or takes it out.",
         [this](const Arguments& args) { return select(args); }});
    add({"nudge",
         {arg::choice("WAY", {"left", "right", "down", "up", "front", "back"}),
          maybe(arg::number("by", 0.001, 100)), maybe(arg::direction("view"))},
         "Moves the selection one grid step, or until it is flush. With view=, front is away from that "
         "viewer.",
         edit(&Selection::nudge)});
    add({"rotate",
         {arg::choice("WAY", {"left", "right", "up", "down"}), maybe(arg::number("by", 0, 360))},
         "Turns the selection where it stands, by its turn step or by so many degrees.",
         edit(&Selection::rotate)});
    add({"position",
         {maybe(arg::vector("at")), maybe(arg::number("yaw"))},
         "Gives the first selected object this pos, or this yaw in the room frame. The rest follow it.",
         edit(&Selection::position)});
    add({"group_selection",
         {maybe(arg::text("NAME"))},
         "Makes the selection one item.",
         edit(&Selection::group)});
    add({"ungroup_selection",
         {},
         "Parts the selected groups into their members.",
         edit(&Selection::ungroup)});
    add({"loosen",
         {arg::toggle("STATE")},
         "Hands the selection to the physics, or fixes it where it is.",
         edit(&Selection::loosen)});
    add({"gizmo",
         {arg::choice("ACTION", {"press", "add", "move", "release", "cancel"}), from, dir},
         "The pointer on the gizmo or on an item: press selects and takes hold, and move drags.",
         [this](const Arguments& args) { return use_gizmo(args); }});
    const std::vector<KeyBinding> own = keys();
    controls.keys.insert(controls.keys.begin(), own.begin(), own.end());
}

std::vector<KeyBinding> Selection::keys() const {
    const auto free = [this] { return !host_.holding(); };
    const auto some = [this] { return !host_.holding() && !ids_.empty(); };
    const auto one = [this] { return !host_.holding() && ids_.size() == 1; };
    const auto several = [this] { return !host_.holding() && ids_.size() > 1; };
    const auto a_group = [this] {
        return !host_.holding() &&
               std::ranges::any_of(ids_, [&](ObjectId id) { return host_.world[id].kind == Kind::group; });
    };
    return {{"Click", "Select, drag", "gizmo press {ray}", free, "gizmo release"},
            {"Shift+Click", "Select more", "gizmo add {ray}", free},
            {"Pointer", "Drag", "gizmo move {ray}", some},
            {"Escape", "Cancel the drag", "gizmo cancel", [this] { return drag_.has_value(); }},
            {"Left", "Nudge", "nudge left {view}", some},
            {"Right", "Nudge", "nudge right {view}", some},
            {"Up", "Nudge", "nudge front {view}", some},
            {"Down", "Nudge", "nudge back {view}", some},
            {"Shift+Left", "Nudge 1 cm", "nudge left by=0.01 {view}", some},
            {"Shift+Right", "Nudge 1 cm", "nudge right by=0.01 {view}", some},
            {"Shift+Up", "Nudge 1 cm", "nudge front by=0.01 {view}", some},
            {"Shift+Down", "Nudge 1 cm", "nudge back by=0.01 {view}", some},
            {"Page up", "Nudge up", "nudge up", some},
            {"Page down", "Nudge down", "nudge down", some},
            {"R", "Turn left", "rotate left", some},
            {"Shift+R", "Turn right", "rotate right", some},
            {"G", "Grab", "grab", one},
            {"Ctrl+D", "Duplicate", "duplicate", one},
            {"Delete", "Discard", "discard", some},
            {"Ctrl+G", "Group", "group_selection", several},
            {"Ctrl+U", "Ungroup", "ungroup_selection", a_group},
            {"Escape", "Deselect", "select", some}};
}

void Selection::clear() {
    let_go();
    ids_.clear();
    blockers_.clear();
    refusal_.clear();
    hovered_.reset();
}

void Selection::catch_up() {
    World& world = host_.world;
    const auto gone = [&](ObjectId id) { return !world.find(id); };
    std::erase_if(blockers_, gone);
    std::erase_if(ids_, gone);
    const auto is_under_another = [&](ObjectId id) {
        for (ObjectId above = world[id].parent; above; above = world[above].parent) {
            if (std::ranges::find(ids_, above) != ids_.end()) return true;
        }
        return false;
    };
    for (auto id = ids_.begin(); id != ids_.end();)
        id = world.bounds(*id).size() == vec3(0) || is_under_another(*id) ? ids_.erase(id) : std::next(id);
    if (drag_ && (ids_.empty() || !drag_->cargo.exists())) let_go();
}

void Selection::toggle(ObjectId id) {
    if (std::erase(ids_, id) == 0) ids_.push_back(id);
}

Reply Selection::select(const Arguments& args) {
    const World& world = host_.world;
    std::vector<ObjectId> wanted;
    for (const std::string& name : args.texts("NAME")) {
        const auto id = target_named(world, name);
        if (!id) return id.error();
        if (std::ranges::find(wanted, *id) == wanted.end()) wanted.push_back(*id);
    }
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    if (const ObjectId id = *ray ? target_along(world, **ray) : ObjectId{}; id && wanted.empty())
        wanted.push_back(id);
    if (args.toggle("all")) {
        wanted.clear();
        for (const Object* object : world.objects()) {
            if (is_whole_item(world, *object)) wanted.push_back(object->id);
        }
    }
    let_go();
    if (!args.toggle("add")) clear();
    for (const ObjectId id : wanted) toggle(id);
    catch_up();
    return Json{{"selected", names_of(world, ids_)}};
}

Cargo Selection::cargo() const {
    return {host_.world, host_.stacks, host_.rules_of, ids_};
}

PlacementRules Selection::rules() const {
    PlacementRules all = host_.rules_of(ids_.front());
    for (const ObjectId id : ids_) all = common_rules(all, host_.rules_of(id));
    return all;
}

void Selection::make(const Cargo& cargo, const MoveOutcome& outcome) {
    blockers_ = whole_items(host_.world, outcome.blockers);
    refusal_ = outcome.reason;
    if (!outcome.move && refusal_.empty()) {
        refusal_ =
            blockers_.empty() ? std::string(unheld_reason) : overlap_reason(host_.world, blockers_, "It");
    }
    if (!outcome.move) return;
    host_.history.expect(host_.world[ids_.front()].name);
    cargo.put(host_.world, *outcome.move);
}

Json Selection::outcome_reply(const MoveOutcome& outcome) const {
    const Pose& pose = host_.world[ids_.front()].pose;
    return {{"moved", outcome.move.has_value()},
            {"reason", text_or_null(refusal_)},
            {"blockers", names_of(host_.world, blockers_)},
            {"pos", json_of(pose.position)},
            {"rot", json_of(pose.rotation)}};
}

Reply Selection::nudge(const Arguments& args) {
    const vec3 ahead = axis_ahead(yaw_pitch_roll(-host_.world.wall_yaw()) * args.vector("view"));
    const vec3 own = -away_from(static_cast<Side>(args.choice("WAY")));
    const vec3 way = glm::cross(ahead, world_up) * own.x + world_up * own.y - ahead * own.z;
    const float grid = host_.grid_step();
    let_go();
    const Cargo load = cargo();
    const MoveOutcome outcome =
        load.shifted(vec3(0), way * args.number("by", grid > 0 ? grid : fine_nudge), false);
    make(load, outcome);
    return outcome_reply(outcome);
}

Reply Selection::rotate(const Arguments& args) {
    const auto way = static_cast<Turn>(args.choice("WAY"));
    const bool tilts = way == Turn::up || way == Turn::down;
    const Cargo load = cargo();
    if (tilts && rules().upright) return fail("the selection is locked against tilting");
    if (tilts && load.has_riders())
        return fail("the selection cannot tilt while something stands or hangs on it");
    const float step = args.number("by", host_.turn_step_of(rules()));
    if (step == 0) return fail("its turn step is 0; give by=, or set place.turn_step");
    let_go();
    const MoveOutcome outcome =
        load.turned(tilts ? 0 : 1, way == Turn::left || way == Turn::up ? step : -step);
    make(load, outcome);
    return outcome_reply(outcome);
}

Reply Selection::position(const Arguments& args) {
    if (!args.has("at") && !args.has("yaw")) return fail("give at=, yaw= or both");
    let_go();
    const Pose& pose = host_.world[ids_.front()].pose;
    CargoMove move{.shift = args.vector("at", pose.position) - pose.position, .pivot = pose.position};
    if (args.has("yaw")) {
        move.turn = canonical(yaw_turn(glm::radians(static_cast<double>(args.number("yaw"))) +
                                       host_.world.wall_yaw() - heading_of(pose)));
    }
    const Cargo load = cargo();
    const MoveOutcome outcome = load.sent(move);
    make(load, outcome);
    return outcome_reply(outcome);
}

Reply Selection::group(const Arguments& args) {
    World& world = host_.world;
    if (ids_.size() < 2) return fail("a group needs two or more items; Shift+click selects more");
    const std::string name = args.has("NAME") ? args.text("NAME") : world.unused_name("group");
    const quat frame = yaw_pitch_roll(world.wall_yaw());
    const auto added = world.add_group(name, {frame * snap_point(bounds(), Side::bottom), frame}, ids_);
    if (!added) return added.error();
    let_go();
    host_.history.expect(name);
    ids_ = {*added};
    return Json{{"name", name}};
}

Reply Selection::ungroup(const Arguments& /*args*/) {
    World& world = host_.world;
    const auto is_group = [&](ObjectId id) { return world[id].kind == Kind::group; };
    const auto first = std::ranges::find_if(ids_, is_group);
    if (first == ids_.end()) return fail("no group is selected");
    let_go();
    host_.history.expect(world[*first].name);
    for (const ObjectId id : std::exchange(ids_, {})) {
        if (!is_group(id)) {
            ids_.push_back(id);
            continue;
        }
        for (const ObjectId member : std::vector(world[id].children)) {
            (void)world.set_parent(member, world[id].parent);
            ids_.push_back(member);
        }
        world.remove(id);
    }
    return Json{{"selected", names_of(world, ids_)}};
}

Reply Selection::loosen(const Arguments& args) {
    World& world = host_.world;
    const bool loose = args.toggle("STATE");
    // What stands on it would hang in the air, and pin it down.
    std::vector<ObjectId> all = loose ? host_.stacks.carried_by(world, ids_) : std::vector<ObjectId>();
    all.insert(all.end(), ids_.begin(), ids_.end());
    if (const Status safe = loose ? check_can_fall(world, all) : Status(); !safe) return safe.error();
    let_go();
    host_.history.expect(world[ids_.front()].name);
    for (const ObjectId id : all) world.set_flag(id, &Flags::loose, loose);
    return Json();
}

void Selection::add_to(Report& report) const {
    if (ids_.empty()) return;
    const World& world = host_.world;
    const Object& first = world[ids_.front()];
    const vec3 size = bounds().size();
    const std::string distances = walls_text(walls());
    Report::Form form{"Selection"};
    form.lines = {{fmt::format("{}{}: {:.2f} × {:.2f} × {:.2f} m", first.name,
                               ids_.size() > 1 ? fmt::format(" and {} more", ids_.size() - 1) : "", size.x,
                               size.y, size.z)},
                  {distances}};
    const vec3 at = first.pose.position;
    const float yaw = std::remainder(glm::degrees(heading_of(first.pose) - world.wall_yaw()), 360.0F);
    form.fields = {{"Position", "position at=", {at.x, at.y, at.z}}, {"Yaw", "position yaw=", {yaw}}};
    const bool loose = std::ranges::all_of(ids_, [&](ObjectId id) { return world[id].flags.loose; });
    form.buttons = {{loose ? "Make fixed" : "Make loose", loose ? "loosen off" : "loosen on"},
                    {"Delete", "discard"}};
    if (ids_.size() == 1)
        form.buttons.insert(form.buttons.end(), {{"Grab", "grab"}, {"Duplicate", "duplicate"}});
    if (ids_.size() > 1) form.buttons.push_back({"Group", "group_selection"});
    if (std::ranges::any_of(ids_, [&](ObjectId id) { return world[id].kind == Kind::group; }))
        form.buttons.push_back({"Ungroup", "ungroup_selection"});
    report.forms.push_back(std::move(form));
    // The form stays while an item is in hand, so that the catalogue below it does not jump.
    if (host_.holding()) return;
    if (!refusal_.empty()) {
        report.notice = {refusal_, Report::Severity::bad};
    } else if (!blockers_.empty()) {
        report.notice = {fmt::format("Flush against {}.", world[blockers_.front()].name),
                         Report::Severity::good};
    } else if (drag_ && drag_->move && !distances.empty()) {
        report.notice = {distances};
    }
}

}  // namespace diorama
