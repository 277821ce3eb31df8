#include "editor/carving/cut_finder.h"

#include <algorithm>
#include <set>

#include "core/submodel.h"
#include "editor/level/follow_room.h"

namespace diorama {
namespace {

float scale_of(const mat4& map) {
    return glm::length(vec3(map[0]));
}

/// The maps of a room only scale, shift and swap axes.
Aabb mapped_box(const mat4& map, const Aabb& box) {
    Aabb mapped;
    for (const vec3 corner : {box.min, box.max}) mapped.add(vec3(map * vec4(corner, 1)));
    return mapped;
}

bool is_same_box(const Aabb& a, const Aabb& b) {
    // Exporters round differently.
    const float tolerance = 0.0006F + 2e-5F * max_component(glm::abs(a.max));
    return max_component(glm::max(glm::abs(a.min - b.min), glm::abs(a.max - b.max))) < tolerance;
}

bool is_same_area(float a, float b) {
    return std::abs(a - b) <= 0.004F * std::max(a, b);
}

std::size_t triangles_in(const Cut& cut) {
    std::size_t count = 0;
    for (const Cut::Run& run : cut.runs) count += run.count;
    return count;
}

float area_after(const mat4& map, const Cut& cut) {
    return cut.area * scale_of(map) * scale_of(map);
}

FoundCut found_unchanged(std::vector<std::uint32_t> triangles, const Cut& cut, const mat4& map, vec3 shift) {
    const bool is_still = map == mat4(1) && glm::length(shift) < 0.001F;
    return {FoundCut::Match::same, std::move(triangles),
            is_still ? cut.origin : Pose{shift} * mapped_pose(map, cut.origin), scale_of(map)};
}

}  // namespace

Aabb CutFinder::bounds_of(std::span<const std::uint32_t> triangles) const {
    Aabb bounds;
    for (const std::uint32_t triangle : triangles) bounds.add(model_.mesh().triangle(triangle).bounds());
    return bounds;
}

float CutFinder::area_of(std::span<const std::uint32_t> triangles) const {
    double area = 0;
    for (const std::uint32_t triangle : triangles)
        area += glm::length(model_.mesh().triangle(triangle).area_normal());
    return static_cast<float>(area / 2);
}

auto CutFinder::candidates() -> std::vector<Candidate> {
    std::vector<Candidate> all;
    for (const DoorLeaf& leaf : room_.leaves()) all.push_back({leaf.shells, &leaf});
    for (const FurniturePiece& piece : room_.pieces()) all.push_back({piece.shells});
    for (Candidate& candidate : all) {
        for (const std::uint32_t shell : candidate.shells)
            candidate.triangle_count += room_.shells().shells()[shell].triangles.size();
    }
    return all;
}

auto CutFinder::alike(std::size_t triangle_count, float area) -> std::vector<Candidate> {
    std::vector<Candidate> all = candidates();
    std::erase_if(all, [&](const Candidate& other) {
        return other.triangle_count != triangle_count ||
               !is_same_area(area_of(room_.triangles_of(other.shells)), area);
    });
    return all;
}

Cut CutFinder::describe(std::span<const std::uint32_t> triangles, const Pose& origin) {
    Cut cut{.origin = origin,
            .area = area_of(triangles),
            .room_reading = room_.reading_,
            .room_bounds = model_.bounds};
    std::set<std::uint32_t> shells;
    for (const std::uint32_t triangle : triangles) {
        const Part& part = model_.parts[part_with(model_, triangle)];
        const std::uint32_t number = triangle - part.first_index / 3;
        if (cut.runs.empty() || cut.runs.back().first + cut.runs.back().count != number ||
            cut.runs.back().part != part.name)
            cut.runs.push_back({part.name, number});
        ++cut.runs.back().count;
        shells.insert(room_.shells().shell_of(triangle));
    }
    for (const std::uint32_t shell : shells)
        cut.shells.push_back(bounds_of(room_.shells().shells()[shell].triangles));
    cut.has_twin = std::ranges::any_of(alike(triangles.size(), cut.area), [&](const Candidate& other) {
        return !shells.contains(other.shells.front());
    });
    return cut;
}

std::optional<FoundCut> CutFinder::by_numbers(const Cut& cut, const mat4& map) const {
    std::vector<std::uint32_t> triangles;
    if (triangles_in(cut) > model_.mesh().triangle_count()) return std::nullopt;
    for (const Cut::Run& run : cut.runs) {
        const auto part = room_.part_named(run.part);
        if (!part || run.first + run.count > model_.parts[*part].index_count / 3) return std::nullopt;
        for (std::uint32_t i = 0; i < run.count; ++i)
            triangles.push_back(model_.parts[*part].first_index / 3 + run.first + i);
    }
    std::ranges::sort(triangles);
    const Aabb expected = mapped_box(map, cut.bounds());
    const Aabb bounds = bounds_of(triangles);
    // Its numbers may be its twin's by now.
    const vec3 shift = cut.has_twin ? vec3(0) : bounds.center() - expected.center();
    if (!is_same_box(bounds, {expected.min + shift, expected.max + shift}) ||
        !is_same_area(area_of(triangles), area_after(map, cut)))
        return std::nullopt;
    return found_unchanged(std::move(triangles), cut, map, shift);
}

std::optional<FoundCut> CutFinder::by_shells(const Cut& cut, const mat4& map) {
    const Aabb around = mapped_box(map, cut.bounds()).grown(0.002F);
    const Aabb in_room_frame =
        (Pose{vec3(0), glm::conjugate(room_.shells().frame())} * Obb::of(around)).bounds();
    std::vector<std::uint32_t> triangles;
    for (const Shell& shell : room_.shells().shells()) {
        if (!in_room_frame.overlaps(shell.bounds)) continue;
        const Aabb bounds = bounds_of(shell.triangles);
        if (std::ranges::any_of(cut.shells,
                                [&](const Aabb& own) { return is_same_box(bounds, mapped_box(map, own)); }))
            triangles.insert(triangles.end(), shell.triangles.begin(), shell.triangles.end());
    }
    if (triangles.empty() || !is_same_area(area_of(triangles), area_after(map, cut))) return std::nullopt;
    std::ranges::sort(triangles);
    return found_unchanged(std::move(triangles), cut, map, vec3(0));
}

FoundCut CutFinder::found_as(const Candidate& candidate, const Cut& cut, const mat4& map) {
    std::vector<std::uint32_t> triangles = room_.triangles_of(candidate.shells);
    const Aabb expected = mapped_box(map, cut.bounds());
    const Aabb bounds = bounds_of(triangles);
    if (is_same_box(bounds, expected) && is_same_area(area_of(triangles), area_after(map, cut)))
        return found_unchanged(std::move(triangles), cut, map, vec3(0));
    const Pose origin =
        candidate.leaf ? candidate.leaf->pose : stance_of(room_.shells(), candidate.shells).pose;
    return {FoundCut::Match::reshaped, std::move(triangles), origin, scale_of(map)};
}

std::optional<FoundCut> CutFinder::by_shape(const Cut& cut, const mat4& map) {
    const std::vector<Candidate> all = alike(triangles_in(cut), area_after(map, cut));
    if (all.empty()) return std::nullopt;
    const Aabb expected = mapped_box(map, cut.bounds());
    const auto distance_to = [&](const Candidate& candidate) {
        return glm::distance(bounds_of(room_.triangles_of(candidate.shells)).center(), expected.center());
    };
    const Candidate& nearest = *std::ranges::min_element(all, {}, distance_to);
    FoundCut found = found_as(nearest, cut, map);
    if (cut.has_twin && distance_to(nearest) > 0.5F * std::max(expected.size().x, expected.size().z))
        found.match = FoundCut::Match::twin;
    return found;
}

std::optional<FoundCut> CutFinder::by_place(const Cut& cut, const mat4& map) {
    constexpr float margin = 0.05F;
    const Aabb expected = mapped_box(map, cut.bounds()).grown(margin);
    const auto volume = [](vec3 size) { return size.x * size.y * size.z; };
    float most_shared = 0.5F;
    std::optional<Candidate> best;
    for (const Candidate& candidate : candidates()) {
        const Aabb bounds = bounds_of(room_.triangles_of(candidate.shells)).grown(margin);
        const float both =
            volume(glm::max(glm::min(bounds.max, expected.max) - glm::max(bounds.min, expected.min), 0.0F));
        const float shared = both / (volume(bounds.size()) + volume(expected.size()) - both);
        if (shared > most_shared) std::tie(most_shared, best) = std::pair(shared, candidate);
    }
    return best ? std::optional(found_as(*best, cut, map)) : std::nullopt;
}

FoundCut CutFinder::find(const Cut& cut) {
    // A file that is read in another unit may be the same room at another scale, or have been written so.
    const RoomFit then{cut.room_reading.unit, cut.room_reading.up, cut.room_bounds};
    const std::array maps{room_map(then, room_.reading_, model_.bounds), mat4(1)};
    const auto first_of = [&](auto way) {
        const std::optional<FoundCut> found = (this->*way)(cut, maps[0]);
        return found || maps[0] == maps[1] ? found : (this->*way)(cut, maps[1]);
    };
    std::optional<FoundCut> found = first_of(&CutFinder::by_numbers);
    if (!found) found = first_of(&CutFinder::by_shells);
    if (!found) found = first_of(&CutFinder::by_shape);
    if (!found || found->match == FoundCut::Match::twin) {
        if (auto in_its_place = first_of(&CutFinder::by_place)) found = std::move(in_its_place);
    }
    return found.value_or(FoundCut());
}

}  // namespace diorama
