// Lets the character pick up, carry and throw rigid bodies, also through portals.
#pragma once

#include "modes/hero/hero.h"
#include "techniques/portal/carry.h"

namespace diorama {

struct HandsState {
    ObjectId held;
    vec3 half_size{0};  ///< Half extents of the body's local box about its centre, at character scale 1.
    float relative_scale = 1;  ///< Body scale divided by character scale, with no gate between them.
    quat grip = no_rotation;   ///< The body's rotation relative to the character's heading.
    SpaceMap map;              ///< From the character's frame to the body's.
    int caught_ticks = 0;
    int body_teleports = 0;  ///< The body's teleport count when it was last checked.
    int gates_behind = 0;    ///< Gates crossed by the character, minus those crossed by the body.
    Opening last_exit;       ///< The portal that the character last came out of.
    int escort_ticks = 0;    ///< Remaining grace ticks after the character crosses. The body is not dropped.
    /// Dropped bodies that still overlap the character. They do not collide with it yet, since that could
    /// squeeze them into a wall.
    std::vector<ObjectId> leaving;
};

class Hands {
public:
    Hands(Stage& stage, Hero& hero, const CarrySettings& settings, HandsState& state)
        : stage_(stage), hero_(hero), settings_(settings), state_(state) {}

    /// The held body, or null.
    const Object* held() const { return stage_.world.find(state_.held); }

    /// Picks up the body that the object belongs to. A body that is out of reach is moved straight to the
    /// hands.
    Status take(const Object& object);
    /// Adds a loose object to the world and picks it up.
    Result<ObjectId> take_new(ObjectSpec spec);
    void let_go();
    /// Drops the held body, and immediately restores collisions for all dropped bodies.
    void empty();
    /// Gives the held body the speed of a throw. Call `let_go` next.
    void fling(float speed);

    /// Before the physics: pulls the body toward the hands, and drops it if it stays stuck. A body that was
    /// left behind as the character crossed a gate is brought through.
    void pull();
    /// Drops the held body if it has been removed or made fixed.
    void follow_changes();

private:
    /// The gates that the held body can pass.
    std::span<const Gate> gates() const;
    /// Where to hold a body of this size, in the character's space. The point stops short of any wall.
    vec3 hold_point(const Obb& box) const;
    /// The held body's half extents, in the character's space.
    vec3 half_size() const { return state_.half_size * hero_.scale(); }
    quat heading() const { return yaw_pitch_roll(yaw_of(hero_.gaze().direction)); }
    /// Moves the body to the hands, and returns the gates between the character and that position.
    Passage put_in_hands(const Object& body);
    /// Counts this tick's crossings and updates the map. Returns false if there is no short route to the
    /// body.
    bool follow_gates(const Object& body);
    bool may_escort() const;
    bool is_stuck(const Object& body, const Obb& target) const;
    void bring_through(const Object& body);
    void finish_leaving(bool at_once);

    Stage& stage_;
    Hero& hero_;
    const CarrySettings& settings_;
    HandsState& state_;
};

}  // namespace diorama
