#include "editor/building/slabs.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "editor/edits.h"

namespace diorama {
namespace {

/// How far a slab stands out from a surface in its own plane, so that it is the one that is seen and clicked.
constexpr double slab_proud = 2e-4;
/// A ceiling and a floor that are up to this far apart fill the space between them.
constexpr double widest_filled_gap = 0.6;
constexpr float stair_headroom = 2.1F;

Aabb loop_bounds(const WallLoop& loop) {
    Aabb bounds;
    for (const vec2 corner : loop.outlines.front()) bounds.add(vec3(corner.x, 0, corner.y));
    return bounds;
}

std::vector<std::string> wall_names(const World& world, const WallLoop& loop) {
    std::vector<std::string> names;
    for (const ObjectId wall : loop.walls) names.push_back(world[wall].name);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

/// From 0 to 1: how many of their walls they have in common.
double likeness(const std::vector<std::string>& one, const std::vector<std::string>& other) {
    const auto is_shared = [&](const std::string& name) { return std::ranges::binary_search(one, name); };
    const auto shared = static_cast<double>(std::ranges::count_if(other, is_shared));
    return shared / (static_cast<double>(one.size() + other.size()) - shared);
}

/// Whether the slab lies over or under all of the loop, judged just inside each of its sides.
bool covers_loop(const Structure& slab, const WallLoop& loop) {
    const std::vector<vec2>& outline = loop.outlines.front();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const dvec2 from = outline[i];
        const dvec2 side = dvec2(outline[(i + 1) % outline.size()]) - from;
        if (glm::length(side) > 0.3 &&
            !is_within_outlines(slab.outlines, from + side * 0.47 + right_of(glm::normalize(side)) * 0.01))
            return false;
    }
    return true;
}

/// A box that only stands on a floor, or reaches up to a ceiling, has none.
bool has_surface_at(const World& world, const WallLoop& loop, double level, bool is_floor) {
    const Filter others{.fixed_only = true, .through_gates = false, .accept = [&](const Object& object) {
                            return object.kind == Kind::part ||
                                   (object.kind == Kind::box && (object.pose.position.y < level) == is_floor);
                        }};
    const Aabb bounds = loop_bounds(loop);
    Surroundings found;
    world.gather(Obb{{at_level(on_plan(bounds.center()), level)}, bounds.size() / 2.0F + 0.001F}, 0, others,
                 found);
    return std::ranges::any_of(found.triangles, [&](const Triangle& triangle) {
        return std::max(triangle.bounds().max.y - level, level - triangle.bounds().min.y) < slab_proud / 2;
    });
}

/// Over the part of a flight that would have too little headroom. `foot` and `head` are the slab's faces.
std::optional<Prism> stairwell(const Object& flight, const Aabb& slab, double foot, double head) {
    const vec3 size = flight.structure->size;
    const float base = flight.pose.position.y;
    if (flight.body || flight.pose.up().y < 0.9999F || base > foot - 0.5 || base + size.y < foot - 0.35 ||
        head < base)
        return std::nullopt;
    const float start =
        std::clamp((static_cast<float>(foot) - stair_headroom - usual_riser - base) / size.y, 0.0F, 0.9F);
    const float near = size.z * (0.5F - start);
    Prism well{{}, -1, 1};
    Aabb bounds;
    for (const vec2 corner : {vec2(-size.x / 2, -size.z / 2), vec2(size.x / 2, -size.z / 2),
                              vec2(size.x / 2, near), vec2(-size.x / 2, near)}) {
        const dvec2 point = tidied(on_plan(flight.pose.point({corner.x, 0, corner.y})));
        well.outline.emplace_back(point);
        bounds.add(at_level(point, 0));
    }
    return bounds.overlaps(slab) ? std::optional(well) : std::nullopt;
}

ObjectSpec slab_for(const World& world, const std::vector<WallLoop>& loops, const WallLoop& loop,
                    Structure::Form form) {
    const bool is_floor = form == Structure::Form::floor;
    const Aabb bounds = loop_bounds(loop);
    // The slabs of rooms that are side by side reach under the wall between them.
    const vec3 rim(0.2F, 0, 0.2F);
    const Aabb inner{bounds.min + rim, bounds.max - rim};
    std::optional<double> gap;
    for (const WallLoop& other : loops) {
        const double apart = is_floor ? loop.base - other.top : other.base - loop.top;
        if (&other != &loop && apart > -joint_gap && apart <= widest_filled_gap &&
            loop_bounds(other).overlaps(inner))
            gap = std::min(apart, gap.value_or(apart));
    }
    const double thickness = gap ? std::max(*gap / 2, slab_proud) : usual_slab;
    double level = is_floor ? loop.base : loop.top;
    // A ceiling and the floor on it have the same well.
    const double underside = is_floor ? level - gap.value_or(thickness) : level;
    if (thickness == slab_proud || has_surface_at(world, loop, level, is_floor))
        level += is_floor ? slab_proud : -slab_proud;

    Structure structure{form,
                        dvec3(0, thickness, 0),
                        is_floor ? loop.outlines : loop.ceiling_outlines,
                        {},
                        wall_names(world, loop)};
    for (const ObjectId id : world.ids_with(Trait::built)) {
        if (!is_flight(world[id])) continue;
        if (auto well = stairwell(world[id], bounds, underside, level))
            structure.cuts.push_back(std::move(*well));
    }
    return {.kind = Kind::built,
            .pose = {dvec3(0, level, 0)},
            .structure = std::make_shared<const Structure>(std::move(structure))};
}

/// The old slabs of one form, and the loop that each goes on to cover.
struct SlabMatch {
    std::set<ObjectId> spare;     ///< Those that cover none.
    std::vector<ObjectId> kept;   ///< For each loop; none where it has to be new.
    std::vector<ObjectId> whole;  ///< For each loop, that of the room which it is a part of.
    std::vector<bool> fits;       ///< For each loop, whether its slab has its walls, outline and height.
};

bool is_slab_of(const World& world, const Object& slab, const WallLoop& loop) {
    const Structure& structure = *slab.structure;
    const bool is_floor = structure.form == Structure::Form::floor;
    const auto names_it = [&](ObjectId wall) {
        return std::ranges::binary_search(structure.walls, world[wall].name);
    };
    const auto is_in_it = [&](const std::string& name) {
        return std::ranges::any_of(loop.walls, [&](ObjectId wall) { return world[wall].name == name; });
    };
    return std::abs(slab.pose.position.y - (is_floor ? loop.base : loop.top)) < 2 * slab_proud &&
           structure.outlines == (is_floor ? loop.outlines : loop.ceiling_outlines) &&
           std::ranges::all_of(loop.walls, names_it) && std::ranges::all_of(structure.walls, is_in_it);
}

SlabMatch match_slabs(const World& world, const std::vector<WallLoop>& loops, Structure::Form form) {
    SlabMatch match{{},
                    std::vector<ObjectId>(loops.size()),
                    std::vector<ObjectId>(loops.size()),
                    std::vector<bool>(loops.size())};
    // Nearly all slabs still fit a loop, which is found by its first corner.
    const auto key_of = [](const std::vector<std::vector<vec2>>& outlines) {
        Hasher hasher;
        if (!outlines.empty() && !outlines.front().empty()) hasher.add(outlines.front().front());
        return hasher.value();
    };
    std::unordered_multimap<std::uint64_t, std::size_t> by_corner(loops.size());
    for (std::size_t loop = 0; loop < loops.size(); ++loop)
        by_corner.emplace(key_of(loops[loop].outlines), loop);
    std::vector<ObjectId> old;
    for (const ObjectId id : world.ids_with(Trait::built)) {
        const Object& slab = world[id];
        if (!has_form(slab, form) || slab.body || slab.moving()) continue;
        const auto [first, last] = by_corner.equal_range(key_of(slab.structure->outlines));
        const auto own = std::find_if(first, last, [&](const auto& each) {
            return !match.fits[each.second] && is_slab_of(world, slab, loops[each.second]);
        });
        if (own == last) {
            old.push_back(id);
            continue;
        }
        match.kept[own->second] = match.whole[own->second] = id;
        match.fits[own->second] = true;
    }

    match.spare = {old.begin(), old.end()};
    std::vector<std::tuple<double, bool, double, std::size_t, std::size_t>> pairs;
    for (std::size_t loop = 0; loop < loops.size(); ++loop) {
        if (match.fits[loop] || old.empty()) continue;
        const std::vector<std::string> names = wall_names(world, loops[loop]);
        for (std::size_t slab = 0; slab < old.size(); ++slab) {
            const Structure& structure = *world[old[slab]].structure;
            if (const double like = likeness(names, structure.walls); like > 0)
                pairs.emplace_back(-like, structure.outlines.front() != loops[loop].outlines.front(),
                                   -loops[loop].area, loop, slab);
        }
    }
    std::ranges::sort(pairs);
    for (const auto& [unlike, differs, smallness, loop, slab] : pairs) {
        const ObjectId id = old[slab];
        if (!match.whole[loop] && covers_loop(*world[id].structure, loops[loop])) match.whole[loop] = id;
        if (!match.kept[loop] && match.spare.erase(id) > 0) match.kept[loop] = id;
    }
    return match;
}

}  // namespace

void settle_slabs(World& world, const std::vector<WallLoop>& loops, bool may_add, std::vector<Aabb>& places) {
    constexpr std::array forms{Structure::Form::floor, Structure::Form::ceiling};
    const std::array matches{match_slabs(world, loops, forms[0]), match_slabs(world, loops, forms[1])};
    for (std::size_t loop = 0; loop < loops.size(); ++loop) {
        bool has_changed = !matches[0].kept[loop] && !matches[1].kept[loop];
        for (const SlabMatch& match : matches) {
            if (!match.kept[loop] || match.fits[loop]) continue;
            has_changed = true;
            places.push_back(built_bounds(world[match.kept[loop]]));
        }
        if (has_changed) places.push_back(bounds_of(loops[loop]));
    }
    for (const SlabMatch& match : matches) {
        for (const ObjectId id : match.spare) places.push_back(built_bounds(world[id]));
    }

    for (std::size_t loop = 0; loop < loops.size(); ++loop) {
        // A slab depends on the rooms and the stairs that are over and under it.
        const vec3 reach(0.01F, widest_filled_gap + 2 * usual_slab, 0.01F);
        const Aabb own = bounds_of(loops[loop]);
        const Aabb around{own.min - reach, own.max + reach};
        if (std::ranges::none_of(places, [&](const Aabb& place) { return place.overlaps(around); })) continue;
        const bool is_new = may_add && !matches[0].kept[loop] && !matches[1].kept[loop];
        const bool is_divided_off = matches[0].whole[loop] || matches[1].whole[loop];
        for (std::size_t i = 0; i < forms.size(); ++i) {
            const ObjectId id = matches[i].kept[loop];
            if (!id && (!is_new || (is_divided_off && !matches[i].whole[loop]))) continue;
            ObjectSpec spec = slab_for(world, loops, loops[loop], forms[i]);
            if (id) {
                if (world[id].pose != spec.pose) world.place(id, spec.pose);
                set_structure(world, id, *spec.structure);
                continue;
            }
            if (const Object* like = world.find(matches[i].whole[loop])) {
                spec.finish = like->finish;
                spec.flags = like->flags;
            }
            spec.name = world.unused_name(form_names.at(static_cast<std::size_t>(forms[i])));
            (void)world.add(std::move(spec));
        }
    }
    for (const SlabMatch& match : matches) {
        for (const ObjectId id : match.spare) {
            release_children(world, id);
            world.remove(id);
        }
    }
}

}  // namespace diorama
