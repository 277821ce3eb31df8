// Space with portals in it: raycasts, shape casts and triangle queries that pass through them.
//
// It holds the portals, and asks `Colliders` for all else. Conventions are those of gate.h.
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

/// What makes a gate a doorway. Each can be switched off, to show the fault that it cures.
struct GateRemedies {
    bool clones = true;
    bool slicing = true;
    bool exit_clip = true;
    bool map_spin = true;
    bool cut_opening = true;
    bool swept_crossing = true;
};

struct QueryOptions {
    bool fixed_only = false;
    bool through_gates = true;
    /// The shape bounds a compound body that has a piece in an opening, so it never counts as beside the rim.
    bool in_opening = false;
    std::function<bool(const Collider&)> accept;  ///< Unset accepts all. It must not start another query.
    std::optional<GatePass> pass;                 ///< For a body's own shape. Unset: every gate is open.
};

struct Hit {
    vec3 point{0};
    vec3 normal{0};  ///< Faces what hit it.
    ObjectId object;
};

/// One straight piece of a path, between gates.
struct Segment {
    vec3 from{0};
    vec3 to{0};
    SpaceMap map;        ///< From the frame that the path began in to this piece's.
    PortalId through{};  ///< The entry that led to it.
};

/// The path of a ray, or of a swept shape's centre. With no gate on the way it is one segment.
struct Trace {
    SmallVector<Segment, 4> segments;  ///< Never empty.
    std::optional<Hit> hit;            ///< In the last segment's frame.
    float distance = 0;                ///< Along all the segments, at the scale of the first.

    vec3 end() const { return segments.back().to; }
    const SpaceMap& map() const { return segments.back().map; }
    int gates() const { return static_cast<int>(segments.size()) - 1; }
};

/// The triangles near a shape, as that shape meets them. Where it is in a gate, the wall is cut open
/// and what lies beyond the exit is brought round behind it, so the techniques that work on these
/// (see techniques/geometry/sweep.h) need to know nothing of gates.
struct Surroundings {
    std::vector<Triangle> triangles;
    std::vector<ObjectId> objects;  ///< The owner of each triangle.
    /// For each triangle: which of `frames` takes it back to where its owner really is.
    std::vector<std::uint8_t> frame_of;
    std::vector<SpaceMap> frames;  ///< The first is the identity.
};

/// A shape, and how far it may move in any direction.
struct ShapeQuery {
    std::variant<Obb, Capsule> shape;
    float reach = 0;
    std::optional<Reach> wanted;  ///< Asks only for one test among those of a step that begins at `shape`.
};

class Space {
public:
    /// `remedies` must outlive it, and may change at any time.
    explicit Space(const GateRemedies& remedies) : remedies_(remedies) {}

    /// The portal is shut until it is linked. Its rim belongs to the wall behind it. One that may stand free
    /// needs a collider of its own for that, `frame`, which need have no triangles.
    PortalId add_portal(const Opening& opening, ObjectId frame = {});
    /// For smooth motion. Whoever moves a body has to see whether the portal has passed over it.
    void move_portal(PortalId id, const Opening& opening);
    /// Also shuts the one that it is linked to.
    void remove_portal(PortalId id);
    /// Opens a gate each way between two that are shut. `colliders` is used to find the wall behind each.
    void link(PortalId first, PortalId second, const Colliders& colliders);
    /// Null once it is removed.
    const Opening* portal(PortalId id) const;
    std::span<const Gate> gates() const { return gates_; }
    /// The gate that is entered there. Null while the portal is shut.
    const Gate* gate(PortalId entry) const;

    Trace raycast(const Colliders& colliders, const Ray& ray, float max_distance,
                  const QueryOptions& options = {}) const;
    /// A capsule, or a sphere, crosses a gate when its centre does.
    Trace shape_cast(const Colliders& colliders, const Capsule& shape, vec3 displacement,
                     const QueryOptions& options = {}) const;
    /// Replaces `out` with all that the shape could touch.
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
        ObjectId wall;  ///< What a gate's entry is on.
        ObjectId frame;
    };

public:
    /// Its portals and gates as a value, for rewinding.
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
