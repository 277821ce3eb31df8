#include "rooms/checks.h"

#include "core/model.h"
#include "support/geometry.h"
#include "techniques/geometry/polygon.h"

namespace diorama::test {
namespace {

/// Whether any of it lies in a prism of sixteen sides, the size of the figure from its ankles up.
bool cuts_figure(const Triangle& triangle, vec3 feet) {
    if (!triangle.bounds().overlaps(Aabb{feet, feet + vec3(0, 1.75F, 0)}.grown(0.3F))) return false;
    Polygon part = Polygon(triangle)
                       .clipped(Plane::through(feet + vec3(0, 0.1F, 0), world_up))
                       .clipped(Plane::through(feet + vec3(0, 1.75F, 0), -world_up));
    for (int side = 0; side < 16; ++side) {
        const vec3 out = yaw_pitch_roll(static_cast<float>(side) * glm::pi<float>() / 8) * vec3(1, 0, 0);
        part = part.clipped(Plane::through(feet + 0.294F * out, -out));
    }
    return !part.empty();
}

Export random_placement(Random& random, std::size_t index) {
    return {.yaw = random.between(-3.2F, 3.2F),
            .offset = random.point(300),
            .winding = static_cast<Winding>(index % 3)};
}

}  // namespace

std::optional<float> distance_to_hit(const RoomMesh& mesh, const Ray& ray) {
    std::optional<float> nearest;
    for (std::size_t i = 0; i < mesh.view().triangle_count(); ++i) {
        const Triangle t = mesh.view().triangle(i);
        const glm::dmat3 system(dvec3(t.b) - dvec3(t.a), dvec3(t.c) - dvec3(t.a), -dvec3(ray.direction));
        if (std::abs(glm::determinant(system)) < 1e-12) continue;
        const dvec3 at = glm::inverse(system) * (dvec3(ray.origin) - dvec3(t.a));
        if (at.x < -1e-6 || at.y < -1e-6 || at.x + at.y > 1 + 1e-6 || at.z < 0) continue;
        if (!nearest || at.z < *nearest) nearest = static_cast<float>(at.z);
    }
    return nearest;
}

testing::AssertionResult stands_clear(const RoomMesh& mesh, const RoomSurvey& survey) {
    const vec3 feet = survey.spawn.feet;
    const auto drop = distance_to_hit(mesh, {feet + world_up, -world_up});
    if (drop ? std::abs(*drop - 1) > 1e-3F : survey.ground_y != feet.y) {
        return testing::AssertionFailure()
               << "the feet are " << drop.value_or(100) - 1 << " m over the floor";
    }
    for (std::size_t i = 0; i < mesh.view().triangle_count(); ++i) {
        if (cuts_figure(mesh.view().triangle(i), feet)) {
            return testing::AssertionFailure() << "triangle " << i << " passes through the figure";
        }
    }
    return testing::AssertionSuccess();
}

bool is_indoors(const FloorPlan& plan, vec3 point) {
    const glm::ivec2 at = glm::floor((vec2(point.x, point.z) - plan.origin) / plan.cell_size);
    return at.x >= 0 && at.y >= 0 && at.x < plan.columns && at.y < plan.rows &&
           plan.indoors.at(at.y * plan.columns + at.x) == 1;
}

float degrees_between_walls(float yaw, float other_yaw) {
    return std::abs(std::remainder(glm::degrees(yaw - other_yaw), 90.0F));
}

std::vector<Export> all_exports(unsigned seed) {
    Random random(seed);
    std::vector<Export> exports;
    for (const bool square : {true, false}) {
        for (const double unit : {1.0, 0.01, 0.001, 0.0254, 0.3048}) {
            for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
                Export how = random_placement(random, exports.size());
                if (square) how.yaw = std::floor(how.yaw) * glm::half_pi<float>();
                how.unit = unit;
                how.up = up;
                exports.push_back(how);
            }
        }
    }
    return exports;
}

std::vector<Export> placements(unsigned seed, int count) {
    Random random(seed);
    std::vector<Export> exports(1);
    while (std::ssize(exports) < count) exports.push_back(random_placement(random, exports.size()));
    return exports;
}

std::ostream& operator<<(std::ostream& out, const Export& how) {
    return out << "unit " << how.unit << ", " << name_of(how.up) << " up, yaw " << glm::degrees(how.yaw);
}

testing::AssertionResult is_guessed_right(const RoomMesh& mesh, const Export& how) {
    const RoomGuess guess = guess_room(exported(mesh, how).view(), {});
    if (guess.unit == how.unit && guess.up == how.up) return testing::AssertionSuccess();
    return testing::AssertionFailure() << how << ": " << guess.reason;
}

}  // namespace diorama::test
