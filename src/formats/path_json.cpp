#include "formats/path_json.h"

#include "core/json.h"
#include "core/platform_path.h"

namespace diorama {

void read_path(const JsonField& entry, ObjectSpec& spec) {
    entry.allow_only(std::array<std::string_view, 6>{"wait", "stops", "speed", "turn", "loops", "time"});
    PlatformPath path;
    if (const auto wait = entry.find("wait")) path.stops.front().wait = wait->number(0);
    for (const JsonField& field : entry.list("stops", most_path_stops - 1)) {
        field.allow_only(std::array<std::string_view, 3>{"at", "rot", "wait"});
        PlatformPath::Stop& stop = path.stops.emplace_back();
        stop.pose.position = field["at"].vector(-farthest_saved, farthest_saved);
        if (const auto rot = field.find("rot")) stop.pose.rotation = rot->rotation();
        if (const auto wait = field.find("wait")) stop.wait = wait->number(0);
    }
    if (const auto speed = entry.find("speed")) path.speed = speed->number(0.001, 1000);
    if (const auto turn = entry.find("turn")) path.turn_degrees_per_second = turn->number(0.001, 3600);
    if (const auto loops = entry.find("loops")) path.loops = loops->toggle();
    if (const auto time = entry.find("time")) spec.path_seconds = time->number(0);
    spec.path = std::make_shared<const PlatformPath>(std::move(path));
}

Json path_to_json(const ObjectSpec& spec) {
    const PlatformPath& path = *spec.path;
    Json entry{{"wait", json_of(path.stops.front().wait)},
               {"stops", Json::array()},
               {"speed", json_of(path.speed)},
               {"turn", json_of(path.turn_degrees_per_second)}};
    for (const PlatformPath::Stop& stop : std::span(path.stops).subspan(1)) {
        Json written{{"at", json_of(stop.pose.position)}, {"wait", json_of(stop.wait)}};
        if (stop.pose.rotation != no_rotation) written["rot"] = json_of(stop.pose.rotation);
        entry["stops"].push_back(std::move(written));
    }
    if (path.loops) entry["loops"] = true;
    if (spec.path_seconds != 0) entry["time"] = json_of(spec.path_seconds);
    return entry;
}

}  // namespace diorama
