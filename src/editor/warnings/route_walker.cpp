#include "editor/warnings/route_walker.h"

#include <algorithm>

#include "editor/warnings/lasting_gates.h"

namespace diorama {

RouteWalker::Known RouteWalker::known_of(const Object* object) const {
    if (!object || object->body || object->kind == Kind::character || object->kind == Kind::group ||
        hinged_object(world_, *object))
        return {};
    Known known{
        .model = object->model, .is_furniture = object->kind == Kind::model, .moves = object->moving()};
    Hasher mark;
    mark.add(std::string_view(object->name), static_cast<int>(object->kind), object->pose, object->size,
             object->scale, object->flags.solid, object->flags.shown, known.moves,
             std::hash<ModelPtr>()(object->model), object->part, object->tree != nullptr);
    known.bounds = object->box() ? object->box()->bounds() : object->own_bounds();
    for (const Obb& box : object->boxes) {
        mark.add(box.pose, box.half_size);
        known.bounds.add((object->pose * box).bounds());
    }
    known.mark = mark.value() | 1U;
    return known;
}

RouteWalker::News RouteWalker::notice(std::uint32_t slot) {
    Known now = known_of(world_.in_slot(slot));
    if (known_.size() <= slot) known_.resize(slot + 1);
    Known& old = known_[slot];
    if (old.mark == now.mark) return News::none;
    News news = News::none;
    for (const Known* each : {&old, &now}) {
        if (each->mark == 0) continue;
        const Aabb box = each->bounds.empty() ? each->bounds : each->bounds.grown(0.002F);
        furnished_.forget(box);
        if (!each->is_furniture) bare_.forget(box);
        news = std::max(news, each->is_furniture ? News::furniture : News::room);
    }
    if (old.moves && now.moves) news = News::platforms;
    furniture_ += int{now.is_furniture} - int{old.is_furniture};
    old = std::move(now);
    return news;
}

RouteWalker::News RouteWalker::notice_changes() {
    News news = News::none;
    const auto notice_slot = [&](std::uint32_t slot) { news = std::max(news, notice(slot)); };
    const ChangeJournal& journal = world_.journal();
    if (std::exchange(journal_, journal.identity()) != journal.identity()) {
        for (std::uint32_t slot = 0; slot < known_.size(); ++slot) notice_slot(slot);
        seen_ = 0;
    }
    journal.since(std::exchange(seen_, journal.now()), notice_slot);

    Hasher grid;
    grid.add(world_.spawn().feet, world_.wall_yaw());
    if (std::exchange(grid_mark_, grid.value()) != grid.value()) {
        // On another grid, none of the legs comes again.
        bare_ = furnished_ = {};
        news = News::room;
    }
    Hasher gates;
    for (const Gate& gate : world_.gates()) {
        if (is_lasting(world_, gate)) gates.add(static_cast<unsigned>(gate.entry_id), gate.map);
    }
    return std::exchange(gates_mark_, gates.value()) != gates.value() ? News::room : news;
}

void RouteWalker::notice_doors() {
    std::vector<std::pair<Aabb, Door>> doors;
    for (const Door& door : doors_of(world_)) {
        if (door.leaf) doors.emplace_back(door.box.bounds().grown(0.002F), door);
    }
    const auto forget_unless_in = [&](const auto& some, const auto& others) {
        for (const std::pair<Aabb, Door>& door : some) {
            if (std::ranges::any_of(others,
                                    [&](const auto& other) { return other.second.box == door.second.box; }))
                continue;
            bare_.forget(door.first);
            furnished_.forget(door.first);
        }
    };
    forget_unless_in(doors, doors_);
    forget_unless_in(doors_, doors);
    doors_ = std::move(doors);
}

Obstacles RouteWalker::obstacles(const Capsule& capsule, float reach, const GatePass& pass, bool furnished) {
    const Aabb around = capsule.bounds().grown(reach);
    Filter filter{.fixed_only = true, .through_gates = is_near_lasting_gate(world_, around), .pass = pass};
    filter.accept = [this, furnished](const Object& object) {
        return (furnished || object.kind != Kind::model) && !hinged_object(world_, object);
    };
    near_doors_.clear();
    for (const auto& [bounds, door] : doors_) {
        if (bounds.overlaps(around)) near_doors_.push_back(&door);
    }
    const Obstacles found =
        near_.around(capsule, reach, [this, filter](const ShapeQuery& probe, Surroundings& out) {
            world_.gather(std::get<Capsule>(probe.shape), probe.reach, *probe.wanted, filter, out);
        });
    return {.fetch = [this, found](Reach wanted) {
        constexpr std::size_t work_of_a_query = 8;
        wanted.first_only = wanted.first_only && near_doors_.empty();
        probed_.add(wanted.bounds());
        const TriangleRun run = found.within(wanted);
        work += work_of_a_query + run.triangles.size();
        if (near_doors_.empty()) return run;
        past_doors_.clear();
        for (const Triangle& triangle : run.triangles) {
            if (std::ranges::none_of(near_doors_, [&](const Door* door) { return door->holds(triangle); }))
                past_doors_.push_back(triangle);
        }
        return TriangleRun{past_doors_};
    }};
}

std::optional<vec3> RouteWalker::walk(const WalkLeg& leg, bool furnished) {
    const MoverShape shape = scaled(usual_walker, leg.pass.scale);
    const float reach = reach_of_leg(shape, leg.pass);
    const auto walk_anew = [&] {
        return walk_leg(CapsuleMover(shape, obstacles(shape.at(leg.from), reach, leg.pass, furnished)), leg);
    };
    // It would meet what lies beyond the gate too.
    if (is_near_lasting_gate(world_, shape.at(leg.from).bounds().grown(reach))) return walk_anew();

    WalkMemo& memo = furnished ? furnished_ : bare_;
    if (const WalkMemo::Walk* known = memo.find(leg)) return known->end;
    const auto is_furniture = [](const Object& object) { return object.kind == Kind::model; };
    if (const WalkMemo::Walk* bare = furnished ? bare_.find(leg) : nullptr;
        bare && world_.objects_near(bare->probed, {.fixed_only = true, .accept = is_furniture}).empty()) {
        ++work;
        memo.add(*bare);
        return bare->end;
    }
    probed_ = {};
    const std::optional<vec3> end = walk_anew();
    memo.add({leg, end, probed_});
    return end;
}

WalkQueries RouteWalker::queries(bool furnished) {
    return {[this, furnished](const Capsule& capsule, float reach, const GatePass& pass) {
                return obstacles(capsule, reach, pass, furnished);
            },
            [this] { return world_.gates(); }, [this](const Gate& gate) { return is_lasting(world_, gate); },
            [this, furnished](const WalkLeg& leg) { return walk(leg, furnished); }};
}

}  // namespace diorama
