// What Bullet's own step would do to a game's bodies besides contacts: forces, damping and joints.
#include <algorithm>

#include "physics/bullet_math.h"
#include "physics/detail/bullet/mirror.h"

namespace diorama {
namespace {

/// Multiplies the limits that are impulses for a whole step, and not forces.
void scale_impulse_limits(btTypedConstraint& joint, float factor) {
    if (joint.getConstraintType() == HINGE_CONSTRAINT_TYPE) {
        auto& hinge = static_cast<btHingeConstraint&>(joint);
        hinge.setMaxMotorImpulse(hinge.getMaxMotorImpulse() * factor);
    } else if (joint.getConstraintType() == POINT2POINT_CONSTRAINT_TYPE) {
        static_cast<btPoint2PointConstraint&>(joint).m_setting.m_impulseClamp *= factor;
    } else if (joint.getConstraintType() == CONETWIST_CONSTRAINT_TYPE) {
        auto& cone = static_cast<btConeTwistConstraint&>(joint);
        const float most = cone.getMaxMotorImpulse() * factor;
        cone.isMaxMotorImpulseNormalized() ? cone.setMaxMotorImpulseNormalized(most)
                                           : cone.setMaxMotorImpulse(most);
    }
}

}  // namespace

void Mirror::apply_forces(float dt) {
    const vec3 usual_gravity = -world_up * settings.gravity;
    for (const Mirrored& each : objects_) {
        if (!each.is_loose() || dynamics.is_asleep(each.id)) continue;
        const btRigidBody& rigid = each.rigid();
        const auto [velocity, spin] = dynamics.velocity_and_spin(each.id);
        const vec3 free = from_bullet(rigid.getLinearFactor());
        const vec3 pull =
            from_bullet(rigid.getGravity()) * free - usual_gravity + each.force / each.body.mass;
        const Pose frame = dynamics.frame(each.id);
        const vec3 turn = frame.direction(frame.local_direction(each.torque) / each.body.inertia);
        const auto lost = [dt](float damping) { return 1 - std::pow(1 - damping, dt); };
        dynamics.add_velocity(each.id, pull * dt - velocity * lost(rigid.getLinearDamping()),
                              turn * dt - spin * lost(rigid.getAngularDamping()));
    }
}

/// A joint's limits are for one step of the game's, which its substeps share.
void Mirror::run_joint_solver(float dt) {
    const auto substeps = static_cast<float>(settings.substeps);
    joint_feedback_.resize(joints_.size());
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        scale_impulse_limits(*joints_[i], 1 / substeps);
        if (!joints_[i]->getJointFeedback()) joints_[i]->setJointFeedback(&joint_feedback_[i]);
    }
    btContactSolverInfo info = world.getSolverInfo();
    info.m_timeStep = dt;
    world.getConstraintSolver()->solveGroup(solved_.data(), static_cast<int>(solved_.size()), nullptr, 0,
                                            joints_.data(), static_cast<int>(joints_.size()), info, nullptr,
                                            world.getDispatcher());
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        btTypedConstraint& joint = *joints_[i];
        const btJointFeedback& borne = *joint.getJointFeedback();
        joint_loads_[i] +=
            std::max(borne.m_appliedForceBodyA.length(), borne.m_appliedForceBodyB.length()) * dt;
        if (joint_loads_[i] >= joint.getBreakingImpulseThreshold()) joint.setEnabled(false);
        if (&borne == &joint_feedback_[i]) joint.setJointFeedback(nullptr);
        scale_impulse_limits(joint, substeps);
    }
}

/// The game's own solver does these, just before the contacts are solved.
void Mirror::solve_joints(float dt) {
    // The contact solver adds gravity, which the joints have to hold too.
    const vec3 fall = -world_up * (settings.gravity * dt);
    const auto origin_velocity = [&](const Mirrored& each) {
        const auto [velocity, spin] = dynamics.velocity_and_spin(each.id);
        return velocity + fall - glm::cross(spin, dynamics.frame(each.id).direction(each.center));
    };
    for (btTypedConstraint* joint : joints_) {
        const std::array ends{find(joint->getRigidBodyA()), find(joint->getRigidBodyB())};
        const auto stirs = [&](const Mirrored* end) {
            return end && (end->is_platform() || (end->is_loose() && !dynamics.is_asleep(end->id)));
        };
        for (const Mirrored* end : ends) {
            if (end && end->is_loose() && dynamics.is_asleep(end->id) && std::ranges::any_of(ends, stirs))
                dynamics.wake(end->id);
        }
    }
    solved_.clear();
    SmallVector<int, 64> flags;
    for (const Mirrored& each : objects_) {
        if (!each.makeup.jointed) continue;
        btRigidBody& rigid = each.rigid();
        rigid.setCenterOfMassTransform(to_bullet(dynamics.frame(each.id) * Pose{-each.center}));
        rigid.setLinearVelocity(to_bullet(origin_velocity(each)));
        rigid.setAngularVelocity(to_bullet(dynamics.velocity_and_spin(each.id).second));
        rigid.clearForces();
        // The gyroscopic force is part of the bodies' turning here.
        flags.push_back(rigid.getFlags());
        rigid.setFlags(rigid.getFlags() & BT_DISABLE_WORLD_GRAVITY);
        solved_.push_back(&rigid);
    }
    run_joint_solver(dt);
    for (std::size_t i = 0; i < solved_.size(); ++i) {
        const Mirrored& each = *find(*solved_[i]);
        btRigidBody& rigid = each.rigid();
        rigid.setFlags(flags[i]);
        if (dynamics.is_asleep(each.id)) continue;
        const vec3 more_spin =
            from_bullet(rigid.getAngularVelocity()) - dynamics.velocity_and_spin(each.id).second;
        const vec3 more = from_bullet(rigid.getLinearVelocity()) - origin_velocity(each);
        dynamics.add_velocity(
            each.id, more + glm::cross(more_spin, dynamics.frame(each.id).direction(each.center)), more_spin);
    }
}

}  // namespace diorama
