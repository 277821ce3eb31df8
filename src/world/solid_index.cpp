#include "world/solid_index.h"

#include <algorithm>

#include "core/primitives.h"
#include "world/bullet_math.h"
#include "world/triangle_tree.h"

namespace diorama {
namespace {

struct LeafCollector : btDbvt::ICollide {
    explicit LeafCollector(std::vector<const Object*>& objects) : out(objects) {}
    using ICollide::Process;
    void Process(const btDbvtNode* leaf) override { out.push_back(static_cast<const Object*>(leaf->data)); }
    std::vector<const Object*>& out;
};

btDbvtVolume volume_of(const Aabb& box) {
    return btDbvtVolume::FromMM(to_bullet(box.min), to_bullet(box.max));
}

/// The tree balances itself by comparing addresses, so its order would differ from run to run.
void sort_by_id(std::vector<const Object*>& objects, std::size_t first) {
    std::sort(objects.begin() + static_cast<std::ptrdiff_t>(first), objects.end(),
              [](const Object* a, const Object* b) { return a->id < b->id; });
}

void move_to_world(const Pose& pose, std::vector<Triangle>& triangles, std::size_t first) {
    if (pose == Pose{}) return;
    for (std::size_t i = first; i < triangles.size(); ++i) triangles[i] = pose * triangles[i];
}

}  // namespace

void SolidIndex::update(const Object& object) {
    if (object.kind == Kind::group || object.kind == Kind::character) return;
    Aabb bounds = object.box()->bounds();
    for (const Obb& box : object.boxes) bounds.add((object.pose * box).bounds());
    btDbvtVolume volume = volume_of(bounds.grown(0.001F));

    if (leaves_.size() <= object.id.slot) leaves_.resize(object.id.slot + 1);
    btDbvtNode*& leaf = leaves_[object.id.slot];
    if (leaf) {
        tree_.update(leaf, volume);
    } else {
        leaf = tree_.insert(volume, const_cast<Object*>(&object));
        // Parts come in file order, which would grow one long branch.
        tree_.optimizeIncremental(1);
    }
}

void SolidIndex::remove(const Object& object) {
    if (object.id.slot >= leaves_.size() || !leaves_[object.id.slot]) return;
    tree_.remove(std::exchange(leaves_[object.id.slot], nullptr));
}

void SolidIndex::find(const Aabb& box, std::vector<const Object*>& out) const {
    const std::size_t first = out.size();
    LeafCollector collector(out);
    tree_.collideTV(tree_.m_root, volume_of(box), collector);
    sort_by_id(out, first);
}

void SolidIndex::find_along(vec3 from, vec3 to, std::vector<const Object*>& out) const {
    const std::size_t first = out.size();
    LeafCollector collector(out);
    if (from != to) btDbvt::rayTest(tree_.m_root, to_bullet(from), to_bullet(to), collector);
    sort_by_id(out, first);
}

void SolidIndex::triangles_in(const Object& object, const Aabb& box, std::vector<Triangle>& out) const {
    const auto add = [&](const Triangle& triangle) {
        if (triangle.bounds().overlaps(box)) out.push_back(triangle);
    };
    const auto add_box = [&](const Obb& solid) {
        for (const Triangle& triangle : triangles_of(solid)) add(triangle);
    };
    if (object.kind == Kind::part) {
        const std::size_t first = out.size();
        room_->trees[object.part]->find((inverse(object.pose) * Obb::of(box)).bounds(), out);
        move_to_world(object.pose, out, first);
    } else if (object.kind == Kind::sphere) {
        const MeshView mesh = unit_sphere()->mesh();
        const auto place = [&](vec3 corner) { return object.pose.position + corner * object.size.x; };
        for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
            const Triangle unit = mesh.triangle(i);
            add({place(unit.a), place(unit.b), place(unit.c)});
        }
    } else if (object.boxes.empty()) {
        add_box(*object.box());
    } else {
        for (const Obb& local : object.boxes) add_box(object.pose * local);
    }
}

void SolidIndex::triangles_along(const Object& object, vec3 from, vec3 to, std::vector<Triangle>& out) const {
    if (object.kind != Kind::part) {
        triangles_in(object, Aabb{glm::min(from, to), glm::max(from, to)}.grown(0.001F), out);
        return;
    }
    const std::size_t first = out.size();
    room_->trees[object.part]->find_along(object.pose.local_point(from), object.pose.local_point(to), out);
    move_to_world(object.pose, out, first);
}

}  // namespace diorama
