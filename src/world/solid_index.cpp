#include "world/solid_index.h"

#include <algorithm>
#include <utility>

#include "core/primitives.h"
#include "physics/bullet_math.h"
#include "techniques/geometry/detail/bvh.h"

namespace diorama {
namespace {

btDbvtVolume volume_of(const Aabb& box) {
    return btDbvtVolume::FromMM(to_bullet(box.min), to_bullet(box.max));
}

SpaceMap frame_of_tree(const Object& object) {
    return {object.pose, object.scale};
}

void move_to_world(const Object& object, std::vector<Triangle>& triangles, std::size_t first) {
    const SpaceMap frame = frame_of_tree(object);
    if (frame == SpaceMap()) return;
    for (std::size_t i = first; i < triangles.size(); ++i) triangles[i] = frame * triangles[i];
}

}  // namespace

void SolidIndex::update(const Object& object) {
    // A portal has no triangles of its own, but it owns those of its rim.
    const auto own = object.kind == Kind::portal ? Obb::of(object.own_bounds()) : object.box();
    if (!own || object.kind == Kind::character) return;
    Aabb bounds = own->bounds();
    for (const Obb& box : object.boxes) bounds.add((object.pose * box).bounds());
    btDbvtVolume volume = volume_of(bounds.grown(0.001F));

    if (leaves_.size() <= object.id.slot) leaves_.resize(object.id.slot + 1);
    Leaf& leaf = leaves_[object.id.slot];
    if (leaf.loose != static_cast<bool>(object.body)) remove(object);
    leaf.loose = static_cast<bool>(object.body);
    btDbvt& tree = tree_of(leaf);
    if (leaf.node) {
        if (NotEqual(leaf.node->volume, volume)) tree.update(leaf.node, volume);
    } else {
        leaf.node = tree.insert(volume, const_cast<Object*>(&object));
        // Parts come in file order, which would grow one long branch.
        tree.optimizeIncremental(1);
    }
}

void SolidIndex::remove(const Object& object) {
    if (object.id.slot >= leaves_.size()) return;
    Leaf& leaf = leaves_[object.id.slot];
    if (leaf.node) tree_of(leaf).remove(std::exchange(leaf.node, nullptr));
}

template <typename Meets>
std::span<const Object* const> SolidIndex::collect(const Meets& meets, bool fixed_only) const {
    found_.clear();
    for (const btDbvtNode* root : {fixed_.m_root, fixed_only ? nullptr : loose_.m_root}) {
        if (root && meets(root->volume)) unvisited_.push_back(root);
    }
    while (!unvisited_.empty()) {
        const btDbvtNode* node = unvisited_.back();
        unvisited_.pop_back();
        if (node->isleaf()) {
            found_.push_back(static_cast<const Object*>(node->data));
            continue;
        }
        for (const btDbvtNode* child : node->childs) {
            if (meets(child->volume)) unvisited_.push_back(child);
        }
    }
    // A tree balances itself by comparing addresses, so its order would differ from run to run.
    std::ranges::sort(found_, {}, &Object::id);
    return found_;
}

std::span<const Object* const> SolidIndex::find(const Aabb& box, bool fixed_only) const {
    const auto meets = [&](const btDbvtVolume& bounds) {
        return Aabb{from_bullet(bounds.Mins()), from_bullet(bounds.Maxs())}.overlaps(box);
    };
    return collect(meets, fixed_only);
}

std::span<const Object* const> SolidIndex::find_along(vec3 from, vec3 to, bool fixed_only) const {
    if (from == to) return {};
    // The fourth lane is Bullet's padding, and is never read.
    const Float4 start(from.x, from.y, from.z, 0);
    const Float4 end(to.x, to.y, to.z, 0);
    const Float4 low = min(start, end);
    const Float4 high = max(start, end);
    const Float4 pace = min(max(1 / (end - start), -1e18F), 1e18F);
    const auto meets = [=](const btDbvtVolume& bounds) {
        const Float4 mins = Float4::load(bounds.Mins().m_floats);
        const Float4 maxs = Float4::load(bounds.Maxs().m_floats);
        if ((at_most(mins, high) & at_most(low, maxs) & 0b111U) != 0b111U) return false;
        const Float4 one = (mins - start) * pace;
        const Float4 other = (maxs - start) * pace;
        const std::array<float, 4> enter = min(one, other).values();
        const float last = std::max(std::max(enter[0], enter[1]), enter[2]);
        return (at_most(last, max(one, other)) & 0b111U) == 0b111U;
    };
    return collect(meets, fixed_only);
}

void SolidIndex::triangles_in(const Object& object, const Aabb& box, std::vector<Triangle>& out) const {
    const auto add = [&](const Triangle& triangle) {
        if (triangle.bounds().overlaps(box)) out.push_back(triangle);
    };
    const auto add_box = [&](const Obb& solid) {
        for (const Triangle& triangle : triangles_of(solid)) add(triangle);
    };
    if (object.tree) {
        const std::size_t first = out.size();
        object.tree->find((inverse(frame_of_tree(object)) * Obb::of(box)).bounds(), out);
        move_to_world(object, out, first);
    } else if (object.kind == Kind::sphere) {
        const MeshView mesh = unit_sphere()->mesh();
        const auto place = [&](vec3 corner) { return object.pose.position + corner * object.size.x; };
        for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
            const Triangle unit = mesh.triangle(i);
            add({place(unit.a), place(unit.b), place(unit.c)});
        }
    } else if (object.boxes.empty()) {
        if (const auto own = object.box()) add_box(*own);
    } else {
        for (const Obb& local : object.boxes) add_box(object.pose * local);
    }
}

void SolidIndex::triangles_in(const Object& object, const Reach& reach, std::vector<Triangle>& out) const {
    if (!object.tree) return triangles_in(object, reach.bounds(), out);
    const std::size_t first = out.size();
    const bool in_place = object.pose == Pose{} && object.scale == 1 && !object.moving();
    object.tree->find(in_place ? reach : inverse(frame_of_tree(object)) * reach, out);
    move_to_world(object, out, first);
}

void SolidIndex::triangles_along(const Object& object, vec3 from, vec3 to, std::vector<Triangle>& out) const {
    if (!object.tree) {
        triangles_in(object, Aabb{glm::min(from, to), glm::max(from, to)}.grown(0.001F), out);
        return;
    }
    const std::size_t first = out.size();
    object.tree->find_along(frame_of_tree(object).local_point(from), frame_of_tree(object).local_point(to),
                            out);
    move_to_world(object, out, first);
}

}  // namespace diorama
