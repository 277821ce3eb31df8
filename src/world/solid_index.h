// Which objects are where, and their triangles. It knows nothing of gates.
#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "world/object.h"

namespace diorama {

class SolidIndex {
public:
    /// Enters an object, or follows its move or its being made loose or fixed. Groups and characters are
    /// passed over.
    void update(const Object& object);
    void remove(const Object& object);

    // By id. These last until the next search.

    std::span<const Object* const> find(const Aabb& box, bool fixed_only) const;
    std::span<const Object* const> find_along(vec3 from, vec3 to, bool fixed_only) const;

    // These append.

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

    // Apart, since each body looks for what is fixed in every substep.
    btDbvt fixed_;
    btDbvt loose_;
    std::vector<Leaf> leaves_;  ///< By slot.
    mutable std::vector<const btDbvtNode*> unvisited_;
    mutable std::vector<const Object*> found_;
};

}  // namespace diorama
