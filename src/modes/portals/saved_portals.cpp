#include "core/json.h"
#include "formats/json_file.h"
#include "modes/portals/portal_mode.h"

namespace diorama {

void PortalMode::save(Json& saved) const {
    const PortalPair::Ends& ends = state_.ends;
    for (std::size_t end = 0; end < ends.size(); ++end) {
        if (!ends[end]) continue;
        const auto& [shot, opening, age] = *ends[end];
        saved[std::string(portal_names.at(end))] = {{"at", json_of(opening.pose.position)},
                                                    {"rot", json_of(opening.pose.rotation)},
                                                    {"width", json_of(2 * opening.half_size.x)},
                                                    {"height", json_of(2 * opening.half_size.y)},
                                                    {"lift", json_of(opening.lift)},
                                                    {"shot", json_of(shot.frame.position)},
                                                    {"roughness", json_of(shot.roughness)}};
    }
}

Result<std::function<void()>> PortalMode::read_saved(const Json& saved) {
    const JsonField root(saved, "");
    root.allow_only(portal_names);
    PortalPair::Ends ends;
    for (std::size_t end = 0; end < ends.size(); ++end) {
        const auto found = root.find(portal_names.at(end));
        if (!found) continue;
        const JsonField& entry = *found;
        entry.allow_only(
            std::array<std::string_view, 7>{"at", "rot", "width", "height", "lift", "shot", "roughness"});
        const quat rotation = entry["rot"].rotation();
        const vec2 size(entry["width"].number(0.01, 100), entry["height"].number(0.01, 100));
        if (end == 1 && ends[0] && ends[0]->opening.half_size != size / 2.0F)
            entry.refuse("both portals must have one size");
        ends[end] = {{{entry["shot"].vector(-farthest_saved, farthest_saved), rotation},
                      entry["roughness"].number(0, 1)},
                     {{entry["at"].vector(-farthest_saved, farthest_saved), rotation},
                      size / 2.0F,
                      entry["lift"].number(0, 1)},
                     ticks_per_second};
    }
    return std::function<void()>([this, ends] {
        pair_.set_ends(ends);
        if (!state_.on) pair_.suspend();
    });
}

}  // namespace diorama
