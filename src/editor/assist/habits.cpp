#include "editor/assist/habits.h"

#include <algorithm>

#include "editor/wording/lexicon.h"

namespace diorama {
namespace {

using Sort = Term::Sort;

/// A "wall shelf" hangs, though a shelf may stand. Otherwise the last word is the thing itself.
Sort sort_by_name(std::string_view name) {
    const std::vector<const Term*> terms = terms_in(name);
    Sort sort = Sort::other;
    for (const Term* term : terms) {
        if (term->names.front() == "wall") return Sort::on_wall;
        if (term->names.front() == "ceiling") return Sort::on_ceiling;
        if (term->sort != Sort::building && (term->sort != Sort::other || term == terms.back()))
            sort = term->sort;
    }
    return sort;
}

Mount guessed_mount(Sort sort, vec3 size, float height) {
    if (sort == Sort::on_wall) return Mount::wall;
    if (sort == Sort::on_ceiling) return Mount::ceiling;
    // An item that is given a height hangs. Sweet Home 3D's ceiling lamps reach up to its default ceiling.
    constexpr float usual_ceiling = 2.5F;
    if (height > 0) return std::abs(height + size.y - usual_ceiling) < 0.02F ? Mount::ceiling : Mount::wall;
    const float depth = std::min(size.x, size.z);
    const bool too_large_to_hang = (depth > 0.55F && size.y > 0.3F) || (depth > 0.25F && size.y > 1.6F);
    return sort != Sort::other || too_large_to_hang ? Mount::floor : Mount::any;
}

/// Toward a backrest or a headboard: a top that runs along one side only.
std::optional<vec3> back_by_shape(std::span<const Obb> boxes, const Aabb& all) {
    Aabb top;
    for (const Obb& box : boxes) {
        if (box.bounds().max.y > all.max.y - 0.1F * all.size().y) top.add(box.bounds());
    }
    const vec3 before = (top.min - all.min) / all.size();
    const vec3 after = (all.max - top.max) / all.size();
    for (const int axis : {2, 0}) {
        if (before[2 - axis] + after[2 - axis] > 0.4F || std::max(before[axis], after[axis]) < 0.5F ||
            std::min(before[axis], after[axis]) > 0.15F)
            continue;
        return mat3(1)[axis] * (before[axis] > after[axis] ? 1.0F : -1.0F);
    }
    return std::nullopt;
}

}  // namespace

Habits habits_of(const Item& item, const CatalogueEntry* entry) {
    const std::vector<Obb> boxes = item.boxes();
    Aabb bounds;
    for (const Obb& box : boxes) bounds.add(box.bounds());
    const Usage usage = entry ? entry->usage : Usage();
    const Sort sort = sort_by_name(entry ? entry->label : item.label);
    const Object& root = item.objects.front();
    const auto allows = [&](Side side) { return item.rules.sides[index_of(side)]; };

    constexpr float eye_level = 1.5F;
    Habits habits{.height = usage.height.value_or(std::max(0.05F, eye_level - bounds.size().y / 2))};
    const bool on_walls =
        std::ranges::any_of(std::array{Side::left, Side::right, Side::front, Side::back}, allows);
    const bool is_furniture = root.kind == Kind::model || root.kind == Kind::group;
    if (!is_furniture) return habits;
    habits.mount = usage.mount.value_or(guessed_mount(sort, bounds.size(), usage.height.value_or(0)));
    const std::array allowed{allows(Side::bottom), on_walls, allows(Side::top), true};
    if (!allowed.at(static_cast<std::size_t>(habits.mount))) habits.mount = Mount::any;
    if (std::ranges::count(allowed, true) == 2)
        habits.mount = static_cast<Mount>(std::ranges::find(allowed, true) - allowed.begin());

    habits.in_corner = usage.back == Usage::Back::corner;
    if (usage.back) {
        if (usage.back != Usage::Back::none) habits.back = vec3(0, 0, 1);
    } else if (root.kind == Kind::model && sort != Sort::free_standing && min_component(bounds.size()) > 0) {
        habits.back = back_by_shape(boxes, bounds);
        // A piece that was cut from the room's mesh may face any way.
        if (!habits.back && sort == Sort::against_wall && !root.carving) habits.back = vec3(0, 0, 1);
    }
    return habits;
}

}  // namespace diorama
