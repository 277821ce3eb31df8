#include "modes/follow/zone_handles.h"

#include <algorithm>

#include "core/json.h"
#include "editor/handles/handle_drawing.h"
#include "modes/command_parts.h"

namespace diorama {

void ZoneHandles::declare(Controls& controls) {
    controls.commands.push_back(
        {"reshape",
         {arg::choice("STEP", {"start", "aim", "grab", "release", "taller", "lower", "done"}),
          maybe(arg::text("zone")), maybe(arg::vector("from")), maybe(arg::direction("dir")),
          maybe(arg::choice("preset", preset_names()))},
         "Gives a zone handles, and drags one of them, or the whole zone, with a ray.",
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
    name_.reset();
    handles_ = {};
}

Zone* ZoneHandles::chosen() const {
    const auto found = std::ranges::find_if(zones_, [&](const Zone& zone) { return zone.name == name_; });
    return found == zones_.end() ? nullptr : &*found;
}

Aabb ZoneHandles::shown_box() const {
    const auto& drag = handles_.drag;
    return drag ? drag->widget.dragged(chosen()->box(), drag->handle, drag->to - drag->from)
                : chosen()->box();
}

OutlineHandles ZoneHandles::outline() const {
    Aabb flat = shown_box();
    flat.min.y = flat.max.y =
        handles_.drag ? handles_.drag->from.y : std::clamp(hero_.character().feet.y, flat.min.y, flat.max.y);
    return {flat, zone_grid};
}

Reply ZoneHandles::start(const Arguments& args) {
    if (!args.has("zone")) return fail("reshape start needs zone=NAME");
    const auto found = std::ranges::find(zones_, args.text("zone"), &Zone::name);
    if (found == zones_.end()) return fail("there is no zone named '{}'", args.text("zone"));
    cancel();
    name_ = found->name;
    if (args.has("preset")) found->preset = static_cast<std::size_t>(args.choice("preset"));
    return Json();
}

Reply ZoneHandles::run(const Arguments& args) {
    const std::string step = args.text("STEP");
    if (step == "start") return start(args);
    // The button comes up after Escape too.
    if (step == "release" && !handles_.drag) return Json();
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
    } else if (step == "release") {
        const Aabb box = shown_box();
        changed.center = box.center();
        changed.size = box.size();
    } else {
        return point(args);
    }
    if (const Status fit = check_zone(changed); !fit) return fit.error();
    *zone = std::move(changed);
    if (step == "release") handles_.drag.reset();
    return Json();
}

Reply ZoneHandles::point(const Arguments& args) {
    const std::string step = args.text("STEP");
    const auto ray = required_ray(args, "reshape " + step);
    if (!ray) return ray.error();
    if (handles_.drag) {
        handles_.move(*ray);
        return Json();
    }
    handles_.hover(outline(), *ray);
    if (step == "grab" && handles_.hovered) handles_.grab(outline(), *handles_.hovered, *ray);
    return Json();
}

void ZoneHandles::draw(Frame& frame) const {
    if (chosen()) draw_handles(frame, outline(), handles_.active(), shown_box(), zone_color);
}

void ZoneHandles::report(Report& report) const {
    const Zone* zone = chosen();
    if (!zone) {
        for (const Zone& each : zones_)
            report.buttons.push_back({"Edit " + each.name, "reshape start zone=" + as_word(each.name)});
        return;
    }
    const vec3 size = handles_.drag ? shown_box().size() : zone->size;
    report.notice = {zone_size_text(size) + ": drag a handle, or the zone by its floor"};
    report.lines.push_back({fmt::format("The preset of {}:", zone->name)});
    report.buttons =
        preset_buttons(fmt::format("reshape start zone={} preset=", as_word(zone->name)), zone->preset);
    report.buttons.push_back({"Remove", "unzone " + as_word(zone->name)});
    report.buttons.push_back({"Done", "reshape done"});
}

}  // namespace diorama
