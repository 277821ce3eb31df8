#include "world/object_lists.h"

#include <algorithm>

#include "core/structure.h"
#include "world/box_walls.h"
#include "world/platforms.h"

namespace diorama {

bool has_trait(const Object& object, Trait trait) {
    switch (trait) {
        case Trait::part:
            return object.kind == Kind::part;
        case Trait::portal:
            return object.kind == Kind::portal;
        case Trait::character:
            return object.kind == Kind::character;
        case Trait::built:
            return object.structure != nullptr;
        case Trait::hinged:
            return object.hinge != nullptr;
        case Trait::platform:
            return is_platform(object);
        case Trait::enclosing:
            return !object.body && (has_form(object, Structure::Form::wall) ||
                                    has_form(object, Structure::Form::floor) || is_large_panel(object));
    }
    return false;
}

void ObjectLists::insert(std::span<const Object* const> order, std::size_t rank) {
    // Keys are far apart, so that one nearly always fits between two others.
    constexpr std::uint64_t gap = std::uint64_t{1} << 32U;
    const Object& object = *order[rank];
    if (entries_.size() <= object.id.slot) entries_.resize(object.id.slot + 1);
    const std::uint64_t before = rank > 0 ? key_of(order[rank - 1]->id) : 0;
    const std::uint64_t after = rank + 1 < order.size() ? key_of(order[rank + 1]->id) : before + 2 * gap;
    if (after > before && after - before > 1) {
        entries_[object.id.slot].key = before + (after - before) / 2;
    } else {
        for (std::size_t i = 0; i < order.size(); ++i) entries_[order[i]->id.slot].key = (i + 1) * gap;
    }
    update(object);
}

void ObjectLists::update(const Object& object) {
    Traits traits;
    for (std::size_t i = 0; i < trait_count; ++i) traits[i] = has_trait(object, static_cast<Trait>(i));
    set_traits(object.id, traits);
}

void ObjectLists::set_traits(ObjectId id, Traits traits) {
    const Traits old = std::exchange(entries_[id.slot].traits, traits);
    if (old == traits) return;
    for (std::size_t i = 0; i < trait_count; ++i) {
        if (old[i] == traits[i]) continue;
        const auto at =
            std::ranges::lower_bound(lists_[i], key_of(id), {}, [&](ObjectId each) { return key_of(each); });
        traits[i] ? lists_[i].insert(at, id) : lists_[i].erase(at);
    }
}

}  // namespace diorama
