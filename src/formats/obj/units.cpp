#include "formats/obj/units.h"

#include <algorithm>
#include <limits>

#include "core/tasks.h"

namespace diorama::obj {
namespace {

constexpr double max_origin_distance_m = 1000;
constexpr double max_size_m = 1e6;
constexpr double min_size_m = 1e-5;

double largest_of(dvec3 value) {
    return std::max({value.x, value.y, value.z});
}

template <typename Vector>
Vector with_y_up(Vector value, UpAxis up) {
    return up == UpAxis::z ? Vector(value.x, value.z, 0 - value.y) : value;  // `0 -` makes no negative zero.
}

Result<RoomGuess> settle_units(ExactMesh& mesh, const RoomUnits& given, const Header& header,
                               const std::string& file) {
    if (given.unit && given.up) return RoomGuess{*given.unit, *given.up};
    if (!given.unit && !given.up && header.first_line == export_stamp({mesh.low, mesh.high})) {
        return RoomGuess{1, UpAxis::y, "Diorama wrote this file, in metres with +Y up."};
    }
    // The guess multiplies lengths together, in floats.
    const double size = largest_of(mesh.high - mesh.low);
    if (size > 1e9 || size < 1e-7) {
        return fail("{}: the model is {:.3g} units across, too {} to detect its unit and up axis; give both",
                    file, size, size > 1 ? "large" : "small");
    }
    const dvec3 center = (mesh.low + mesh.high) / 2.0;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
        mesh.model.positions[i] = mesh.positions[i] - center;
    return guess_room(mesh.model.mesh(), given, header.hint, parallel_for);
}

double area_of(const ExactMesh& mesh) {
    const std::vector<std::uint32_t>& indices = mesh.model.indices;
    double twice = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const dvec3 a = mesh.positions[indices[i]];
        twice +=
            glm::length(glm::cross(mesh.positions[indices[i + 1]] - a, mesh.positions[indices[i + 2]] - a));
    }
    return twice / 2;
}

Status check_size(double size_m, double reach_m, double unit, const std::string& file, Warnings& warnings) {
    const std::string is = fmt::format("the model is {:.4g} m across at {:g} m a unit", size_m, unit);
    if (!(size_m <= max_size_m)) {
        return fail("{}: {}, over the limit of 1,000 km; check the unit, and look for stray faces", file, is);
    }
    if (size_m < min_size_m) return fail("{}: {}, under the limit of 0.01 mm; check the unit", file, is);
    const double step_m = reach_m * std::numeric_limits<float>::epsilon();
    if (step_m * 100 > size_m) {
        return fail("{}: {}, too small to keep its shape {:.4g} m from the origin", file, is, reach_m);
    }
    if (step_m > 0.001) {
        warnings.add(file, 0,
                     fmt::format("{}, so positions are rounded by up to {:.0f} mm", is, step_m * 1000));
    }
    return {};
}

}  // namespace

Result<ObjFile> apply_units(ExactMesh mesh, const RoomUnits& given, const Header& header,
                            const std::string& file, Warnings& warnings) {
    const double area = area_of(mesh);
    if (area == 0) return fail("{}: no face has any area", file);
    Model& model = mesh.model;
    model.positions.resize(mesh.positions.size());
    auto guess = settle_units(mesh, given, header, file);
    if (!guess) return guess.error();
    const double unit = guess->unit;

    const dvec3 center = (mesh.low + mesh.high) / 2.0;
    const dvec3 origin = glm::length(center) * unit > max_origin_distance_m ? center : dvec3(0);
    const double reach = largest_of(glm::max(mesh.high - origin, origin - mesh.low));
    if (const auto fits =
            check_size(largest_of(mesh.high - mesh.low) * unit, reach * unit, unit, file, warnings);
        !fits) {
        return fits.error();
    }

    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        model.positions[i] = with_y_up((mesh.positions[i] - origin) * unit, guess->up);
        model.normals[i] = with_y_up(model.normals[i], guess->up);
    }
    for (Part& part : model.parts) {
        for (const std::uint32_t index : model.mesh(part).indices) part.bounds.add(model.positions[index]);
        model.bounds.add(part.bounds);
    }
    return ObjFile{std::move(model), std::move(*guess), area * unit * unit};
}

}  // namespace diorama::obj
