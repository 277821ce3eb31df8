#include "modes/portals/portal_tool.h"

#include <algorithm>

#include "core/json.h"
#include "editor/portal_tools/portal_edits.h"
#include "modes/command_parts.h"
#include "modes/portals/fixed_portal_commands.h"

namespace diorama {
namespace {

/// The first that the fewest portals have.
vec3 next_rim_color(const World& world) {
    const std::vector<const Object*> portals = fixed_portals(world);
    const auto uses = [&](const RimColor& rim) {
        return std::ranges::count(portals, std::optional(rim.color), &Object::color);
    };
    return std::ranges::min_element(rim_colors, {}, uses)->color;
}

}  // namespace

const Object* PortalTool::selected() const {
    const Object* named = stage_.world.find(state_.selected);
    if (named && named->kind == Kind::portal) return named;
    const std::vector<const Object*> portals = fixed_portals(stage_.world);
    return portals.empty() ? nullptr : portals.back();
}

const Object* PortalTool::waiting() const {
    const Object* portal = selected();
    return portal && !partner_of(stage_.world, *portal) ? portal : nullptr;
}

void PortalTool::take(Use use) {
    end_drag();
    state_ = {use, std::move(state_.selected)};
}

void PortalTool::end_drag() {
    if (state_.handles.is_dragged()) stage_.history.end_gesture();
    state_.handles = {};
    state_.refusal.clear();
}

void PortalTool::after_command() {
    if (state_.use == Use::link && !waiting()) take(Use::select);
    if (!state_.handles.is_dragged()) return;
    const Object* portal = selected();
    if (!portal || portal->name != state_.selected || state_.jumps != stage_.history.jumps()) end_drag();
}

PortalWish PortalTool::wish(PortalFooting footing, const Object* ignored) const {
    PortalWish wanted{.footing = footing, .size = {settings_.width, settings_.height}, .fit = settings_.fit};
    for (const Object* portal : fixed_portals(stage_.world)) {
        if (portal != ignored) wanted.taken.push_back(opening_of(*portal));
    }
    for (const auto& shot : pair_) {
        if (shot) wanted.taken.push_back(shot->opening);
    }
    return wanted;
}

Result<PortalPlace> PortalTool::find_place(PortalWish wanted, const Ray& ray, const Object* partner) const {
    if (partner) return find_partner_place(stage_.world, std::move(wanted), ray, *partner);
    auto place = find_portal_place(stage_.world, wanted, ray);
    if (place || wanted.footing != PortalFooting::surface || wanted.least == wanted.size) return place;
    // A door or a panel has no room for the character, but still has some for a portal.
    wanted.least = vec2(0.4F);
    return find_portal_place(stage_.world, wanted, ray);
}

Reply PortalTool::put(std::string name, const PortalWish& wanted, const Ray& ray, const Object* partner) {
    World& world = stage_.world;
    if (const Status free = world.check_name(name); !free) return free.error();
    const auto place = find_place(wanted, ray, partner);
    state_.refusal = place ? "" : place.error().message;
    state_.ghost.reset();
    if (!place) return Json{{"placed", false}, {"reason", state_.refusal}};

    std::optional<vec3> rim;
    if (partner) rim = partner->color;
    if (!partner && wanted.footing != PortalFooting::doorway) rim = next_rim_color(world);
    const auto added = put_portal(world, name, *place, rim, partner);
    if (!added) return added.error();
    const Object& portal = world[*added];
    stage_.history.name_step(name, "add " + name);
    state_.selected = std::move(name);
    return Json{{"placed", true},
                {"reason", nullptr},
                {"name", portal.name},
                {"pos", json_of(portal.pose.position)},
                {"normal", json_of(portal.pose.forward())},
                {"width", json_of(portal.size.x)},
                {"height", json_of(portal.size.y)},
                {"linked", text_or_null(portal.linked)}};
}

Reply PortalTool::run_put(const Arguments& args) {
    PortalWish wanted = wish(static_cast<PortalFooting>(args.choice("on")));
    if (args.has("size")) {
        if (args.has("link") || wanted.footing == PortalFooting::doorway)
            return fail("size= goes without link= and on=doorway, which give the size");
        wanted.size = wanted.least = args.pair("size");
        if (const Status fits = check_portal_size(wanted.size); !fits)
            return fail("size: {}", fits.error().message);
    }
    const auto partner =
        args.has("link") ? portal_named(stage_.world, args.text("link")) : Result<const Object*>(nullptr);
    if (!partner) return partner.error();
    return put(args.has("NAME") ? args.text("NAME") : stage_.world.unused_name("portal"), wanted, args.ray(),
               *partner);
}

Reply PortalTool::press(const Ray& ray, bool alone) {
    World& world = stage_.world;
    end_drag();
    if (is_placing()) {
        const Object* partner = waiting();
        Reply reply =
            put(world.unused_name("portal"), wish(static_cast<PortalFooting>(state_.use)), ray, partner);
        if (partner && !waiting()) take(Use::select);
        return reply;
    }
    const Object* portal = selected();
    const Object* under = portal_under(world, ray);
    if (state_.use == Use::link) {
        if (!under || under == portal) return fail("point at the portal to link '{}' to", portal->name);
        return reply_of(link_reshaped(world, *portal, *under));
    }
    if (portal && !grab_handle(state_.handles, world, *portal, ray, alone) && under) {
        portal = under;
        grab_face(state_.handles, world, *portal, ray);
    }
    if (portal) state_.selected = portal->name;
    state_.jumps = stage_.history.jumps();
    if (state_.handles.is_dragged()) stage_.history.begin_gesture();
    return Json{{"selected", portal ? Json(portal->name) : Json()},
                {"dragging", state_.handles.is_dragged()}};
}

void PortalTool::move(const Ray& ray) {
    const Object* portal = selected();
    if (is_placing()) {
        const auto place = find_place(wish(static_cast<PortalFooting>(state_.use)), ray, waiting());
        state_.ghost = place ? std::optional(place->opening) : std::nullopt;
        state_.refusal = place ? "" : place.error().message;
    } else if (state_.handles.is_dragged()) {
        const Status moved =
            drag_portal(state_.handles, stage_.world, *portal, ray, wish(PortalFooting::surface, portal));
        state_.refusal = moved ? "" : moved.error().message;
    } else if (portal && state_.use == Use::select) {
        hover_handles(state_.handles, *portal, ray);
    }
}

Reply PortalTool::run_pointer(const Arguments& args) {
    const std::string action = args.text("ACTION");
    if (action == "cancel" && state_.handles.is_dragged()) stage_.history.cancel_gesture(stage_.world);
    if (action == "release" || action == "cancel") {
        // The button comes up after a click that places, and after Escape, too.
        if (state_.handles.is_dragged()) end_drag();
        return Json();
    }
    if (!in_hand()) return fail("no portal tool is in hand; take one with 'portal_tool select'");
    const auto ray = required_ray(args, "portal_pointer " + action);
    if (!ray) return ray.error();
    if (action == "press") return press(*ray, args.toggle("alone"));
    move(*ray);
    return Json{{"reason", text_or_null(state_.refusal)}};
}

void PortalTool::declare(Controls& controls) {
    const auto take_tool = [this](const Arguments& args) -> Reply {
        const auto use = static_cast<Use>(args.choice("TOOL"));
        if (use == Use::link && !waiting()) return fail("select a portal that has no partner first");
        take(use);
        return Json();
    };
    const auto select = [this](const Arguments& args) -> Reply {
        const auto portal = portal_named(stage_.world, args.text("NAME"));
        if (!portal) return portal.error();
        take(is_placing() ? state_.use : Use::select);
        state_.selected = (*portal)->name;
        return Json();
    };
    controls.commands.insert(
        controls.commands.end(),
        {{"put_portal",
          {maybe(arg::text("NAME")), arg::choice("on", {"surface", "doorway", "free"}), arg::vector("from"),
           arg::direction("dir"), maybe(arg::pair("size")), maybe(arg::text("link"))},
          "Adds a fixed portal along a ray: fitted to a surface, in a doorway, or standing on the floor.",
          [this](const Arguments& args) { return run_put(args); }},
         {"portal_tool",
          {arg::choice("TOOL", {"surface", "doorway", "free", "select", "link", "off"})},
          "Chooses the tool with which a click places, selects or links fixed portals. With off, a click "
          "shoots.",
          take_tool,
          Effect::looks},
         {"select_portal",
          {arg::text("NAME")},
          "Selects a fixed portal, and shows its handles.",
          select,
          Effect::looks},
         {"portal_pointer",
          {arg::choice("ACTION", {"move", "press", "release", "cancel"}), maybe(arg::vector("from")),
           maybe(arg::direction("dir")), maybe(arg::toggle("alone"))},
          "Sends pointer input to the portal tool: press places, links, or selects and starts a drag; move "
          "drags. With alone=on, a knob scales only this end of the pair.",
          [this](const Arguments& args) { return run_pointer(args); }}});
    add_fixed_portal_commands(
        stage_, [this] { return in_hand() ? selected() : nullptr; }, controls.commands);
    declare_keys(controls);
}

void PortalTool::declare_keys(Controls& controls) {
    const auto held = [this] { return in_hand(); };
    const auto placing = [this] { return is_placing(); };
    const auto linking = [this] { return state_.use == Use::link; };
    const auto selecting = [this] { return state_.use == Use::select; };
    const auto some = [this] { return state_.use == Use::select && selected(); };
    const std::string press_line = "portal_pointer press {ray}";
    controls.keys.insert(
        controls.keys.begin(),
        {{"Pointer", "Aim", "portal_pointer move {ray}", held},
         {"Left click", "Place a fixed portal", press_line, placing},
         {"Left click", "Link to it", press_line, linking},
         {"Left click", "Select, drag", press_line, selecting, "portal_pointer release"},
         {"Shift+Left click", "Scale one end", press_line + " alone=on", some, "portal_pointer release"},
         {"R", "Turn left", "turn_portal by=15", some},
         {"Shift+R", "Turn right", "turn_portal by=-15", some},
         {"Delete", "Remove", "remove_portal", some},
         {"Escape", "Cancel the drag", "portal_pointer cancel",
          [this] { return state_.handles.is_dragged(); }},
         {"Escape", "Cancel", "portal_tool select", linking},
         {"Escape", "Done", "portal_tool off", held}});
}

}  // namespace diorama
