// A body, or a character, as the stepper holds it.
#pragma once

#include "physics/body.h"
#include "physics/detail/continuous/time_of_impact.h"
#include "techniques/geometry/detail/small_vector.h"
#include "techniques/portal/space.h"

namespace diorama {

/// A summary of a body's contacts with fixed geometry, from the last update.
struct Clearance {
    float depth = 0;  ///< Of the deepest overlap.
    bool touching = false;
    bool in_opening = false;
    float free_reach = 0;  ///< Nothing is within this distance of its box.
};

/// All that one substep hands on to the next. A snapshot copies it, so whatever is to last belongs here.
struct BodyState {
    Pose frame;
    vec3 velocity{0};
    vec3 spin{0};
    float lag = 0;  ///< The seconds of the last substep that an impact cut off. The next makes up for them.
    float seconds_at_rest = 0;
    Clearance clearance;
    /// Names it in the contact cache. It gets a new one when it jumps, since its contacts are then stale.
    std::uint32_t serial = 0;
    std::uint32_t first_cached = 0;  ///< Its part of the contact cache.
    std::uint32_t cached_count = 0;
    bool asleep = false;
    bool carried = false;  ///< It does not collide with characters, and does not bounce.
    bool capped = false;   ///< It has passed a gate, which limits its speed.
    bool blocked = false;  ///< Something fixed stopped its centre in the last substep.
};

struct PlacedPiece {
    Body::Piece local;  ///< In the body's frame.
    Convex shape;       ///< In the world.
    Aabb bounds;        ///< Wider by `touching_gap`.

    void place(const Pose& frame);
};

/// Beyond its `BodyState` it holds only what follows from that and the `Body`, or is made anew in each
/// substep. It copies what every substep needs of the `Body`, so that thousands are stepped in one sweep of
/// memory.
class RigidBody : public BodyState {
public:
    /// Immovable if the body has no mass, as a character's has not.
    RigidBody(ObjectId its_id, Body& its_body, std::uint32_t its_serial);

    /// Copies from the `Body` what its owner may change between steps.
    void read_body();
    /// Also its shape, as after a gate has scaled it.
    void reshape();

    bool is_character() const { return mass == 0; }
    /// Whether there is anything that it might not collide with.
    bool is_selective() const { return has_filter || is_character(); }
    bool collides_with(const RigidBody& other) const;
    void wake();
    /// About the world's axes.
    mat3 inverse_inertia() const;

    /// Of a sphere about its centre that holds its pieces.
    float outer_radius() const { return outer_radius_; }
    float swing_radius() const { return swing_radius_; }
    /// Of the sphere that holds the body's `local_box`.
    float local_radius() const { return local_radius_; }
    float core_radius() const { return core_radius_; }
    bool is_ball() const { return is_ball_; }
    /// The body's `box_about_center`, in the world.
    Obb box() const { return (frame * Convex{box_}).box; }
    /// Brings `pieces` and `bounds` up to its frame.
    void place_pieces();
    std::span<const PlacedPiece> pieces() const { return pieces_; }
    const Aabb& bounds() const { return bounds_; }

    /// False, quickly, if it has nothing to do with any of the gates within this time.
    bool is_near_any(std::span<const Gate> gates, float seconds) const;
    /// Whether it gets within `margin` of an opening's front in a step from this frame.
    bool reaches(const Opening& opening, const SpaceMap& from, vec3 step, float margin) const;
    /// Notes which of the gates it is in, or about to enter within this time. Their maps are as they were
    /// `lag` ago, since that is the moment that the body is at.
    void find_entered(std::span<const Gate> gates, float seconds, float margin);
    std::span<const Gate> entered() const { return entered_; }
    bool has_piece_in_opening() const;

    ObjectId id;
    Body* body;

    // As in the body. A step works on this `pass`, and hands it back with the frame.
    float mass = 0;
    vec3 inertia{0};
    GatePass pass;
    bool passes_gates = true;
    bool has_filter = false;

    // Of the present substep.
    int index = -1;  ///< Among all: the bodies by id, and then the characters.
    vec3 gravity{0};
    std::pair<vec3, vec3> depenetration{vec3(0), vec3(0)};  ///< The solver's move and turn out of overlap.
    Motion motion;
    vec3 came_from{0};  ///< Its centre as the substep began, or as it last left a gate.

private:
    Obb box_;
    float box_radius_ = 0;
    float local_radius_ = 0;
    float core_radius_ = 0;
    float outer_radius_ = 0;
    float swing_radius_ = 0;
    bool is_ball_ = false;
    std::optional<Pose> placed_at_;
    Aabb bounds_;
    SmallVector<PlacedPiece, 1> pieces_;
    std::vector<Gate> entered_;
};

}  // namespace diorama
