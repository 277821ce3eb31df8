// The stepper's internal record of a body or a character.
#pragma once

#include "physics/body.h"
#include "physics/detail/continuous/time_of_impact.h"
#include "techniques/geometry/detail/small_vector.h"
#include "techniques/portal/space.h"

namespace diorama {

/// A summary of a body's contacts with fixed geometry, from the last update.
struct Clearance {
    float depth = 0;  ///< The depth of the deepest overlap.
    bool touching = false;
    bool in_opening = false;
    float free_reach = 0;  ///< No fixed geometry is within this distance of the body's box.
};

/// The state that persists between substeps. Snapshots copy this struct, so all lasting state belongs here.
struct BodyState {
    Pose frame;
    vec3 velocity{0};
    vec3 spin{0};
    float lag = 0;  ///< Seconds of the last substep lost to an impact. The next substep makes them up.
    float seconds_at_rest = 0;
    Clearance clearance;
    /// The body's id in the contact cache. It changes on a teleport, which makes the old contacts stale.
    std::uint32_t serial = 0;
    std::uint32_t first_cached = 0;  ///< The start of the body's range in the contact cache.
    std::uint32_t cached_count = 0;
    bool asleep = false;
    bool carried = false;  ///< A carried body does not collide with characters, and does not bounce.
    bool capped = false;   ///< The body has crossed a gate, so `max_gate_speed` applies.
    bool blocked = false;  ///< Fixed geometry stopped the body's centre in the last substep.
};

struct PlacedPiece {
    Body::Piece local;  ///< In the body's frame.
    Convex shape;       ///< In world space.
    Aabb bounds;        ///< Expanded by `touching_gap`.

    void place(const Pose& frame);
};

/// Everything outside `BodyState` is derived from that state and the `Body`, or rebuilt in each substep. The
/// hot fields of the `Body` are copied here, so that thousands of bodies are stepped in one pass over memory.
class RigidBody : public BodyState {
public:
    /// A body without mass, such as a character, is immovable.
    RigidBody(ObjectId its_id, Body& its_body, std::uint32_t its_serial);

    /// Copies the fields that the `Body`'s owner may change between steps.
    void read_body();
    /// Rereads the shape as well, for example after a gate has scaled the body.
    void reshape();

    bool is_character() const { return mass == 0; }
    /// Whether the body filters any collisions.
    bool is_selective() const { return has_filter || is_character(); }
    bool collides_with(const RigidBody& other) const;
    void wake();
    /// In world space.
    mat3 inverse_inertia() const;

    /// The radius of the sphere about the centre of mass that encloses the pieces.
    float outer_radius() const { return outer_radius_; }
    float swing_radius() const { return swing_radius_; }
    /// The radius of the sphere that encloses the body's `local_box`.
    float local_radius() const { return local_radius_; }
    float core_radius() const { return core_radius_; }
    bool is_ball() const { return is_ball_; }
    /// The body's `box_about_center`, in world space.
    Obb box() const { return (frame * Convex{box_}).box; }
    /// Updates `pieces` and `bounds` to the current frame.
    void place_pieces();
    std::span<const PlacedPiece> pieces() const { return pieces_; }
    const Aabb& bounds() const { return bounds_; }

    /// A quick rejection test: false if the body cannot reach any gate within `seconds`.
    bool is_near_any(std::span<const Gate> gates, float seconds) const;
    /// Whether the body gets within `margin` of an opening's front if it moves by `step` from `from`.
    bool reaches(const Opening& opening, const SpaceMap& from, vec3 step, float margin) const;
    /// Records the gates that the body is in, or will enter within `seconds`. Their maps are taken from `lag`
    /// seconds ago, because the body is that far behind in time.
    void find_entered(std::span<const Gate> gates, float seconds, float margin);
    std::span<const Gate> entered() const { return entered_; }
    bool has_piece_in_opening() const;

    ObjectId id;
    Body* body;

    // Copied from the `Body`. A step updates this `pass`, and writes it back with the frame.
    float mass = 0;
    vec3 inertia{0};
    GatePass pass;
    bool passes_gates = true;
    bool has_filter = false;

    // Valid for the current substep.
    int index = -1;  ///< Position in the stepper's list: bodies by id, then characters.
    vec3 gravity{0};
    /// The solver's position and rotation correction.
    std::pair<vec3, vec3> depenetration{vec3(0), vec3(0)};
    Motion motion;
    vec3 came_from{0};  ///< The centre at the start of the substep, or where it last left a gate.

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
