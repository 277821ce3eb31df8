// The broad phase: finds objects by position, and fetches their triangles. It knows nothing of portals.
#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "world/object.h"

namespace diorama {

class SolidIndex {
public:
    /// Adds an object, or updates it after it has moved or changed between loose and fixed. Groups and
    /// characters are skipped.
    void update(const Object& object);
    void remove(const Object& object);

    // The results are sorted by id, and are valid until the next search.

    std::span<const Object* const> find(const Aabb& box, bool fixed_only) const;
    std::span<const Object* const> find_along(vec3 from, vec3 to, bool fixed_only) const;

    // These functions append to `out`.

    void triangles_in(const Object& object, const Aabb& box, std::vector<Triangle>& out) const;
    void triangles_in(const Object& object, const Reach& reach, std::vector<Triangle>& out) const;
    void triangles_along(const Object& object, vec3 from, vec3 to, std::vector<Triangle>& out) const;

private:
    struct Leaf {
        btDbvtNode* node = nullptr;
        bool loose = false;
    };

    btDbvt& tree_of(const Leaf& leaf) { return leaf.loose ? loose_ : fixed_; }
    template <typename Meets>
    std::span<const Object* const> collect(const Meets& meets, bool fixed_only) const;

    // Two trees, because every body searches the fixed objects in every substep.
    btDbvt fixed_;
    btDbvt loose_;
    std::vector<Leaf> leaves_;  ///< By slot.
    mutable std::vector<const btDbvtNode*> unvisited_;
    mutable std::vector<const Object*> found_;
};

}  // namespace diorama
