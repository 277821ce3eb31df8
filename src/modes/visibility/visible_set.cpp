#include "modes/visibility/visible_set.h"

namespace diorama {
namespace {

template <typename Visit>
void for_each_judged(const World& world, const Camera& camera, std::span<const GateSight> sights, float blend,
                     const Visit& visit) {
    const Frustum frustum(camera);
    const auto shows_by_gate = [&](const Object& object, const Obb& box) {
        if (world.gates().empty()) return false;
        if (in_any_sight(sights, box)) return true;
        if (!object.body && object.kind != Kind::character) return false;
        for (const SpaceMap& clone : world.clones(object.id)) {
            const Obb image = clone * box;
            if (visibility_of(frustum, image).partial || in_any_sight(sights, image)) return true;
        }
        return false;
    };

    for (const Object* object : world.objects()) {
        std::optional<Obb> box = object->box();
        if (!box || !object->flags.shown) continue;
        if (const Pose drawn = object->pose_at(blend); drawn != object->pose) {
            box = drawn * inverse(object->pose) * *box;
        }
        const Visibility direct = visibility_of(frustum, *box);
        Seen seen = direct.total ? Seen::wholly : Seen::partly;
        if (!direct.partial) seen = shows_by_gate(*object, *box) ? Seen::through_gate : Seen::not_at_all;
        visit(object->id, seen);
    }
}

}  // namespace

Outline outline_of(const World& world, ObjectId id) {
    Outline outline;
    for (const ObjectId member : world.family(id)) {
        if (const auto box = world[member].box()) outline.boxes.push_back(*box);
    }
    if (outline.boxes.empty()) return outline;
    outline.center =
        world[id].children.empty() ? outline.boxes.front().pose.position : world.bounds(id).center();
    return outline;
}

std::map<ObjectId, Seen> visible_set(const World& world, const Camera& camera, float blend) {
    std::map<ObjectId, Seen> found;
    for_each_judged(world, camera, gate_sights(world.views(camera, vec2(0), blend), world.gates_at(blend)),
                    blend, [&](ObjectId id, Seen seen) { found.emplace(id, seen); });
    return found;
}

void ViewWatch::update(const World& world, const Camera& camera) {
    world.views(camera, views_);
    gate_sights(views_, world.gates(), sights_);
    before_.swap(now_);
    now_.assign(before_.size(), {});
    for_each_judged(world, camera, sights_, 1, [&](ObjectId id, Seen seen) {
        if (seen == Seen::not_at_all) return;
        for (ObjectId at = id; at && !in_view(at); at = world[at].parent) {
            if (now_.size() <= at.slot) now_.resize(at.slot + 1);
            now_[at.slot] = at;
        }
    });
}

}  // namespace diorama
