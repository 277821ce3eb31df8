#include "world/physics/dynamics.h"

#include <algorithm>

#include "techniques/geometry/separation.h"
#include "techniques/portal/cut.h"
#include "techniques/portal/gravity.h"
#include "world/bullet_math.h"

namespace diorama {
namespace {

constexpr float sleep_speed = 0.01F;
constexpr float sleep_spin = 0.05F;
constexpr float trapped_damping_per_second = 4;
// Beyond this a step leaves the range in which floats can place a body at all.
constexpr float fastest_speed = 1e4F;
constexpr float fastest_spin = 1e4F;
// With swept crossing off, a body is noticed only if a step leaves it this little behind the plane.
constexpr float trigger_depth = 0.04F;

Pose pose_between(const Pose& earlier_map, const Pose& later_map) {
    return later_map * inverse(earlier_map);
}

/// Masses or sizes that differ by many powers of ten can take the solver out of the range of floats.
bool has_blown_up(const RigidBody& rigid, vec3 start) {
    const Pose frame = rigid.frame();
    const float sum = glm::distance(frame.position, start) + glm::length(frame.rotation) +
                      glm::length(rigid.velocity()) + glm::length(rigid.spin());
    return std::isnan(sum) || sum > 1e9F;
}

}  // namespace

void Dynamics::GatedWorld::performDiscreteCollisionDetection() {
    btDiscreteDynamicsWorld::performDiscreteCollisionDetection();
    for (int i = 0; i < getDispatcher()->getNumManifolds(); ++i) {
        btPersistentManifold& manifold = *getDispatcher()->getManifoldByIndexInternal(i);
        const Proxy* a = Proxy::of(manifold.getBody0());
        const Proxy* b = Proxy::of(manifold.getBody1());
        if (!a || !b || (a->owner.entered().empty() && b->owner.entered().empty())) continue;
        for (int index = manifold.getNumContacts() - 1; index >= 0; --index) {
            const btManifoldPoint& contact = manifold.getContactPoint(index);
            const vec3 point = from_bullet(contact.m_positionWorldOnA + contact.m_positionWorldOnB) * 0.5F;
            if (!a->is_present_at(point) || !b->is_present_at(point)) manifold.removeContactPoint(index);
        }
    }
}

Dynamics::Dynamics(const SceneGraph& graph, const Space& space, const PhysicsSettings& settings)
    : graph_(graph), space_(space), settings_(settings) {
    dispatcher_.registerCollisionCreateFunc(BOX_SHAPE_PROXYTYPE, BOX_SHAPE_PROXYTYPE, &box_pairs_);
    btContactSolverInfo& info = world_.getSolverInfo();
    info.m_solverMode = ConeSolver::mode;
    info.m_restitutionVelocityThreshold = least_bounce_speed;
    // Overlap is undone by moving bodies, not by speeding them up, so a hard landing does not pop.
    info.m_splitImpulsePenetrationThreshold = 0;
    info.m_warmstartingFactor = 1;
}

void Dynamics::add(Body& body) {
    movers_.try_emplace(body.root, world_, body, graph_[body.root]);
}

void Dynamics::update_character(const Object& character) {
    const RigidBody& rigid = characters_.try_emplace(character.id, world_, character).first->second;
    rigid.set_frame(character.box()->pose);
}

void Dynamics::remove(ObjectId id) {
    movers_.erase(id);
    characters_.erase(id);
}

void Dynamics::wake_all() {
    for (auto& [id, mover] : movers_) mover.rigid.bullet().activate();
}

void Dynamics::note_entered_gates(RigidBody& rigid, const Obb& box, float reach) {
    entered_.clear();
    for (const Gate& gate : space_.gates()) {
        if (reaches(gate.entry, box, reach)) entered_.push_back(&gate);
    }
    rigid.set_entered(entered_);
}

void Dynamics::begin_substep(Mover& mover, float dt) {
    RigidBody& rigid = mover.rigid;
    const Body& body = mover.body;
    const Obb box = rigid.frame() * body.box_about_center();
    mover.start = box.pose;
    if (body.passes_gates) note_entered_gates(rigid, box, glm::length(rigid.velocity()) * dt + 0.01F);

    vec3 gravity(0, -gravity_, 0);
    for (const Gate& gate : rigid.entered()) {
        const GatePull pull = pull_in_gate(gate, box, rigid.velocity(), gravity, dt);
        gravity = pull.gravity;
        const float kept = std::exp(-trapped_damping_per_second * dt);
        if (pull.trapped) rigid.set_velocity(rigid.velocity() * kept, rigid.spin() * kept);
    }
    rigid.bullet().setGravity(to_bullet(gravity));
    // Without gravity nothing rests on anything, and the slowest drift has to go on.
    rigid.bullet().setSleepingThresholds(gravity_ == 0 ? 0 : sleep_speed, sleep_spin);
    rigid.update_clones(settings_.remedies.clones);
    if (rigid.bullet().isActive()) mover.contacts.update(body, graph_, space_, dt, scratch_);
}

void Dynamics::cross(Mover& mover, const Pose& map, std::vector<Crossing>& crossings) const {
    const RigidBody& rigid = mover.rigid;
    rigid.set_frame(map * rigid.frame());
    rigid.set_velocity(map.direction(rigid.velocity()),
                       settings_.remedies.map_spin ? map.direction(rigid.spin()) : rigid.spin());
    rigid.forget_contacts();
    mover.capped = true;
    crossings.push_back({mover.body.root, map});
}

/// How much of a step a body's boxes can take before one is well into something fixed, where the next step
/// finds a contact. Without this a board would jump over the rim of an opening that its centre can pass.
float Dynamics::free_share(const Mover& mover, vec3 step) {
    const Body& body = mover.body;
    if (std::ranges::all_of(body.pieces, &Body::Piece::round)) return 1;
    Surroundings& nearby = scratch_.surroundings;
    space_.gather(mover.start * body.box_about_center(), glm::length(step),
                  {.fixed_only = true, .through_gates = body.passes_gates}, nearby);
    float share = 1;
    for (const Body::Piece& piece : body.pieces) {
        if (piece.round) continue;
        // Smaller by more than it is sunk, so that the seams of what it slides on do not stop it.
        const Obb core{mover.start * piece.box.pose,
                       glm::max(piece.box.half_size - 0.005F - mover.contacts.depth(), 0.0F)};
        Aabb swept = core.bounds();
        swept.add({swept.min + step, swept.max + step});
        for (const Triangle& triangle : nearby.triangles) {
            if (swept.overlaps(triangle.bounds()))
                share = std::min(share, first_touch(core, step, triangle).value_or(1));
        }
    }
    return share;
}

/// Goes over the path of the centre again. It is what crosses gates, and it never crosses a triangle,
/// so no body can leave a closed room, however fast it is or however hard it is pressed.
void Dynamics::end_substep(Mover& mover, std::vector<Crossing>& crossings) {
    const RigidBody& rigid = mover.rigid;
    const Body& body = mover.body;
    if (rigid.bullet().getActivationState() == ISLAND_SLEEPING) return;
    if (has_blown_up(rigid, mover.start.position)) {
        rigid.set_frame(mover.start);
        rigid.set_velocity(vec3(0), vec3(0));
        rigid.forget_contacts();
        // Bullet stops simulating a body whose box is not finite.
        rigid.bullet().forceActivationState(ACTIVE_TAG);
        return;
    }
    const vec3 start = mover.start.position;
    vec3 step = from_bullet(rigid.bullet().getCenterOfMassPosition()) - start;
    const bool fast = glm::length(step) > body.core_radius / 2;
    if (const float share = fast ? free_share(mover, step) : 1; share < 1) {
        step *= share;
        rigid.set_frame({start + step, rigid.frame().rotation});
    }
    const bool pressed = mover.contacts.depth() > body.core_radius / 2;
    const auto gates = body.passes_gates ? space_.gates() : std::span<const Gate>();
    const auto first = first_crossing(gates, start, start + step);
    const bool was_blocked = std::exchange(mover.blocked, false);

    if (first && !settings_.remedies.swept_crossing) {
        const Gate& gate = gates[first->gate];
        if (gate.entry.plane().distance(start + step) > -trigger_depth) cross(mover, gate.map, crossings);
    } else if (fast || pressed || first) {
        // Loose things are where the tick began, which is near enough only for the slow ones.
        const float slow_speed = glm::length(rigid.velocity()) / 4;
        const auto in_the_way = [&body, slow_speed](const Object& other) {
            if (body.pieces.empty() || other.body == body.root) return false;
            return !other.body || glm::length(other.velocity) < slow_speed;
        };
        const Filter filter{.fixed_only = glm::length(step) < std::max(body.core_radius, 0.02F),
                            .through_gates = body.passes_gates,
                            .accept = in_the_way};
        const Trace path =
            space_.sweep(Capsule::sphere(start, fast ? body.core_radius : 0.001F), step, filter);
        for (std::size_t i = 1; i < path.segments.size(); ++i) {
            cross(mover, pose_between(path.segments[i - 1].map, path.segments[i].map), crossings);
        }
        if (path.hit || path.gates() > 0) rigid.set_frame({path.end(), rigid.frame().rotation});
        // The contacts have had one step to stop it. Where they push another way, it would hang here.
        mover.blocked = path.hit && !graph_[path.hit->object].body;
        if (mover.blocked && was_blocked) {
            const vec3 normal = path.hit->normal;
            rigid.set_velocity(rigid.velocity() - normal * std::min(0.0F, glm::dot(rigid.velocity(), normal)),
                               rigid.spin());
        }
    }

    const float speed = glm::length(rigid.velocity());
    const float cap = mover.capped ? settings_.max_gate_speed : fastest_speed;
    if (speed > cap) rigid.set_velocity(rigid.velocity() * (cap / speed), rigid.spin());
    if (const float rate = glm::length(rigid.spin()); rate > fastest_spin)
        rigid.set_velocity(rigid.velocity(), rigid.spin() * (fastest_spin / rate));
}

/// A command may have put a body more than halfway through a gate.
void Dynamics::finish_placing(Mover& mover, std::vector<Crossing>& crossings) const {
    for (const Gate& gate : space_.gates()) {
        if (!mover.body.is_in(gate) || gate.entry.plane().distance(mover.body.frame.position) >= 0) continue;
        cross(mover, gate.map, crossings);
        break;
    }
    mover.body.just_placed = false;
}

void Dynamics::step(std::vector<Crossing>& crossings) {
    if (std::exchange(gravity_, settings_.gravity) != settings_.gravity) wake_all();
    world_.getSolverInfo().m_numIterations = settings_.solver_iterations;
    for (auto& [id, rigid] : characters_) {
        rigid.set_entered({});
        if (graph_[id].flags.passes_portals) note_entered_gates(rigid, *graph_[id].box(), 0);
        rigid.update_clones(settings_.remedies.clones);
    }
    for (auto& [id, mover] : movers_) {
        if (mover.body.just_placed) finish_placing(mover, crossings);
    }

    const float dt = tick_seconds / static_cast<float>(settings_.substeps);
    for (int substep = 0; substep < settings_.substeps && !movers_.empty(); ++substep) {
        for (auto& [id, mover] : movers_) begin_substep(mover, dt);
        world_.stepSimulation(dt, 0);
        for (auto& [id, mover] : movers_) end_substep(mover, crossings);
    }
    for (auto& [id, mover] : movers_) mover.body.frame = mover.rigid.frame();
}

}  // namespace diorama
