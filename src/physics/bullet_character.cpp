#include <algorithm>

#include "physics/bullet_scene.h"
#include "physics/character_queries.h"
#include "physics/detail/bullet/mirror.h"

namespace diorama {
namespace {

/// A mesh is only its triangles, and has no inside.
bool holds(const Mirrored& each, vec3 point) {
    bool inside = false;
    each.for_each_piece([&](const Convex& piece) { inside = inside || depth_inside(piece, point) > 0; });
    return inside;
}

}  // namespace

class MirrorCharacterScene : public CharacterScene {
public:
    explicit MirrorCharacterScene(Mirror& mirror) : mirror_(mirror) {}

    std::span<const Gate> gates() const override { return mirror_.space.gates(); }
    void find_triangles(const ShapeQuery& probe, const QueryOptions& options,
                        Surroundings& out) const override {
        mirror_.space.find_triangles(solids_, probe, options, out);
    }
    bool is_inside(vec3 point) const override {
        std::vector<Collider> found;
        solids_.find({point, point}, false, found);
        return std::ranges::any_of(found,
                                   [&](const Collider& each) { return holds(mirror_[each.id], point); });
    }
    float raycast(const Ray& ray, float length, Barriers barriers,
                  std::span<const BodyKey> intruders) const override {
        const auto bars = [&](const Collider& collider) {
            const Mirrored& each = mirror_[collider.id];
            if (barriers == Barriers::fixed_solids) return !collider.loose;
            if (holds(each, ray.origin)) return false;
            if (barriers == Barriers::all_solids || (each.parts && !each.parts->meshes.empty())) return true;
            return !collider.loose && std::ranges::count(intruders, key_of(collider.id)) == 0;
        };
        return mirror_.space.raycast(solids_, ray, length, {.through_gates = false, .accept = bars}).distance;
    }

    SolidMotion motion_of(ObjectId id) const override {
        const Mirrored& each = mirror_[id];
        if (each.is_loose())
            return {id,
                    each.body.mass,
                    each.body.frame.position,
                    {},
                    mirror_.dynamics.velocity_and_spin(id).second};
        const Mirrored* platform = solids_.platform_of(id);
        return platform ? SolidMotion{.platform = platform->id, .spin = platform->spin} : SolidMotion{};
    }
    vec3 velocity_at(ObjectId id, vec3 point) const override { return solids_.velocity_at(id, point); }
    void add_boxes(ObjectId body, std::vector<Obb>& out) const override {
        mirror_[body].for_each_piece([&](const Convex& piece) { out.push_back(piece.box); });
    }
    void push(ObjectId body, vec3 impulse, vec3 point) override {
        mirror_.dynamics.push(body, impulse, point - mirror_[body].body.frame.position);
        mirror_.dynamics.wake(body);
    }

    void add_platform_parts(std::vector<std::pair<ObjectId, Aabb>>& out) const override {
        for (const ObjectId id : mirror_.platforms()) {
            const Mirrored& each = mirror_[id];
            if (each.makeup.solid) out.emplace_back(id, each.bounds_at(each.pose));
        }
    }
    ObjectId platform_under(PortalId portal) const override {
        return motion_of(std::ranges::find(mirror_.mounts(), portal, &Mirror::Mount::portal)->rim).platform;
    }
    void show_platforms_at(float fraction) override { mirror_.show_platforms_at(shown_at_ = fraction); }
    void hold_platform(ObjectId platform, float fraction) override {
        mirror_[platform].pace = fraction;
        mirror_.show_platforms_at(shown_at_);
    }
    bool is_held(ObjectId platform) const override { return mirror_[platform].pace < 1; }

private:
    Mirror& mirror_;
    MirrorColliders solids_{mirror_, stops_characters};
    float shown_at_ = 0;
};

struct BulletCharacter::Parts {
    explicit Parts(std::shared_ptr<Mirror> its_mirror) : kept(std::move(its_mirror)) {}

    /// Tells the bodies where it is.
    void stand(const BulletCharacter& hero) {
        const MoverShape shape = scaled(hero.settings.character, hero.state.pass.scale).shape;
        const Obb now{{shape.center(hero.feet()), yaw_pitch_roll(hero.state.character.yaw)},
                      {shape.radius, shape.height / 2, shape.radius}};
        mirror.dynamics.set_character(id, now);
        mirror.dynamics.set_gate_pass(id, hero.state.pass);
        if (const Obb before = std::exchange(box, now); before != now) {
            mirror.wake_near(before.bounds());
            mirror.wake_near(now.bounds());
        }
        edits = mirror.edits;
    }

    std::shared_ptr<Mirror> kept;
    Mirror& mirror = *kept;
    ObjectId id = mirror.add();
    MirrorCharacterScene scene{mirror};
    CharacterQueries queries{scene};
    Obb box;
    unsigned edits = 0;
};

BulletCharacter::BulletCharacter(BulletScene& scene, const ControllerSettings& its_settings, vec3 feet,
                                 float yaw)
    : settings(its_settings),
      parts_(std::make_unique<Parts>(std::shared_ptr<Mirror>(scene.parts_, &scene.mirror()))) {
    teleport({feet, yaw});
}

BulletCharacter::~BulletCharacter() {
    parts_->mirror.remove(parts_->id);
    parts_->mirror.dynamics.wake_all();
}

ControllerEvents BulletCharacter::step(ControllerInput input, float seconds) {
    Mirror& mirror = parts_->mirror;
    if (seconds > 0) mirror.seconds = seconds;
    mirror.read();
    input.world_edited = input.world_edited || parts_->edits != mirror.edits;
    input.max_gate_speed = mirror.settings.max_gate_speed;
    ControllerEvents events = step_controller(settings, state, input, seconds,
                                              parts_->queries.begin(settings, state, mirror.seconds));
    parts_->queries.end();
    parts_->stand(*this);
    return events;
}

ControllerEvents BulletCharacter::teleport(const Destination& destination) {
    parts_->mirror.read();
    ControllerEvents events = teleport_controller(
        settings, state, {}, destination, parts_->queries.begin(settings, state, parts_->mirror.seconds));
    parts_->stand(*this);
    return events;
}

bool BulletCharacter::overlaps(const btCollisionObject& object) const {
    struct AnyContact : btCollisionWorld::ContactResultCallback {
        btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* /*own*/,
                                 int /*part*/, int /*index*/, const btCollisionObjectWrapper* /*other*/,
                                 int /*other_part*/, int /*other_index*/) override {
            found = found || point.getDistance() < 0;
            return 0;
        }
        bool found = false;
    } contact;
    const vec3 half = parts_->box.half_size;
    btCapsuleShape shape(half.x, 2 * std::max(0.0F, half.y - half.x));
    btCollisionObject capsule;
    capsule.setCollisionShape(&shape);
    capsule.setWorldTransform(to_bullet(parts_->box.pose));
    parts_->mirror.world.contactPairTest(&capsule, const_cast<btCollisionObject*>(&object), contact);
    return contact.found;
}

Obb BulletCharacter::figure() const {
    return {figure_pose(settings, state), parts_->box.half_size};
}

}  // namespace diorama
