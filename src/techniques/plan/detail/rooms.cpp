#include "techniques/plan/detail/rooms.h"

#include <algorithm>
#include <numeric>

#include "techniques/plan/detail/faces.h"

namespace diorama::planning {
namespace {

/// Drawn for a wall that has only its inner skin.
constexpr float usual_wall = 0.1F;

enum class Use { outdoors, room, solid, opening };

struct Region {
    double perimeter = 0;
    double walled = 0;  ///< Of the perimeter.
    double opened = 0;
    double doorways = 0;     ///< Of that.
    double floored = 0;      ///< The fraction of its area.
    double thickness = 0;    ///< Of a rectangle with its area and perimeter.
    bool is_framed = false;  ///< Walls reach all its sides, unlike those of a house that stands in it.
    Use use = Use::outdoors;

    bool has_floor() const { return floored >= (perimeter - walled - opened > 0.3 ? 0.5 : 0.1); }
};

vec2 center_of(const PlanQuad& quad) {
    return (quad[0] + quad[1] + quad[2] + quad[3]) / 4.0F;
}

double area_of(const PlanQuad& quad) {
    return std::abs(cross(quad[2] - quad[0], quad[3] - quad[1])) / 2;
}

/// The face must have some area.
vec2 point_in(const Arrangement::Face& face) {
    return center_of(*std::ranges::max_element(face.quads, {}, area_of));
}

Region measure(const Arrangement::Face& face, const FloorMap& floor) {
    Region region;
    PlanRect all;
    PlanRect built;
    for (const auto& [segment, beyond] : face.borders) {
        region.perimeter += segment.length();
        all.add(PlanLine{segment.from, segment.to});
        if (segment.type == PlanSegment::Type::floor_edge) continue;
        (segment.is_opening() ? region.opened : region.walled) += segment.length();
        if (segment.type == PlanSegment::Type::doorway) region.doorways += segment.length();
        built.add(PlanLine{segment.from, segment.to});
    }
    if (face.quads.empty() || built.empty()) built = {vec2(1e9F), vec2(1e9F)};
    region.is_framed =
        built.grown(0.5F).contains(all) && region.walled + region.opened > 0.4 * region.perimeter;
    const double quarter = region.perimeter / 4;
    region.thickness =
        std::min(quarter - std::sqrt(std::max(quarter * quarter - face.area, 0.0)), std::sqrt(face.area));
    constexpr std::array fractions{0.17F, 0.5F, 0.83F};
    for (const PlanQuad& quad : face.quads) {
        for (const float u : fractions) {
            for (const float v : fractions) {
                if (floor.has_floor(
                        glm::mix(glm::mix(quad[0], quad[1], u), glm::mix(quad[3], quad[2], u), v)))
                    region.floored += area_of(quad) / 9 / face.area;
            }
        }
    }
    return region;
}

bool is_in_opening(const Arrangement::Face& face, const std::vector<PlanOpening>& openings) {
    if (face.quads.empty()) return false;
    const vec2 inside = point_in(face);
    return std::ranges::any_of(openings, [&](const PlanOpening& opening) {
        return face.area < 2.1 * opening.line.length() * opening.thickness && opening.contains(inside, 0);
    });
}

std::vector<Region> classify(const Arrangement& arrangement, const std::vector<PlanOpening>& openings,
                             const FloorMap& floor, const std::function<bool(vec2)>& is_solid) {
    constexpr double thickest_core = 0.55;
    const std::vector<Arrangement::Face>& faces = arrangement.faces;
    std::vector<Region> regions(1);
    for (std::size_t index = 1; index < faces.size(); ++index)
        regions.push_back(measure(faces[index], floor));
    // A model may be walls and nothing else.
    const bool has_floors = std::ranges::any_of(regions, [](const Region& region) {
        return region.is_framed && region.thickness > thickest_core && region.has_floor();
    });
    const auto may_be_room = [&](const Region& region) {
        return region.is_framed && (region.has_floor() || !has_floors);
    };
    std::vector<std::size_t> sealed;
    for (std::size_t index = 1; index < faces.size(); ++index) {
        Region& region = regions[index];
        const bool is_thin = region.thickness < thickest_core;
        const bool is_closet = region.doorways > 0.4 && region.doorways < 0.4 * region.perimeter &&
                               region.thickness > 0.3 && faces[index].area < 4 && may_be_room(region);
        if (is_in_opening(faces[index], openings)) {
            region.use = Use::opening;
        } else if (faces[index].area > 0.01 && is_solid(point_in(faces[index]))) {
            region.use = Use::solid;
        } else if (is_thin && !is_closet) {
            if (region.walled + region.opened >= 0.75 * region.perimeter) region.use = Use::solid;
        } else if (region.opened < 0.2) {
            sealed.push_back(index);
        } else if (may_be_room(region)) {
            region.use = Use::room;
        }
    }
    // Right behind a room's skin is the core of a wall or a pillar, however thick.
    std::ranges::stable_sort(sealed, {}, [&](std::size_t index) { return -faces[index].area; });
    for (const std::size_t index : sealed) {
        Region& region = regions[index];
        double against_rooms = 0;
        double against_cores = 0;
        for (const auto& [segment, beyond] : faces[index].borders) {
            if (segment.type == PlanSegment::Type::wall && regions[beyond].use == Use::room)
                against_rooms += segment.length();
            if (regions[beyond].use == Use::solid) against_cores += segment.length();
        }
        const bool is_post = faces[index].area < 2 && against_cores < 0.7 * region.perimeter;
        if ((against_rooms > 0.4 * region.perimeter || is_post) && region.walled > 0.9 * region.perimeter) {
            region.use = Use::solid;
        } else if (may_be_room(region)) {
            region.use = Use::room;
        }
    }
    return regions;
}

/// Takes out what only seemed to divide a room: a step in its floor, or a lintel far wider than a door's.
bool join_rooms(WallSection& section, const Arrangement& arrangement, const std::vector<Region>& regions) {
    constexpr float widest_double_door = 2;
    const auto region_beside = [&](dvec2 point, dvec2 aside) -> const Region& {
        return regions[arrangement.face_at(point + aside)];
    };
    return std::erase_if(section.segments, [&](const PlanSegment& segment) {
               if (segment.type == PlanSegment::Type::floor_edge) {
                   const Region& one = region_beside(segment.middle(), segment.normal() * 0.01);
                   const Region& other = region_beside(segment.middle(), segment.normal() * -0.01);
                   const auto is_terrace = [](const Region& region) {
                       return !region.is_framed && region.perimeter > 20;
                   };
                   return &one != &other && one.has_floor() && other.has_floor() && !is_terrace(one) &&
                          !is_terrace(other);
               }
               if (segment.opening < 0) return false;
               const PlanOpening& opening = section.openings[segment.opening];
               if (opening.is_window || opening.line.length() <= widest_double_door) return false;
               const dvec2 aside = opening.line.normal() * (opening.thickness / 2 + 0.02F);
               return region_beside(opening.line.middle(), aside).use == Use::room &&
                      region_beside(opening.line.middle(), -aside).use == Use::room;
           }) > 0;
}

/// Joins the segments that continue each other, across interruptions up to `widest_joint`.
std::vector<PlanLine> straightened(const std::vector<PlanSegment>& segments, double widest_joint) {
    std::vector<PlanLine> lines;
    for (const Collinear& line : group_by_line(segments)) {
        for (const bool forward : {true, false}) {
            std::vector<std::pair<double, double>> runs;
            for (const Collinear::Member& member : line.members) {
                if ((glm::dot(segments[member.segment].direction(), line.direction) > 0) != forward) continue;
                if (runs.empty() || member.from > runs.back().second + widest_joint)
                    runs.emplace_back(member.from, member.to);
                runs.back().second = std::max(runs.back().second, member.to);
            }
            for (const auto& [from, to] : runs) {
                if (to - from > 0.003)
                    lines.push_back({line.at(forward ? from : to), line.at(forward ? to : from)});
            }
        }
    }
    std::ranges::stable_sort(lines, {}, [](const PlanLine& line) { return -line.length(); });
    return lines;
}

PlanRoom make_room(const Arrangement& arrangement, std::size_t index) {
    constexpr int samples = 16;
    const Arrangement::Face& face = arrangement.faces[index];
    std::vector<PlanSegment> segments;
    PlanRect bounds;
    for (const auto& [segment, beyond] : face.borders) {
        if (segment.type != PlanSegment::Type::floor_edge || beyond != index) segments.push_back(segment);
        bounds.add(PlanLine{segment.from, segment.to});
    }
    // A side runs on behind the casing of a door, or a pipe.
    PlanRoom room{static_cast<float>(face.area), straightened(segments, 0.3)};
    room.spots.push_back({point_in(face)});
    for (int y = 1; y < samples; ++y) {
        for (int x = 1; x < samples; ++x) {
            const vec2 at = bounds.min + bounds.size() * vec2(x, y) / static_cast<float>(samples);
            if (arrangement.face_at(at) == index) room.spots.push_back({at});
        }
    }
    for (PlanRoom::Spot& spot : room.spots) {
        spot.clearance = bounds.size().x;
        for (const PlanLine& side : room.sides)
            spot.clearance = std::min(spot.clearance, side.distance(spot.at));
    }
    std::ranges::stable_sort(room.spots, {}, [&](const PlanRoom::Spot& spot) {
        return 0.01F * glm::distance(spot.at, bounds.center()) - spot.clearance;
    });
    return room;
}

/// An opening in only one skin is as thick as the wall is drawn; or it is a niche, with the wall's core
/// behind it.
void add_openings(Plan& plan, const WallSection& section, const Arrangement& arrangement,
                  const std::vector<Region>& regions, const FloorMap& floor) {
    plan.openings.assign(section.openings.begin(),
                         section.openings.begin() + static_cast<std::ptrdiff_t>(section.known_count));
    for (PlanOpening opening : std::span(section.openings).subspan(section.known_count)) {
        const vec2 middle = opening.line.middle();
        const vec2 aside = opening.line.normal() * (opening.thickness / 2 + usual_wall / 2);
        const Use front = regions[arrangement.face_at(middle + aside)].use;
        const Use back = regions[arrangement.face_at(middle - aside)].use;
        if (opening.thickness < 0.02F && (front == Use::solid || back == Use::solid)) {
            plan.wall_lines.push_back(opening.line);
            continue;
        }
        if (opening.thickness < 0.02F) {
            const vec2 shift =
                (front == Use::room ? -aside : vec2(0)) + (back == Use::room ? aside : vec2(0));
            opening = {{opening.line.from + shift, opening.line.to + shift}, usual_wall, opening.is_window};
        }
        // The upper part of a hall's tall window.
        opening.is_window |= !plan.rooms.empty() && front != Use::room && back != Use::room &&
                             !floor.has_floor(middle + aside) && !floor.has_floor(middle - aside);
        plan.openings.push_back(opening);
    }
}

/// The walls that have a room before them and nothing behind. They run on behind the end of a partition.
std::vector<PlanLine> find_skins(const Arrangement& arrangement, const std::vector<Region>& regions) {
    constexpr float thickest_partition = 0.7F;
    std::vector<PlanSegment> skins;
    std::vector<PlanSegment> of_cores;
    for (std::size_t index = 0; index < regions.size(); ++index) {
        for (const auto& [segment, beyond] : arrangement.faces[index].borders) {
            if (segment.type != PlanSegment::Type::wall) continue;
            const Use behind = regions[beyond].use;
            if (regions[index].use == Use::room && behind == Use::outdoors) skins.push_back(segment);
            if (regions[index].use == Use::solid && (behind == Use::outdoors || behind == Use::solid))
                of_cores.push_back(segment);
        }
    }
    const SegmentGrid grid(skins);
    std::vector<PlanSegment> all = skins;
    for (const PlanLine& end : straightened(of_cores, 0.003)) {
        const auto is_in_line = [&](std::size_t index) {
            return glm::dot(skins[index].direction(), dvec2(end.direction())) > 0.9999;
        };
        const auto joins_at = [&](vec2 at) {
            return std::ranges::any_of(grid.around(at, 0.003), is_in_line);
        };
        if (end.length() < thickest_partition && (joins_at(end.from) || joins_at(end.to)))
            all.push_back({end.from, end.to});
    }
    return straightened(all, 0.003);
}

/// Gives each of those a thickness.
void thicken_skins(Plan& plan, const WallSection& section, const Arrangement& arrangement,
                   const std::vector<Region>& regions) {
    constexpr double widest_cavity = 0.5;
    const SegmentGrid grid(section.segments);
    const std::vector<PlanLine> lines = find_skins(arrangement, regions);
    std::vector<PlanSegment> starts;
    std::vector<vec2> backs;
    for (const PlanLine& skin : lines) {
        // The median, since the end of a partition may stick out at any one place.
        const auto cavity_at = [&](float fraction) {
            return grid.cast(glm::mix(skin.from, skin.to, fraction), -skin.normal(), widest_cavity);
        };
        std::array cavities{cavity_at(0.29F), cavity_at(0.5F), cavity_at(0.79F)};
        std::ranges::sort(cavities);
        const double cavity = cavities[1];
        const bool has_back = cavity < widest_cavity && skin.length() > 0.3F;
        backs.push_back(-skin.normal() * (has_back ? static_cast<float>(cavity) : usual_wall));
        starts.push_back({skin.from, skin.from});
        plan.walls.push_back({skin.to, skin.from, skin.from + backs.back(), skin.to + backs.back()});
    }
    // Mitres, around the corners of the room.
    const SegmentGrid start_grid(starts);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const PlanLine& skin = lines[index];
        for (const std::size_t next : start_grid.around(skin.to, 0.003)) {
            const float sine = static_cast<float>(cross(skin.direction(), lines[next].direction()));
            const float cosine = glm::dot(skin.direction(), lines[next].direction());
            if (sine < 0.01F || cosine < -0.7F) continue;
            const float onward = std::clamp(
                (glm::length(backs[next]) - glm::length(backs[index]) * cosine) / sine, 0.0F, 0.5F);
            plan.walls.push_back({skin.to, skin.to + backs[index],
                                  skin.to + backs[index] + skin.direction() * onward, skin.to + backs[next]});
        }
    }
}

}  // namespace

void find_rooms(Plan& plan, WallSection section, const FloorMap& floor,
                const std::function<bool(vec2)>& is_solid) {
    std::erase_if(section.segments, [](const PlanSegment& segment) { return !(segment.length() > 1e-5); });
    Arrangement arrangement(section.segments);
    std::vector<Region> regions = classify(arrangement, section.openings, floor, is_solid);
    if (join_rooms(section, arrangement, regions)) {
        arrangement = Arrangement(section.segments);
        regions = classify(arrangement, section.openings, floor, is_solid);
    }
    for (std::size_t index = 1; index < regions.size(); ++index) {
        const std::vector<PlanQuad>& quads = arrangement.faces[index].quads;
        if (regions[index].use == Use::solid) plan.walls.insert(plan.walls.end(), quads.begin(), quads.end());
        if (regions[index].use == Use::room) plan.rooms.push_back(make_room(arrangement, index));
    }
    std::ranges::stable_sort(plan.rooms, {}, [](const PlanRoom& room) { return -room.area; });
    add_openings(plan, section, arrangement, regions, floor);
    thicken_skins(plan, section, arrangement, regions);
    for (const PlanSegment& segment : section.segments) {
        // A tall pane or leaf is no wall.
        const auto holds_it = [&](const PlanOpening& opening) {
            const float along =
                std::abs(glm::dot(vec2(segment.middle()) - opening.line.middle(), opening.line.direction()));
            return opening.contains(segment.middle(), 0) && along < opening.line.length() / 2 - 0.01F;
        };
        if (segment.type == PlanSegment::Type::wall && std::ranges::none_of(plan.openings, holds_it))
            plan.wall_lines.push_back({segment.from, segment.to});
    }
}

}  // namespace diorama::planning
