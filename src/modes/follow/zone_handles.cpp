#include "modes/follow/zone_handles.h"

#include <algorithm>

#include "core/json.h"
#include "editor/handles/handle_drawing.h"
#include "modes/command_parts.h"

namespace diorama {

void ZoneHandles::declare(Controls& controls) {
    controls.commands.push_back(
        {"reshape",
         with_zone_options(
             {arg::choice("STEP", {"start", "aim", "grab", "release", "taller", "lower", "free", "done"}),
              maybe(arg::text("zone")), maybe(arg::vector("from")), maybe(arg::direction("dir")),
              maybe(arg::text("preset"))}),
         "Edits a camera zone with the pointer: shows its handles, and drags a handle or the whole zone by a "
         "ray. start takes the options of zone. free removes the zone's fixed camera.",
         [this](const Arguments& args) { return run(args); }});
    const auto shown = [this] { return chosen() != nullptr; };
    controls.keys.insert(controls.keys.begin(),
                         {{"Pointer", "Aim", "reshape aim {ray}", shown},
                          {"Left click", "Drag the zone", "reshape grab {ray}", shown, "reshape release"},
                          {"Wheel up", "Taller", "reshape taller", shown},
                          {"Wheel down", "Lower", "reshape lower", shown},
                          {"Escape", "Done", "reshape done", shown}});
}

void ZoneHandles::cancel() {
    state_.name.reset();
    state_.handles = {};
}

Zone* ZoneHandles::chosen() const {
    const auto found =
        std::ranges::find_if(zones_, [&](const Zone& zone) { return zone.name == state_.name; });
    return found == zones_.end() ? nullptr : &*found;
}

Aabb ZoneHandles::shown_box() const {
    const auto& drag = state_.handles.drag;
    const Aabb box = Aabb::around(turn().local_point(chosen()->center), chosen()->size * 0.5F);
    return drag ? drag->widget.dragged(box, drag->handle, drag->to - drag->from) : box;
}

OutlineHandles ZoneHandles::outline() const {
    Aabb flat = shown_box();
    flat.min.y = flat.max.y = state_.handles.drag
                                  ? state_.handles.drag->from.y
                                  : std::clamp(hero_.character().feet.y, flat.min.y, flat.max.y);
    return {flat, zone_grid};
}

Reply ZoneHandles::start(const Arguments& args) {
    if (!args.has("zone")) return fail("reshape start needs zone=NAME");
    const auto found = std::ranges::find(zones_, args.text("zone"), &Zone::name);
    if (found == zones_.end()) return fail("there is no zone named '{}'", args.text("zone"));
    Zone changed = with_options(*found, args);
    if (const Status fit = check_zone(changed); !fit) return fit.error();
    cancel();
    state_.name = found->name;
    *found = std::move(changed);
    return Json();
}

Reply ZoneHandles::run(const Arguments& args) {
    const std::string step = args.text("STEP");
    if (step == "start") return start(args);
    // The button comes up after Escape too.
    if (step == "release" && !state_.handles.drag) return Json();
    Zone* zone = chosen();
    if (!zone) return fail("no zone has handles; begin with 'reshape start zone=NAME'");

    if (step == "done") {
        cancel();
        return Json();
    }
    Zone changed = *zone;
    if (step == "taller" || step == "lower") {
        changed.size.y = stepped_height(zone->size.y, step == "taller");
        changed.center.y += (changed.size.y - zone->size.y) / 2;
    } else if (step == "free") {
        changed.rail.reset();
    } else if (step == "release") {
        const Aabb box = shown_box();
        changed.center = turn().point(box.center());
        changed.size = box.size();
    } else {
        return point(args);
    }
    if (const Status fit = check_zone(changed); !fit) return fit.error();
    *zone = std::move(changed);
    if (step == "release") state_.handles.drag.reset();
    return Json();
}

Reply ZoneHandles::point(const Arguments& args) {
    const std::string step = args.text("STEP");
    auto ray = required_ray(args, "reshape " + step);
    if (!ray) return ray.error();
    *ray = {turn().local_point(ray->origin), turn().local_direction(ray->direction)};
    if (state_.handles.drag) {
        state_.handles.move(*ray);
        return Json();
    }
    state_.handles.hover(outline(), *ray);
    if (step == "grab" && state_.handles.hovered)
        state_.handles.grab(outline(), *state_.handles.hovered, *ray);
    return Json();
}

void ZoneHandles::draw(Frame& frame) const {
    if (!chosen()) return;
    const std::size_t lines = frame.lines.size();
    const std::size_t items = frame.items.size();
    draw_handles(frame, outline(), state_.handles.active(), shown_box(), zone_color);
    for (DrawItem& item : std::span(frame.items).subspan(items)) item.pose = turn() * item.pose;
    for (DebugLine& line : std::span(frame.lines).subspan(lines)) {
        line.from = turn().point(line.from);
        line.to = turn().point(line.to);
    }
}

void ZoneHandles::report(Report& report, vec3 eye, const std::string& tuned,
                         const std::optional<Zone>& current) const {
    const Zone* zone = chosen();
    if (!zone) {
        // One button however many zones there are, so that the sliders below it stay put.
        const std::string first = current ? current->name : zones_.empty() ? "" : zones_.back().name;
        report.buttons.push_back({"Zones…",
                                  first.empty() ? "sketch start" : "reshape start zone=" + as_word(first),
                                  false, "Edits the zone that the character is in, or the newest one."});
        return;
    }
    const vec3 size = state_.handles.drag ? shown_box().size() : zone->size;
    report.notice = {zone_size_text(size) + ": drag a handle, or the zone by its floor"};
    const std::string edit = fmt::format("reshape start zone={} ", as_word(zone->name));
    Report::Form form{.title = "The zone",
                      .lines = {{fmt::format("{}: {}", zone->name, zone->preset)}},
                      .fields = {{"Turn, °", edit + "yaw=", {glm::degrees(zone->yaw)}},
                                 {"Blend, s", edit + "blend=", {zone->blend_seconds.value_or(1)}},
                                 {"Priority", edit + "priority=", {static_cast<float>(zone->priority)}}},
                      .buttons = preset_buttons(edit + "preset=", zone->preset)};
    form.buttons.push_back({"Take my sliders", edit + "preset=" + as_word(tuned)});
    form.buttons.push_back({"Fix the camera here", edit + "camera=" + as_word(eye), zone->rail.has_value()});
    if (const auto& rail = zone->rail) {
        form.fields.push_back({"Camera", edit + "camera=", {rail->from.x, rail->from.y, rail->from.z}});
        form.fields.push_back({"Rail to", edit + "rail=", {rail->to.x, rail->to.y, rail->to.z}});
        form.buttons.push_back({"Free it", "reshape free"});
    }
    report.forms.push_back(std::move(form));
    report.buttons.clear();
    report.buttons.push_back({"Remove", "unzone " + as_word(zone->name)});
    report.buttons.push_back({"Done", "reshape done"});
    if (zones_.size() < 2) return;
    Report::Form all{.title = "All zones"};
    for (const Zone& each : zones_)
        all.buttons.push_back({each.name, "reshape start zone=" + as_word(each.name), &each == zone});
    report.forms.insert(report.forms.begin(), std::move(all));
}

}  // namespace diorama
