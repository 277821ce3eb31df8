#include "world/portal_surface.h"

namespace diorama {

SurfaceProbe surface_probe(const World& world) {
    return [&world](const Ray& ray, float length) -> std::optional<SurfacePoint> {
        const auto hit = world.ray(ray, length, fixed_surfaces()).hit;
        return hit ? std::optional(SurfacePoint{hit->point, hit->normal}) : std::nullopt;
    };
}

std::vector<SiteTriangle> site_triangles(
    const World& world, const PortalShot& shot, const FitSettings& settings, vec2 size,
    std::span<const Opening> taken, const std::function<bool(const Object&, const Triangle&)>& moves_along) {
    Surroundings found;
    world.gather(PortalSite::region(shot, settings, size), 0, fixed_surfaces(), found);
    std::vector<SiteTriangle> triangles;
    triangles.reserve(found.triangles.size());
    for (std::size_t i = 0; i < found.triangles.size(); ++i) {
        const Object& owner = world[found.objects[i]];
        triangles.push_back(
            {found.triangles[i], owner.flags.takes_portals && moves_along(owner, found.triangles[i])});
    }
    for (const Opening& other : taken) {
        // One on the back of a thin wall is not in the way.
        if (glm::dot(other.normal(), shot.frame.direction({0, 0, 1})) < -0.5F) continue;
        const auto [a, b, c, d] = other.corners();
        triangles.insert(triangles.end(), {{{a, b, c}, false}, {{a, c, d}, false}});
    }
    return triangles;
}

}  // namespace diorama
