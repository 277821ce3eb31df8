#include "formats/obj/header.h"

#include "formats/obj/statements.h"

namespace diorama::obj {
namespace {

std::optional<double> unit_named_in(std::string_view comment) {
    if (comment.find("unit") == std::string_view::npos) return std::nullopt;
    constexpr std::pair<std::string_view, double> units[] = {
        {"millimet", 0.001}, {"centimet", 0.01}, {"decimet", 0.1}, {"kilomet", 1000},
        {"meter", 1},        {"metre", 1},       {"inch", 0.0254}, {"feet", 0.3048},
        {"foot", 0.3048},    {"yard", 0.9144},   {" mm", 0.001},   {" cm", 0.01}};
    for (const auto& [name, metres] : units) {
        if (comment.find(name) != std::string_view::npos) return metres;
    }
    return std::nullopt;
}

}  // namespace

Header read_header(std::string_view text) {
    struct Exporter {
        std::string_view name;
        RoomUnits usual;
    };
    constexpr Exporter exporters[] = {{"sweet home 3d", {0.01, UpAxis::y}}, {"blender", {1.0, UpAxis::y}},
                                      {"sketchup", {{}, UpAxis::y}},        {"3ds max", {{}, UpAxis::y}},
                                      {"magicavoxel", {{}, UpAxis::y}},     {"rhino", {{}, UpAxis::z}},
                                      {"by diorama", {1.0, UpAxis::y}},     {"cube 2", {0.05, UpAxis::y}}};
    RoomUnits hint;
    const std::string header = lower_case(text.substr(0, 4096));
    for (std::size_t start = 0, end = 0; (end = header.find('\n', start)) != std::string::npos;
         start = end + 1) {
        const std::string_view line = trimmed(std::string_view(header).substr(start, end - start));
        if (!line.starts_with('#')) continue;
        for (const Exporter& exporter : exporters) {
            if (hint.up || line.find(exporter.name) == std::string_view::npos) continue;
            hint = {hint.unit ? hint.unit : exporter.usual.unit, exporter.usual.up};
        }
        if (const auto unit = unit_named_in(line)) hint.unit = unit;
    }
    return {hint, std::string(text.substr(0, header.find('\n')).substr(0, header.size()))};
}

std::string export_stamp(const Aabb& bounds) {
    const vec3 size = bounds.max - bounds.min;
    return fmt::format("# Written by Diorama: {:.6g} x {:.6g} x {:.6g} metres, with +Y up", size.x, size.y,
                       size.z);
}

}  // namespace diorama::obj
