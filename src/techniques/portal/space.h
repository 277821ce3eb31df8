// Space with portals in it: raycasts, shape casts and triangle queries that pass through them.
//
// A `Space` stores only the portals, and gets all geometry from `Colliders`. Conventions are those of gate.h.
//
//     Space space(remedies);
//     space.link(space.add_portal(blue), space.add_portal(orange), level);
//     const Trace trace = space.raycast(level, ray, 100);
#pragma once

#include <functional>
#include <variant>

#include "techniques/geometry/colliders.h"
#include "techniques/geometry/detail/small_vector.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// The fixes that make a portal seamless. Switch one off to see the artefact that it prevents.
struct GateRemedies {
    /// A body that is partway through a gate also appears, and collides, at the exit.
    bool clones = true;
    /// A body and its clone are clipped at the portal's plane when drawn.
    bool slicing = true;
    /// The view through a portal is clipped at the exit's plane.
    bool exit_clip = true;
    /// Crossing a gate also rotates a body's angular velocity.
    bool map_spin = true;
    /// Only the opening is cut out of the wall for collision. If false, the whole wall is ignored near a
    /// portal.
    bool cut_opening = true;
    /// Crossings are tested along a body's path, so that fast bodies cannot skip a portal.
    bool swept_crossing = true;
};

struct QueryOptions {
    bool fixed_only = false;
    bool through_gates = true;
    /// Set if the shape bounds a compound body with a piece in an opening. The shape then never counts as
    /// beside the rim.
    bool in_opening = false;
    /// Optional collision filter. It must not start another query.
    std::function<bool(const Collider&)> accept;
    std::optional<GatePass> pass;  ///< For a body's own shape. If unset, every gate is open.
};

struct Hit {
    vec3 point{0};
    vec3 normal{0};  ///< Faces the ray or shape.
    ObjectId object;
};

/// One straight piece of a path, between gates.
struct Segment {
    vec3 from{0};
    vec3 to{0};
    SpaceMap map;        ///< From the frame that the path began in to this piece's.
    PortalId through{};  ///< The entry portal that led to this segment.
};

/// The path of a ray, or of a swept shape's centre. With no gate on the way it is one segment.
struct Trace {
    SmallVector<Segment, 4> segments;  ///< Never empty.
    std::optional<Hit> hit;            ///< In the last segment's frame.
    float distance = 0;                ///< The total length of the segments, at the scale of the first.

    vec3 end() const { return segments.back().to; }
    const SpaceMap& map() const { return segments.back().map; }
    int gates() const { return static_cast<int>(segments.size()) - 1; }
};

/// The triangles near a shape, as that shape collides with them. If the shape is in a gate, the wall is cut
/// open and the geometry beyond the exit is transformed to lie behind it. Code that uses these triangles
/// (such as techniques/geometry/sweep.h) therefore needs no knowledge of gates.
struct Surroundings {
    std::vector<Triangle> triangles;
    std::vector<ObjectId> objects;  ///< The owner of each triangle.
    /// For each triangle, the index in `frames` of the map back to its real position.
    std::vector<std::uint8_t> frame_of;
    std::vector<SpaceMap> frames;  ///< The first is the identity.
};

/// A shape, and how far it may move in any direction.
struct ShapeQuery {
    std::variant<Obb, Capsule> shape;
    float reach = 0;
    /// If set, narrows the query to one sweep of a step that starts at `shape`.
    std::optional<Reach> wanted;
};

class Space {
public:
    /// `remedies` must outlive the space, and may change at any time.
    explicit Space(const GateRemedies& remedies) : remedies_(remedies) {}

    /// Adds a portal, which stays closed until it is linked. Hits on its rim are attributed to the wall
    /// behind it. A free-standing portal needs its own collider for that, `frame`, which may have no
    /// triangles.
    PortalId add_portal(const Opening& opening, ObjectId frame = {});
    /// Moves a portal continuously. Code that moves a body must check whether the portal has passed over it.
    void move_portal(PortalId id, const Opening& opening);
    /// Removes a portal, and closes the one that it was linked to.
    void remove_portal(PortalId id);
    /// Links two closed portals with a gate in each direction. Finds the wall behind each in `colliders`.
    void link(PortalId first, PortalId second, const Colliders& colliders);
    /// Null if the portal has been removed.
    const Opening* portal(PortalId id) const;
    std::span<const Gate> gates() const { return gates_; }
    /// The gate whose entry is this portal, or null if the portal is closed.
    const Gate* gate(PortalId entry) const;

    /// Casts a ray through gates, up to the first hit or `max_distance`.
    Trace raycast(const Colliders& colliders, const Ray& ray, float max_distance,
                  const QueryOptions& options = {}) const;
    /// Sweeps a capsule or sphere. The shape crosses a gate when its centre does.
    Trace shape_cast(const Colliders& colliders, const Capsule& shape, vec3 displacement,
                     const QueryOptions& options = {}) const;
    /// Replaces `out` with every triangle that the shape could touch.
    void find_triangles(const Colliders& colliders, const ShapeQuery& probe, const QueryOptions& options,
                        Surroundings& out) const;

private:
    struct Query;
    struct Portal {
        PortalId id;
        Opening opening;
        ObjectId frame;
    };
    struct Carrier {
        ObjectId wall;  ///< The object that a gate's entry is on.
        ObjectId frame;
    };

public:
    /// A copy of all portals and gates, for rewinding.
    struct Snapshot {
        std::vector<Portal> portals;
        PortalId last_id{};
        std::vector<Gate> gates;
        std::vector<Carrier> carriers;
    };
    Snapshot snapshot() const;
    void restore(const Snapshot& snapshot);

private:
    const GateRemedies& remedies_;
    std::vector<Portal> portals_;
    PortalId last_id_{};
    std::vector<Gate> gates_;
    std::vector<Carrier> carriers_;  ///< One for each gate.

    // Kept between queries so that they seldom allocate.
    mutable std::vector<Collider> found_;
    mutable std::vector<Triangle> pieces_;
    mutable Surroundings swept_;
};

}  // namespace diorama
