#include "formats/hinge_json.h"

namespace diorama {

Hinge hinge_from_json(const JsonField& entry) {
    entry.allow_only(std::array<std::string_view, 5>{"at", "swing", "open", "turn", "shut"});
    Hinge hinge{entry["at"].vector()};
    if (const auto swing = entry.find("swing")) hinge.swing = to_radians(swing->precise_number(-180, 180));
    if (const auto open = entry.find("open")) hinge.open = open->toggle();
    if (const auto turn = entry.find("turn"); turn && hinge.open)
        hinge.turn = to_radians(turn->precise_number(-180, 180));
    if (const auto shut = entry.find("shut")) {
        shut->allow_only(std::array<std::string_view, 2>{"at", "rot"});
        hinge.shut_pose = {(*shut)["at"].vector(-farthest_saved, farthest_saved), (*shut)["rot"].rotation()};
    }
    return hinge;
}

Json hinge_to_json(const Hinge& hinge) {
    Json entry{{"at", json_of(hinge.at)}, {"swing", json_degrees(hinge.swing)}};
    if (hinge.open) entry["open"] = true;
    if (hinge.turn) entry["turn"] = json_degrees(*hinge.turn);
    if (const auto& shut = hinge.shut_pose)
        entry["shut"] = {{"at", json_of(shut->position)}, {"rot", json_of(shut->rotation)}};
    return entry;
}

}  // namespace diorama
