// A stand-in physics engine: a room of infinite planes. In a game, implement `Casts` on your engine instead.
#pragma once

#include <algorithm>

#include "techniques/geometry/casts.h"

class PlaneRoom final : public diorama::Casts {
public:
    static constexpr diorama::ObjectKey floor = 1;
    static constexpr diorama::ObjectKey back_wall = 2;
    static constexpr float wall_z = 5;

    std::optional<diorama::CastHit> raycast(const diorama::Ray& ray, float length,
                                            const diorama::CastFilter& filter) const override {
        // Like a wall, a plane blocks rays from both sides.
        std::optional<diorama::CastHit> first;
        for (const auto& [key, plane] : planes_) {
            const float closing = -glm::dot(ray.direction, plane.normal);
            const float distance = plane.distance(ray.origin) / closing;
            if (!(distance >= 0 && distance <= length) || std::ranges::count(filter.ignored, key) > 0)
                continue;
            first = {length = distance, plane.normal * glm::sign(closing), key};
        }
        return first;
    }

    std::optional<diorama::CastHit> capsule_cast(const diorama::Capsule& shape, glm::vec3 direction,
                                                 float length,
                                                 const diorama::CastFilter& filter) const override {
        std::optional<diorama::CastHit> first;
        for (const auto& [key, plane] : planes_) {
            const float closing = -glm::dot(direction, plane.normal);
            const float distance = std::max(gap(plane, shape), 0.0F) / closing;
            if (closing <= 0 || distance > length || std::ranges::count(filter.ignored, key) > 0) continue;
            first = {length = distance, plane.normal, key};
        }
        return first;
    }

    void overlap(const diorama::Capsule& shape, const diorama::CastFilter& /*filter*/,
                 std::vector<diorama::Penetration>& out) const override {
        for (const auto& [key, plane] : planes_) {
            if (gap(plane, shape) < 0) out.push_back({-gap(plane, shape), plane.normal, key});
        }
    }

private:
    static float gap(const diorama::Plane& plane, const diorama::Capsule& shape) {
        return std::min(plane.distance(shape.a), plane.distance(shape.b)) - shape.radius;
    }

    std::vector<std::pair<diorama::ObjectKey, diorama::Plane>> planes_{{floor, {{0, 1, 0}, 0}},
                                                                       {back_wall, {{0, 0, -1}, wall_z}}};
};
