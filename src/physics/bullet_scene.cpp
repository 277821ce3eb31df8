#include "physics/bullet_scene.h"

#include <algorithm>
#include <cassert>

#include "physics/detail/bullet/mirror.h"
#include "techniques/portal/space_casts.h"

namespace diorama {

class MirrorCasts : public Casts {
public:
    explicit MirrorCasts(const Mirror& mirror) : mirror_(mirror) {}

    std::optional<CastHit> raycast(const Ray& ray, float length, const CastFilter& filter) const override {
        return on(filter).raycast(ray, length, filter);
    }
    std::optional<CastHit> capsule_cast(const Capsule& shape, vec3 direction, float length,
                                        const CastFilter& filter) const override {
        return on(filter).capsule_cast(shape, direction, length, filter);
    }
    void overlap(const Capsule& shape, const CastFilter& filter,
                 std::vector<Penetration>& out) const override {
        on(filter).overlap(shape, filter, out);
    }
    ObjectInfo info(ObjectKey key) const override {
        const Mirrored& each = mirror_[id_of(key)];
        if (each.is_loose()) return {true, false, 0, each.body.mass, each.body.frame.position};
        if (!each.object) return {.may_be_wall = false, .width = 0};
        const vec3 size = each.bounds_at(each.parts->meshes.empty() ? Pose{} : each.pose).size();
        return {.width = std::max(size.x, size.z)};
    }
    vec3 velocity_at(ObjectKey key, vec3 point) const override {
        return mirror_.solids.velocity_at(id_of(key), point);
    }
    std::span<const Gate> gates() const override { return mirror_.space.gates(); }

    MirrorColliders::Accept blocks_camera;

private:
    const SpaceCasts& on(const CastFilter& filter) const {
        return filter.layer == CastLayer::sight || filter.layer == CastLayer::walls ? sight_casts_
                                                                                    : solid_casts_;
    }

    const Mirror& mirror_;
    MirrorColliders solids_{mirror_, stops_characters};
    MirrorColliders sights_{mirror_, [this](const btCollisionObject& object) {
                                return blocks_camera ? blocks_camera(object) : stops_characters(object);
                            }};
    SpaceCasts solid_casts_{mirror_.space, solids_};
    SpaceCasts sight_casts_{mirror_.space, sights_};
};

struct BulletScene::Parts {
    Parts(btDiscreteDynamicsWorld& world, const PhysicsSettings& settings) : mirror(world, settings) {}

    Mirror mirror;
    MirrorCasts casts{mirror};
    std::vector<BodyCrossing> crossed;
    std::vector<BulletCrossing> crossings;
};

BulletScene::BulletScene(btDiscreteDynamicsWorld& world)
    : parts_(std::make_shared<Parts>(world, PhysicsSettings())) {
    mirror().read();
}

BulletScene::BulletScene(btDiscreteDynamicsWorld& world, const PhysicsSettings& settings)
    : parts_(std::make_shared<Parts>(world, settings)) {
    world.setGravity({0, -settings.gravity, 0});
    mirror().read();
}

BulletScene::~BulletScene() = default;

Mirror& BulletScene::mirror() const {
    return parts_->mirror;
}

std::span<const BulletCrossing> BulletScene::step(float seconds) {
    assert(seconds >= 0);
    parts_->crossed.clear();
    parts_->crossings.clear();
    if (seconds > 0) mirror().seconds = seconds;
    mirror().read();
    if (seconds > 0) mirror().step(parts_->crossed);
    for (const BodyCrossing& crossing : parts_->crossed)
        parts_->crossings.push_back({&mirror()[crossing.body].rigid(), crossing.map});
    return parts_->crossings;
}

std::pair<PortalId, PortalId> BulletScene::open_portals(const Opening& first, const Opening& second) {
    mirror().read();
    return mirror().open_portals(first, second);
}

std::optional<Opening> BulletScene::fit_portal(const Ray& shot, vec2 size,
                                               const std::optional<Opening>& other,
                                               const FitSettings& settings) const {
    constexpr float longest_shot = 1000;
    const auto hit = space().raycast(colliders(), shot, longest_shot, {.through_gates = false}).hit;
    if (!hit || mirror()[hit->object].is_loose()) return std::nullopt;
    const QueryOptions walls{.fixed_only = true, .through_gates = false};
    const SurfaceProbe probe = [&](const Ray& ray, float length) -> std::optional<SurfacePoint> {
        const auto found = space().raycast(colliders(), ray, length, walls).hit;
        return found ? std::optional(SurfacePoint{found->point, found->normal}) : std::nullopt;
    };
    const SurfacePlane plane = surface_plane({hit->point, hit->normal}, settings.trim, probe);
    for (const vec3 up : up_axes(plane.base.normal, shot.direction, std::nullopt, 0)) {
        const PortalShot aimed{{plane.base.point, looking_along(-plane.base.normal, up)}, plane.roughness};
        Surroundings nearby;
        space().find_triangles(colliders(), {PortalSite::region(aimed, settings, size)}, walls, nearby);
        std::vector<SiteTriangle> site;
        site.reserve(nearby.triangles.size());
        for (const Triangle& triangle : nearby.triangles) site.push_back({triangle});
        if (auto opening = PortalSite(aimed, settings, size, site, other).fit(size, size, probe))
            return opening;
    }
    return std::nullopt;
}

void BulletScene::close_portals(PortalId either) {
    mirror().read();
    mirror().close_portals(either);
}

std::span<const Gate> BulletScene::gates() const {
    return space().gates();
}

const Casts& BulletScene::casts() const {
    return parts_->casts;
}

void BulletScene::set_camera_filter(std::function<bool(const btCollisionObject&)> blocks_camera) {
    parts_->casts.blocks_camera = std::move(blocks_camera);
}

Trace BulletScene::raycast(const Ray& ray, float length) const {
    return space().raycast(colliders(), ray, length);
}

const Space& BulletScene::space() const {
    return mirror().space;
}

const Colliders& BulletScene::colliders() const {
    return mirror().solids;
}

ObjectKey BulletScene::key_of(const btCollisionObject& object) const {
    const Mirrored* each = mirror().find(object);
    return each ? diorama::key_of(each->id) : 0;
}

btCollisionObject* BulletScene::object_of(ObjectKey key) const {
    const Mirrored* each = mirror().find(id_of(key));
    return each ? each->object : nullptr;
}

float BulletScene::scale_of(const btCollisionObject& object) const {
    const Mirrored* each = mirror().find(object);
    return each ? each->body.pass.scale : 1;
}

bool BulletScene::was_held(const btCollisionObject& platform) const {
    const Mirrored* each = mirror().find(platform);
    return each && each->was_held;
}

}  // namespace diorama
