// What the character carries.
#pragma once

#include "modes/hero/hero.h"
#include "techniques/portal/carry.h"

namespace diorama {

struct HandsState {
    ObjectId held;
    vec3 half_size{0};         ///< Of a box about its centre, in its own axes, for a character of scale 1.
    float relative_scale = 1;  ///< Its scale over the character's, while no gate is between them.
    quat grip = no_rotation;   ///< Its rotation, from the heading.
    SpaceMap map;              ///< From the character's frame to the body's.
    int caught_ticks = 0;
    int body_teleports = 0;  ///< As last seen.
    int gates_behind = 0;    ///< How many more the character has crossed than the body.
    Opening last_exit;       ///< That the character came out of.
    int escort_ticks = 0;    ///< Left, after the character's last crossing, in which the body is not let go.
    /// Dropped bodies that still overlap the character. Solid to it, they would be squeezed into a wall.
    std::vector<ObjectId> leaving;
};

class Hands {
public:
    Hands(Stage& stage, Hero& hero, const CarrySettings& settings, HandsState& state)
        : stage_(stage), hero_(hero), settings_(settings), state_(state) {}

    /// Null while they are empty.
    const Object* held() const { return stage_.world.find(state_.held); }

    /// Takes the body that the object is part of. One that is out of reach is put into the hands at once.
    Status take(const Object& object);
    /// Adds a loose object to the world, in the hands.
    Result<ObjectId> take_new(ObjectSpec spec);
    void let_go();
    /// Lets go, and leaves no trace on any body.
    void empty();
    /// Gives the held body the speed of a throw. Call `let_go` next.
    void fling(float speed);

    /// Before the physics: pulls the body toward the hands, and drops it if it stays stuck. A body that was
    /// left behind as the character crossed a gate is brought through.
    void pull();
    /// Lets go of what has been removed or made fixed.
    void follow_changes();

private:
    /// The gates that the held body can pass.
    std::span<const Gate> gates() const;
    /// Where a body of this size is held, in the character's frame: short of any wall.
    vec3 hold_point(const Obb& box) const;
    /// In the character's frame.
    vec3 half_size() const { return state_.half_size * hero_.scale(); }
    quat heading() const { return yaw_pitch_roll(yaw_of(hero_.gaze().direction)); }
    /// Gives the gates between the character and the place.
    Passage put_in_hands(const Object& body);
    /// Counts this tick's crossings, and updates the map. False if no short way leads to the body.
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
