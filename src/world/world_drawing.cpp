#include "core/primitives.h"
#include "techniques/portal/cut.h"
#include "world/world_state.h"

namespace diorama {
namespace {

/// The gates that one thing is partway through. A draw item has room for two slices.
using EnteredGates = std::array<const Gate*, 2>;

template <typename IsIn>
EnteredGates entered_gates(std::span<const Gate> gates, IsIn&& is_in) {
    EnteredGates entered{};
    std::size_t count = 0;
    for (const Gate& gate : gates) {
        if (count < entered.size() && is_in(gate)) entered[count++] = &gate;
    }
    return entered;
}

EnteredGates gates_around(std::span<const Gate> gates, const Obb& box) {
    return entered_gates(
        gates, [&](const Gate& gate) { return reaches(gate.entry, box, 0) && straddles(gate.entry, box); });
}

/// Slices the frame's items from `first` on, and adds their clones.
void fold_items(Frame& frame, std::size_t first, const EnteredGates& entered, const GateRemedies& remedies) {
    const std::size_t last = frame.items.size();
    for (std::size_t i = first; i < last; ++i) {
        for (std::size_t g = 0; g < entered.size(); ++g) {
            if (entered[g] && remedies.slicing) frame.items[i].slices[g] = entered[g]->entry.plane();
        }
        for (std::size_t g = 0; g < entered.size(); ++g) {
            if (!entered[g] || !remedies.clones) continue;
            DrawItem clone = frame.items[i];
            clone.pose = entered[g]->map * clone.pose;
            for (auto& slice : clone.slices) {
                if (slice) slice = entered[g]->map * *slice;
            }
            if (remedies.slicing) clone.slices[g] = entered[g]->exit.plane();
            frame.items.push_back(std::move(clone));
        }
    }
}

}  // namespace

void add_draw_items(const Object& object, const Pose& pose, std::vector<DrawItem>& items) {
    if (!object.flags.shown || object.kind == Kind::group || object.kind == Kind::character) return;
    DrawItem item{object.id, object.model, object.part, pose, object.size, object.color};
    item.fixed = !object.body && !object.moving() && object.pose == object.previous_pose;
    item.cut_by_cutaway = !object.generated;
    if (object.kind == Kind::box) item.model = unit_box();
    if (object.kind == Kind::sphere) item.model = unit_sphere();
    if (object.kind != Kind::model) {
        items.push_back(std::move(item));
        return;
    }
    for (item.part = 0; item.part < object.model->parts.size(); ++item.part) items.push_back(item);
}

ShortList<Pose, 2> World::clones(ObjectId id) const {
    const Object& object = (*this)[id];
    EnteredGates entered{};
    if (object.body) {
        entered = entered_gates(gates(),
                                [&](const Gate& gate) { return state_->bodies.at(object.body).is_in(gate); });
    } else if (object.kind == Kind::character && object.flags.passes_portals) {
        entered = gates_around(gates(), Obb::of(object.own_bounds()));
    }
    ShortList<Pose, 2> poses;
    for (const Gate* gate : entered) {
        if (gate && state_->settings.remedies.clones) poses.push_back(gate->map * object.pose);
    }
    return poses;
}

void World::views(const Camera& camera, std::vector<View>& out, vec2 min_size) const {
    find_views(camera, gates(), state_->settings.view_depth, min_size, out);
    if (state_->settings.remedies.exit_clip) return;
    for (View& view : out) view.clip.reset();
}

std::vector<View> World::views(const Camera& camera, vec2 min_size) const {
    std::vector<View> views;
    this->views(camera, views, min_size);
    return views;
}

void World::draw(Frame& frame, float blend) const {
    for (const Object* object : objects()) {
        if (!object->body) add_draw_items(*object, object->pose_at(blend), frame.items);
    }
    for (const auto& entry : state_->bodies) {
        const WeldedBody& body = entry.second;
        Pose between = body.frame;
        if (blend < 1) {
            between = interpolate((*this)[entry.first].previous_pose * inverse(body.members.front().local),
                                  between, blend);
            // A moment ago it may have been on the other side of a gate.
            if (body.passes_gates)
                between = pass_through(gates(), body.frame.position, between.position).map * between;
        }
        const std::size_t first = frame.items.size();
        for (const WeldedBody::Member& member : body.members)
            add_draw_items((*this)[member.id], between * member.local, frame.items);
        const auto entered =
            entered_gates(gates(), [&](const Gate& gate) { return body.is_in(gate, between); });
        fold_items(frame, first, entered, state_->settings.remedies);
    }
}

void World::draw_through_gates(Frame& frame, std::span<const DrawItem> items, const Obb& box) const {
    const std::size_t first = frame.items.size();
    frame.items.insert(frame.items.end(), items.begin(), items.end());
    fold_items(frame, first, gates_around(gates(), box), state_->settings.remedies);
}

}  // namespace diorama
