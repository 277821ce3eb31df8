#include "lifting/engines.h"

#include <algorithm>

#include <btBulletCollisionCommon.h>

namespace diorama::test {
namespace {

struct Gap {
    double distance = 0;
    dvec3 normal{0};
};

/// A box's signed distance is convex along a segment, so a search by thirds finds its least.
Gap gap_between(const Obb& box, const Capsule& capsule, dvec3 moved) {
    const glm::dquat turn = glm::normalize(glm::dquat(box.pose.rotation));
    const dvec3 a = glm::conjugate(turn) * (dvec3(capsule.a) + moved - dvec3(box.pose.position));
    const dvec3 along = glm::conjugate(turn) * (dvec3(capsule.b) - dvec3(capsule.a));
    const auto distance_at = [&](double t) {
        const double x = std::abs(a.x + along.x * t) - box.half_size.x;
        const double y = std::abs(a.y + along.y * t) - box.half_size.y;
        const double z = std::abs(a.z + along.z * t) - box.half_size.z;
        const double outside = std::sqrt((x > 0 ? x * x : 0) + (y > 0 ? y * y : 0) + (z > 0 ? z * z : 0));
        return outside > 0 ? outside : std::max({x, y, z});
    };
    double low = 0;
    double high = capsule.a == capsule.b ? 0 : 1;
    while (high - low > 1e-7) {
        const double third = (high - low) / 3;
        distance_at(low + third) <= distance_at(high - third) ? high -= third : low += third;
    }
    const dvec3 point = a + along * low;
    const dvec3 beyond = glm::abs(point) - dvec3(box.half_size);
    const double most = std::max({beyond.x, beyond.y, beyond.z});
    const dvec3 way = most > 1e-9 ? glm::max(beyond, 0.0) : dvec3(glm::equal(beyond, dvec3(most)));
    return {distance_at(low) - capsule.radius, turn * glm::normalize(way * glm::sign(point))};
}

class FieldCasts final : public Casts {
public:
    FieldCasts(const Boxes& boxes, bool as_one) : boxes_(boxes), as_one_(as_one) {
        for (const Obb& box : boxes) bounds_.push_back(box.bounds().grown(0.001F));
    }

    std::optional<CastHit> raycast(const Ray& ray, float length, const CastFilter& filter) const override {
        return capsule_cast(Capsule::sphere(ray.origin, 0), ray.direction, length, filter);
    }

    std::optional<CastHit> capsule_cast(const Capsule& shape, vec3 direction, float length,
                                        const CastFilter& filter) const override {
        Aabb path = shape.bounds();
        path.add(shape.moved(direction * length).bounds());
        std::optional<CastHit> first;
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            if (!path.overlaps(bounds_[i]) || std::ranges::count(filter.ignored, key(i)) > 0) continue;
            for (double gone = 0; gone <= (first ? first->distance : length);) {
                const Gap gap = gap_between(boxes_[i], shape, dvec3(direction) * gone);
                if (gone == 0 && gap.distance < 0 && as_one_) return std::nullopt;
                const double closing = -glm::dot(dvec3(direction), gap.normal);
                if (closing <= 1e-9 || (gone == 0 && gap.distance < 0)) break;
                if (gap.distance < 1e-7) {
                    first = {static_cast<float>(gone), gap.normal, key(i)};
                    break;
                }
                gone += gap.distance / closing;
            }
        }
        return first;
    }

    void overlap(const Capsule& shape, const CastFilter&, std::vector<Penetration>& out) const override {
        const std::size_t known = out.size();
        const Aabb around = shape.bounds();
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            if (!around.overlaps(bounds_[i])) continue;
            const Gap gap = gap_between(boxes_[i], shape, dvec3(0));
            const Penetration found{static_cast<float>(-gap.distance), gap.normal, key(i)};
            if (found.depth <= 0) continue;
            if (!as_one_ || out.size() == known) out.push_back(found);
            if (as_one_ && found.depth > out.back().depth) out.back() = found;
        }
    }

    ObjectInfo info(ObjectKey key) const override {
        if (as_one_) return {};
        const vec3 half = boxes_[id_of(key).slot].half_size;
        return {.width = 2 * std::max(half.x, half.z)};
    }

private:
    ObjectKey key(std::size_t index) const { return box_key(as_one_ ? 0 : index); }

    Boxes boxes_;
    std::vector<Aabb> bounds_;
    bool as_one_;
};

btVector3 bullet_vector(vec3 value) {
    return {value.x, value.y, value.z};
}

vec3 own_vector(const btVector3& value) {
    return {value.x(), value.y(), value.z()};
}

ObjectKey key_in_bullet(const btCollisionObject* object) {
    return box_key(static_cast<std::size_t>(object->getUserIndex()));
}

template <typename Callback>
struct Filtered : Callback {
    using Callback::Callback;

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
        return std::ranges::count(ignored, key_in_bullet(object)) == 0;
    }

    std::span<const ObjectKey> ignored;
};

/// For upright capsules.
class BulletCasts final : public Casts {
public:
    BulletCasts(const Boxes& boxes, bool as_mesh) {
        for (const Obb& box : boxes) {
            for (const auto& [a, b, c] : triangles_of(box))
                mesh_.addTriangle(bullet_vector(a), bullet_vector(b), bullet_vector(c));
            if (as_mesh) continue;
            auto shape = std::make_unique<btBoxShape>(bullet_vector(box.half_size));
            shape->setMargin(0);  // The usual 4 cm would round its edges.
            const quat turn = box.pose.rotation;
            add(std::move(shape),
                btTransform({turn.x, turn.y, turn.z, turn.w}, bullet_vector(box.pose.position)));
        }
        if (as_mesh) add(std::make_unique<btBvhTriangleMeshShape>(&mesh_, true), btTransform::getIdentity());
    }

    std::optional<CastHit> raycast(const Ray& ray, float length, const CastFilter& filter) const override {
        Filtered<btCollisionWorld::ClosestRayResultCallback> hit(bullet_vector(ray.origin),
                                                                 bullet_vector(ray.at(length)));
        hit.ignored = filter.ignored;
        world_.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
        if (!hit.hasHit()) return std::nullopt;
        return CastHit{hit.m_closestHitFraction * length, own_vector(hit.m_hitNormalWorld),
                       key_in_bullet(hit.m_collisionObject)};
    }

    std::optional<CastHit> capsule_cast(const Capsule& shape, vec3 direction, float length,
                                        const CastFilter& filter) const override {
        const btCapsuleShape capsule(shape.radius, glm::distance(shape.a, shape.b));
        Filtered<btCollisionWorld::ClosestConvexResultCallback> hit(
            bullet_vector(shape.center()), bullet_vector(shape.center() + direction * length));
        hit.ignored = filter.ignored;
        world_.convexSweepTest(&capsule, btTransform(btQuaternion::getIdentity(), hit.m_convexFromWorld),
                               btTransform(btQuaternion::getIdentity(), hit.m_convexToWorld), hit);
        if (!hit.hasHit()) return std::nullopt;
        return CastHit{hit.m_closestHitFraction * length, own_vector(hit.m_hitNormalWorld),
                       key_in_bullet(hit.m_hitCollisionObject)};
    }

    void overlap(const Capsule& shape, const CastFilter&, std::vector<Penetration>& out) const override {
        struct Contacts : btCollisionWorld::ContactResultCallback {
            btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first, int, int,
                                     const btCollisionObjectWrapper* second, int, int) override {
                const bool is_first = first->getCollisionObject() == &probe;
                if (point.getDistance() < 0)
                    found->push_back({-point.getDistance(),
                                      own_vector(point.m_normalWorldOnB) * (is_first ? 1.0F : -1.0F),
                                      key_in_bullet((is_first ? second : first)->getCollisionObject())});
                return 0;
            }
            btCollisionObject probe;
            std::vector<Penetration>* found = nullptr;
        };
        btCapsuleShape capsule(shape.radius, glm::distance(shape.a, shape.b));
        Contacts contacts;
        contacts.found = &out;
        contacts.probe.setCollisionShape(&capsule);
        contacts.probe.getWorldTransform().setOrigin(bullet_vector(shape.center()));
        world_.contactTest(&contacts.probe, contacts);
    }

private:
    void add(std::unique_ptr<btCollisionShape> shape, const btTransform& place) {
        btCollisionObject& object = *objects_.emplace_back(std::make_unique<btCollisionObject>());
        object.setUserIndex(static_cast<int>(shapes_.size()));
        object.setCollisionShape(shapes_.emplace_back(std::move(shape)).get());
        object.setWorldTransform(place);
        world_.addCollisionObject(&object);
    }

    btTriangleMesh mesh_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btCollisionObject>> objects_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    mutable btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

}  // namespace

std::unique_ptr<Casts> make_casts(Engine engine, const Boxes& boxes) {
    if (engine == Engine::exact || engine == Engine::one_contact)
        return std::make_unique<FieldCasts>(boxes, engine == Engine::one_contact);
    return std::make_unique<BulletCasts>(boxes, engine == Engine::bullet_mesh);
}

double gap_to(const Boxes& boxes, const Capsule& capsule) {
    double least = 1;
    for (const Obb& box : boxes) {
        if (box.bounds().overlaps(capsule.bounds().grown(0.01F)))
            least = std::min(least, gap_between(box, capsule, dvec3(0)).distance);
    }
    return least;
}

}  // namespace diorama::test
