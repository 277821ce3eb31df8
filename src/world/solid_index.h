// Which objects are where, and their triangles. It knows nothing of gates.
#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "world/object.h"
#include "world/room.h"

namespace diorama {

class SolidIndex {
public:
    explicit SolidIndex(const Room* room) : room_(room) {}

    /// Enters an object, or follows its move. Groups and characters are passed over.
    void update(const Object& object);
    void remove(const Object& object);

    /// These four append.
    void find(const Aabb& box, std::vector<const Object*>& out) const;
    void find_along(vec3 from, vec3 to, std::vector<const Object*>& out) const;
    void triangles_in(const Object& object, const Aabb& box, std::vector<Triangle>& out) const;
    void triangles_along(const Object& object, vec3 from, vec3 to, std::vector<Triangle>& out) const;

private:
    const Room* room_;
    btDbvt tree_;
    std::vector<btDbvtNode*> leaves_;  ///< By slot.
};

}  // namespace diorama
