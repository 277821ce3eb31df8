#include "techniques/plan/detail/openings.h"

#include <algorithm>
#include <utility>

namespace diorama::planning {
namespace {

constexpr double touching = 0.0009;

/// An opening has wall or a window at both ends, and no wall right behind it. With one, it is the underside
/// of a wall cupboard; or, if it is in line with a wall, a niche or a face that the modeller left out.
void drop_false_openings(std::vector<PlanSegment>& segments) {
    const std::vector<PlanSegment> all = std::exchange(segments, {});
    const SegmentGrid grid(all);
    for (PlanSegment segment : all) {
        if (segment.opening >= 0) {
            segments.push_back(segment);
            continue;
        }
        const auto is_parallel = [&](const PlanSegment& other) {
            return std::abs(cross(other.direction(), segment.direction())) < 0.02;
        };
        const auto any_around = [&](dvec2 point, double radius, const auto& test) {
            return std::ranges::any_of(grid.around(point, radius), [&](std::size_t index) {
                return all[index].middle() != segment.middle() && test(all[index]);
            });
        };
        const auto holds_it = [](const PlanSegment& other) {
            return other.type != PlanSegment::Type::doorway;
        };
        const auto backs_it = [&](const PlanSegment& other) {
            return other.type == PlanSegment::Type::wall && other.length() > segment.length() + 0.1 &&
                   is_parallel(other) &&
                   std::abs(glm::dot(other.nearest(segment.middle()) - segment.middle(),
                                     segment.direction())) < 0.01;
        };
        if (segment.is_opening() &&
            !(any_around(segment.from, 0.03, holds_it) && any_around(segment.to, 0.03, holds_it)))
            continue;
        if (segment.type == PlanSegment::Type::doorway && any_around(segment.middle(), 0.45, backs_it)) {
            if (!any_around(segment.from, touching, is_parallel) ||
                !any_around(segment.to, touching, is_parallel))
                continue;
            segment.type = PlanSegment::Type::wall;
        }
        segments.push_back(segment);
    }
}

struct SegmentEnd {
    dvec2 at{0};
    dvec2 onward{0};
    std::size_t segment = 0;
};

std::vector<SegmentEnd> ends_of(const std::vector<PlanSegment>& segments) {
    std::vector<SegmentEnd> ends;
    for (std::size_t index = 0; index < segments.size(); ++index) {
        ends.push_back({segments[index].from, -segments[index].direction(), index});
        ends.push_back({segments[index].to, segments[index].direction(), index});
    }
    return ends;
}

/// Prolongs each wall that stops a door's width short of another.
void add_bare_doorways(std::vector<PlanSegment>& segments) {
    constexpr double narrowest_door = 0.55;
    const SegmentGrid grid(segments);
    struct Gap {
        PlanSegment segment;
        double wall_length = 0;
        bool is_loose = false;
    };
    std::vector<Gap> gaps;
    for (const SegmentEnd& end : ends_of(segments)) {
        if (segments[end.segment].is_opening() || segments[end.segment].length() < 0.04) continue;
        const std::vector<std::size_t> met = grid.around(end.at, 0.02);
        if (std::ranges::any_of(met, [&](std::size_t index) { return segments[index].is_opening(); }))
            continue;
        const double width = grid.cast(end.at, end.onward, widest_door);
        if (width < narrowest_door || width >= widest_door) continue;
        gaps.push_back({{end.at, end.at + end.onward * width, PlanSegment::Type::doorway},
                        segments[end.segment].length(),
                        met.size() == 1});
    }
    std::vector<PlanSegment> doorways;
    for (const Gap& gap : gaps) {
        const PlanSegment& segment = gap.segment;
        // The other skin of the same wall's end. The corner of a room, or a pillar, has none.
        const auto is_twin = [&](const Gap& other) {
            const dvec2 across = other.segment.from - segment.from;
            const double thickness = glm::length(across);
            if (thickness < 0.02 || thickness > 0.45 ||
                std::abs(glm::dot(across, segment.direction())) > 0.03 ||
                glm::dot(other.segment.direction(), segment.direction()) < 0.999)
                return false;
            const dvec2 aside = across * (0.03 / thickness);
            const bool faces_jamb = grid.around(segment.to - aside, 0.01).empty();
            return std::abs(other.segment.length() - segment.length()) < 0.1 &&
                   (faces_jamb || std::min(gap.wall_length, other.wall_length) > 1.5 * thickness) &&
                   grid.around(segment.from - aside, 0.01).empty() &&
                   grid.around(other.segment.from + aside, 0.01).empty();
        };
        const auto is_same = [&](const PlanSegment& other) {
            return glm::distance(other.middle(), segment.middle()) < 0.01;
        };
        if (((gap.is_loose && gap.wall_length > 0.25) || std::ranges::any_of(gaps, is_twin)) &&
            std::ranges::none_of(doorways, is_same))
            doorways.push_back(segment);
    }
    segments.insert(segments.end(), doorways.begin(), doorways.end());
}

/// For each door that is in no opening yet: along its shut leaf, from wall to wall.
void add_doorways_of(std::span<const PlanDoor> doors, std::vector<PlanSegment>& segments) {
    const SegmentGrid grid(segments);
    std::vector<PlanSegment> doorways;
    for (const PlanDoor& door : doors) {
        const dvec2 middle = door.leaf.middle();
        const dvec2 along = door.leaf.direction();
        const auto holds_it = [&](const PlanSegment& other) {
            return glm::distance(other.nearest(middle), middle) < 0.2;
        };
        if (!grid.around(middle, 0.2).empty() || std::ranges::any_of(doorways, holds_it)) continue;
        const double reach = door.leaf.length() / 2 + widest_door;
        const double back = grid.cast(middle, -along, reach);
        const double ahead = grid.cast(middle, along, reach);
        if (back < reach && ahead < reach)
            doorways.push_back({middle - along * back, middle + along * ahead, PlanSegment::Type::doorway});
    }
    segments.insert(segments.end(), doorways.begin(), doorways.end());
}

/// Gathers the faces that lie behind each other into openings, and adds a jamb at either side.
void pair_faces(WallSection& section) {
    constexpr double thickest_wall = 0.7;
    std::vector<PlanSegment>& segments = section.segments;
    const SegmentGrid grid(segments);
    std::vector<PlanSegment> jambs;
    for (const PlanSegment& first : segments) {
        if (!first.is_opening() || first.opening >= 0) continue;
        const auto offset_of = [&](const PlanSegment& segment) {
            return glm::dot(segment.middle() - first.from, first.normal());
        };
        std::vector<PlanSegment> faces;
        for (const std::size_t index : grid.around(first.middle(), thickest_wall)) {
            PlanSegment& segment = segments[index];
            const double aside = std::abs(glm::dot(segment.middle() - first.middle(), first.direction()));
            const auto [shorter, longer] = std::minmax({segment.length(), first.length()});
            if (!segment.is_opening() || segment.opening >= 0 ||
                std::abs(cross(segment.direction(), first.direction())) > 0.02 || aside > 0.3 * shorter ||
                longer > 2 * shorter)
                continue;
            segment.opening = static_cast<int>(section.openings.size());
            faces.push_back(segment);
            if (glm::dot(segment.direction(), first.direction()) < 0)
                std::swap(faces.back().from, faces.back().to);
        }
        std::ranges::sort(faces, {}, offset_of);
        for (std::size_t i = 1; i < faces.size(); ++i) {
            jambs.push_back({faces[i - 1].from, faces[i].from});
            jambs.push_back({faces[i - 1].to, faces[i].to});
        }
        const PlanSegment& narrowest = *std::ranges::min_element(faces, {}, &PlanSegment::length);
        const double low = offset_of(faces.front());
        const double high = offset_of(faces.back());
        const dvec2 shift = first.normal() * ((low + high) / 2 - offset_of(narrowest));
        section.openings.push_back(
            {{narrowest.from + shift, narrowest.to + shift},
             static_cast<float>(high - low),
             std::ranges::find(faces, PlanSegment::Type::window, &PlanSegment::type) != faces.end()});
    }
    const auto is_new = [&](const PlanSegment& jamb) {
        return jamb.length() > touching && grid.around(jamb.middle(), touching).empty();
    };
    std::erase_if(jambs, [&](const PlanSegment& jamb) { return !is_new(jamb); });
    segments.insert(segments.end(), jambs.begin(), jambs.end());
}

/// Prolongs each wall that stops just short of another.
void seal_joints(std::vector<PlanSegment>& segments) {
    constexpr double widest_joint = 0.05;
    const SegmentGrid grid(segments);
    std::vector<PlanSegment> seals;
    for (const SegmentEnd& end : ends_of(segments)) {
        if (segments[end.segment].length() < 0.1) continue;
        const dvec2 start = end.at - end.onward * 0.0015;
        const double distance = grid.cast(start, end.onward, widest_joint);
        const PlanSegment seal{end.at, start + end.onward * distance};
        if (distance < widest_joint && grid.around(seal.middle(), 0.0002).empty()) seals.push_back(seal);
    }
    segments.insert(segments.end(), seals.begin(), seals.end());
}

/// Joins each loose end to another, or to the wall ahead: careless joints, and the holes of a scan.
void bridge_gaps(std::vector<PlanSegment>& segments) {
    constexpr double widest_crack = 0.45;
    const SegmentGrid grid(segments);
    std::vector<SegmentEnd> loose = ends_of(segments);
    std::erase_if(loose, [&](const SegmentEnd& end) { return grid.around(end.at, touching).size() > 1; });
    std::vector<PlanSegment> points;
    points.reserve(loose.size());
    for (const SegmentEnd& end : loose) points.push_back({end.at, end.at});
    const SegmentGrid loose_grid(points);

    std::vector<PlanSegment> bridges;
    for (const SegmentEnd& end : loose) {
        PlanSegment best{end.at, end.at + end.onward * widest_door};
        bool found = false;
        const auto offer = [&](dvec2 to) {
            const double distance = glm::distance(to, end.at);
            if (distance < touching || distance >= best.length() ||
                glm::dot(to - end.at, end.onward) < -0.1 * distance)
                return;
            best.to = to;
            found = true;
        };
        for (const std::size_t other : loose_grid.around(end.at, widest_door)) offer(loose[other].at);
        for (const std::size_t other : grid.around(end.at, 0.15)) offer(segments[other].nearest(end.at));
        if (best.length() > widest_crack) best.type = PlanSegment::Type::floor_edge;
        if (found) bridges.push_back(best);
        if (found || segments[end.segment].length() < 0.2) continue;
        // One skin of a wall may be left out where stairs or a cupboard hide it.
        for (const SegmentEnd& other : loose) {
            const PlanSegment gap{end.at, other.at};
            if (glm::dot(other.onward, end.onward) > -0.9999 ||
                glm::dot(gap.to - gap.from, end.onward) < widest_door ||
                std::abs(cross(end.onward, gap.to - gap.from)) > touching)
                continue;
            const auto is_backed = [&](double fraction) {
                const dvec2 at = glm::mix(gap.from, gap.to, fraction);
                return std::min(grid.cast(at, gap.normal(), 1), grid.cast(at, -gap.normal(), 1)) <
                           widest_crack &&
                       grid.around(at, touching).empty();
            };
            if (std::ranges::all_of(std::array{0.1, 0.3, 0.5, 0.7, 0.9}, is_backed)) bridges.push_back(gap);
        }
    }
    segments.insert(segments.end(), bridges.begin(), bridges.end());
}

}  // namespace

void close_openings(WallSection& section, std::span<const PlanDoor> doors) {
    drop_false_openings(section.segments);
    add_bare_doorways(section.segments);
    add_doorways_of(doors, section.segments);
    pair_faces(section);
    seal_joints(section.segments);
    bridge_gaps(section.segments);
}

}  // namespace diorama::planning
