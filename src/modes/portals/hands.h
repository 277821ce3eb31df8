// What the character carries.
#pragma once

#include "modes/hero/hero.h"
#include "techniques/portal/carry.h"

namespace diorama {

class Hands {
public:
    Hands(Stage& stage, Hero& hero, const CarrySettings& settings)
        : stage_(stage), hero_(hero), settings_(settings) {}

    /// Null while they are empty.
    const Object* held() const { return stage_.world.find(held_); }

    /// Takes the body that the object is part of. One that is out of reach is put into the hands at once.
    Status take(const Object& object);
    /// Adds a loose object to the world, in the hands.
    Result<ObjectId> take_new(ObjectSpec spec);
    void let_go();
    /// Lets go, and leaves no trace on any body.
    void empty();
    /// Gives what is held the speed of a throw; `let_go` is still to come. Something must be held.
    void fling(float speed);

    /// Before the physics: pulls the body toward the hands, or lets go of it if it stays caught. What a gate
    /// has just parted from the character is brought through after it.
    void pull();
    /// Lets go of what has been removed or made fixed.
    void follow_changes();
    void hash(Hasher& hasher) const { hasher.add(grip_, map_, caught_ticks_); }

private:
    /// Those that what is held can pass.
    std::span<const Gate> gates() const;
    /// Where a body of this size is held, in the character's frame: short of any wall.
    vec3 hold_point(const Obb& box) const;
    quat heading() const { return yaw_pitch_roll(yaw_of(hero_.gaze().direction)); }
    /// Gives the gates between the character and the place.
    Passage put_in_hands(const Object& body);
    /// Counts this tick's crossings, and updates `map_`. False if no short way leads to the body.
    bool follow_gates(const Object& body);
    bool is_stuck(const Object& body, const Obb& target) const;
    void bring_through(const Object& body);
    void finish_leaving(bool at_once);

    Stage& stage_;
    Hero& hero_;
    const CarrySettings& settings_;
    ObjectId held_;
    vec3 half_size_{0};        ///< Of a box about its centre, in its own axes.
    quat grip_ = no_rotation;  ///< Its rotation, from the heading.
    Pose map_;                 ///< From the character's frame to the body's.
    int caught_ticks_ = 0;
    int body_teleports_ = 0;  ///< As last seen.
    int gates_behind_ = 0;    ///< How many more the character has crossed than the body.
    int escort_ticks_ = 0;    ///< Left, after the character's last crossing, in which the body is not let go.
    /// Let go while they overlap the character, who would squeeze them into a wall if they were solid to it.
    std::vector<ObjectId> leaving_;
};

}  // namespace diorama
