#include "techniques/portal/space.h"

#include <algorithm>
#include <cassert>

#include "techniques/geometry/polygon.h"
#include "techniques/portal/cut.h"

namespace diorama {
namespace {

// A shape in a corner can be in one gate while its far end is in the next.
constexpr int deepest_fold = 2;
// Each gate cuts what the others have left, so a heap of overlapping portals would multiply the triangles.
constexpr std::size_t most_gates_entered = 3;
// Long sweeps go in pieces, since a box around the whole path would hold most of the room.
constexpr float sweep_piece_length = 1;

/// Replaces each triangle from `first` on with the pieces that `cut` appends for it.
template <typename Cut>
void recut(Surroundings& all, std::size_t first, Cut&& cut) {
    const std::size_t last = all.triangles.size();
    for (std::size_t i = first; i < last; ++i) {
        const ObjectId owner = all.objects[i];
        const std::uint8_t frame = all.frame_of[i];
        cut(Triangle(all.triangles[i]), owner, all.triangles);
        all.objects.resize(all.triangles.size(), owner);
        all.frame_of.resize(all.triangles.size(), frame);
    }
    const auto erase = [&](auto& column) {
        column.erase(column.begin() + static_cast<std::ptrdiff_t>(first),
                     column.begin() + static_cast<std::ptrdiff_t>(last));
    };
    erase(all.triangles);
    erase(all.objects);
    erase(all.frame_of);
}

void keep_in_front(const Plane& plane, Surroundings& all, std::size_t first) {
    recut(all, first, [&](const Triangle& triangle, ObjectId /*owner*/, std::vector<Triangle>& out) {
        Polygon(triangle).clipped(plane).for_each_triangle(
            [&](const Triangle& piece) { out.push_back(piece); });
    });
}

bool lies_in(const Opening* opening, vec3 point, vec3 normal) {
    return opening && std::abs(opening->plane().distance(point)) < opening_thickness &&
           std::abs(glm::dot(normal, opening->normal())) > 0.5F;
}

Aabb bounds_of(const ShapeQuery& probe) {
    if (probe.wanted) return probe.wanted->bounds();
    return std::visit([](const auto& held) { return held.bounds(); }, probe.shape).grown(probe.reach);
}

vec3 center_of(const ShapeQuery& probe) {
    const Obb* box = std::get_if<Obb>(&probe.shape);
    return box ? box->pose.position : std::get<Capsule>(probe.shape).center();
}

bool gets_into(const ShapeQuery& probe, const Opening& opening) {
    if (probe.wanted) return enters(opening, *probe.wanted, center_of(probe));
    if (const Obb* box = std::get_if<Obb>(&probe.shape)) return reaches(opening, *box, probe.reach);
    return reaches(opening, std::get<Capsule>(probe.shape), vec3(0), probe.reach);
}

/// A quick test, for a level with many portals. The sphere holds all that the probe asks about. A later move
/// of a step may be wholly behind the opening, having come from where the step began.
bool is_far(const ShapeQuery& probe, const Opening& opening, vec3 center, float radius) {
    const float since_start = probe.wanted ? glm::distance(center_of(probe), center) : 0;
    return glm::distance(center, opening.pose.position) >
           radius + since_start + glm::length(opening.half_size) + opening.lift + 0.1F;
}

/// A move in any direction may go into the opening or past it; a straight one does only one of them.
std::optional<Plane> side_passed(const Opening& opening, const ShapeQuery& probe) {
    if (probe.wanted) return std::nullopt;
    return std::visit([&](const auto& held) { return diorama::side_passed(opening, held); }, probe.shape);
}

/// Each gate's index, and the result of `side_passed`.
using Entered = SmallVector<std::pair<std::size_t, std::optional<Plane>>, 2>;

/// The nearest few, less those that another hides.
Entered foremost_of(Entered entered, std::span<const Gate> gates, vec3 center) {
    const auto entry_of = [&](const auto& each) -> const Opening& { return gates[each.first].entry; };
    if (entered.size() > most_gates_entered)
        std::ranges::sort(entered, {}, [&](const auto& each) {
            return std::pair(distance_to(entry_of(each), center), each.first);
        });
    Entered kept;
    for (const auto& each : entered) {
        const auto hides = [&](const auto& other) {
            const Opening& front = entry_of(other);
            const auto is_behind = [&](vec3 corner) {
                return front.plane().distance(corner) < -front.lift - 0.05F;
            };
            return !other.second && std::ranges::all_of(entry_of(each).corners(), is_behind);
        };
        if (kept.size() < most_gates_entered && std::ranges::none_of(entered, hides)) kept.push_back(each);
    }
    return kept;
}

ShapeQuery mapped(const SpaceMap& map, const ShapeQuery& probe) {
    return {std::visit([&](const auto& held) { return decltype(probe.shape)(map * held); }, probe.shape),
            probe.reach * map.scale, probe.wanted ? std::optional(map * *probe.wanted) : std::nullopt};
}

/// A collider, or the image of one beyond a gate.
struct ColliderImage : Collider {
    SpaceMap map;  ///< From the collider to where it is met.
    /// In the collider's own place, only what is in front of these is there.
    std::array<std::optional<Plane>, 2> slices;
    bool is_clone = false;
};

/// Between portals of two sizes that face each other, a cast would scale out of the range of floats.
bool is_measurable(float scale) {
    return scale > 1e-6F && scale < 1e6F;
}

struct RayHit {
    float distance = 0;
    Hit hit;
};

}  // namespace

/// One query's work, so that its parts need not pass everything to each other.
struct Space::Query {
    const Space& space;
    const Colliders& colliders;
    const QueryOptions& options;
    std::optional<GatePass> pass = options.pass;  ///< As the gates on a cast's way have left it.

    bool accepts(const Collider& collider) const { return !options.accept || options.accept(collider); }

    /// `find` appends the colliders near the query as a given map takes it.
    template <typename Find, typename Visit>
    void for_each_image(Find&& find, Visit&& visit) const {
        const auto slices_of = [&](const Collider& collider, const Gate* through) {
            std::array<std::optional<Plane>, 2> slices;
            std::size_t count = 0;
            for (const Gate& gate : space.gates_) {
                if (!collider.loose || count == slices.size() || !colliders.is_in(collider.id, gate))
                    continue;
                slices[count++] = &gate == through ? gate.entry.plane().flipped() : gate.entry.plane();
            }
            return slices;
        };
        space.found_.clear();
        find(SpaceMap(), space.found_);
        for (const Collider& collider : space.found_) {
            if (accepts(collider)) visit(ColliderImage{collider, {}, slices_of(collider, nullptr)});
        }
        if (options.fixed_only || !options.through_gates || !space.remedies_.clones) return;
        for (const Gate& gate : space.gates_) {
            space.found_.clear();
            find(inverse(gate.map), space.found_);
            for (const Collider& collider : space.found_) {
                if (collider.loose && colliders.is_in(collider.id, gate) && accepts(collider))
                    visit(ColliderImage{collider, gate.map, slices_of(collider, &gate), true});
            }
        }
    }

    std::optional<RayHit> first_hit(const Ray& ray, float length, const Opening* came_from,
                                    const Opening* goes_into) const {
        std::optional<RayHit> first;
        const auto find = [&](const SpaceMap& map, auto& out) {
            colliders.find_along(map.point(ray.origin), map.point(ray.at(length)), options.fixed_only, out);
        };
        for_each_image(find, [&](const ColliderImage& image) {
            const Ray local = image.is_clone ? Ray{image.map.local_point(ray.origin),
                                                   image.map.local_direction(ray.direction)}
                                             : ray;
            const auto consider = [&](float local_distance, vec3 normal) {
                const float distance = local_distance * image.map.scale;
                // Of two surfaces in one place the later is drawn, so it is the one that is hit.
                if (distance > (first ? first->distance : length)) return;
                for (const auto& slice : image.slices) {
                    if (slice && slice->distance(local.at(local_distance)) < 0) return;
                }
                normal = image.map.direction(glm::faceforward(normal, local.direction, normal));
                const vec3 point = ray.at(distance);
                if (!image.loose && (lies_in(came_from, point, normal) || lies_in(goes_into, point, normal)))
                    return;
                first = RayHit{distance, {point, normal, image.id}};
            };
            if (const auto sphere = colliders.sphere(image.id)) {
                const auto distance = intersect_sphere(local, sphere->a, sphere->radius);
                if (distance) consider(*distance, glm::normalize(local.at(*distance) - sphere->a));
                return;
            }
            space.pieces_.clear();
            const vec3 end = local.at((first ? first->distance : length) / image.map.scale + 0.001F);
            colliders.triangles_along(image.id, local.origin, end, space.pieces_);
            for (const Triangle& triangle : space.pieces_) {
                const auto distance = intersect(local, triangle);
                if (!distance) continue;
                const dvec3 a(triangle.a);
                consider(*distance, glm::normalize(glm::cross(dvec3(triangle.b) - a, dvec3(triangle.c) - a)));
            }
        });
        return first;
    }

    /// With no wall cut open.
    void add_plain(const Aabb& box, const std::optional<Reach>& wanted, Surroundings& out) const {
        const auto mapped_box = [&](const SpaceMap& map) {
            return map == SpaceMap() ? box : (map * Obb::of(box)).bounds();
        };
        const auto find = [&](const SpaceMap& map, auto& found) {
            colliders.find(mapped_box(map), options.fixed_only, found);
        };
        const auto own_frame = static_cast<std::uint8_t>(out.frames.size() - 1);
        for_each_image(find, [&](const ColliderImage& image) {
            const std::size_t first = out.triangles.size();
            const bool is_clone = image.map != SpaceMap();
            const SpaceMap back = is_clone ? inverse(image.map) : SpaceMap();
            if (is_clone && out.frames.back() != back * out.frames[own_frame])
                out.frames.push_back(back * out.frames[own_frame]);
            if (wanted && !image.loose) {
                colliders.triangles_near(image.id, *wanted, out.triangles);
            } else {
                colliders.triangles_in(image.id, mapped_box(back), out.triangles);
            }
            out.objects.resize(out.triangles.size(), image.id);
            out.frame_of.resize(out.triangles.size(),
                                is_clone ? static_cast<std::uint8_t>(out.frames.size() - 1) : own_frame);
            for (const auto& slice : image.slices) {
                if (slice) keep_in_front(*slice, out, first);
            }
            if (!is_clone) return;
            for (std::size_t i = first; i < out.triangles.size(); ++i)
                out.triangles[i] = image.map * out.triangles[i];
        });
    }

    void open_wall(std::size_t gate, const std::optional<Plane>& beside, Surroundings& out,
                   std::size_t first) const {
        recut(out, first, [&](const Triangle& triangle, ObjectId owner, std::vector<Triangle>& pieces) {
            if (space.remedies_.cut_opening) {
                cut_open(space.gates_[gate].entry, triangle, pieces, beside);
            } else if (owner != space.carriers_[gate].wall) {
                pieces.push_back(triangle);
            }
        });
    }

    /// The rim is added even if the shape does not enter the gate, so that it never appears inside it. A gate
    /// that would scale the shape too far gets a face as well.
    void add_rim(std::size_t gate, const ShapeQuery& probe, bool shut, std::uint8_t frame_index,
                 Surroundings& out) const {
        const Opening& entry = space.gates_[gate].entry;
        const auto [wall, own_frame] = space.carriers_[gate];
        const bool is_in_front = entry.plane().distance(center_of(probe)) >= -entry.lift - opening_thickness;
        if (!space.remedies_.cut_opening || !(is_in_front || own_frame)) return;
        const Aabb around = bounds_of(probe);
        const Aabb frame = entry.box().bounds().grown(entry.lift + 5 * opening_thickness);
        if (!around.overlaps(frame)) return;
        space.found_.clear();
        colliders.find(frame, true, space.found_);
        const auto carrier = std::ranges::find(space.found_, own_frame ? own_frame : wall, &Collider::id);
        if (carrier == space.found_.end() || !accepts(*carrier)) return;
        for (const Triangle& side : jambs(entry)) {
            if (around.overlaps(side.bounds())) out.triangles.push_back(side);
        }
        if (shut && is_in_front) {
            const auto [a, b, c, d] = entry.corners();
            out.triangles.insert(out.triangles.end(), {{a, b, c}, {a, c, d}});
        }
        out.objects.resize(out.triangles.size(), carrier->id);
        out.frame_of.resize(out.triangles.size(), frame_index);
    }

    /// The last of `out.frames` leads from the first probe's frame to this one's.
    void add_folded(const ShapeQuery& probe, PortalId came_from, int depth, Surroundings& out) const {
        const std::size_t first = out.triangles.size();
        const SpaceMap frame = out.frames.back();
        const auto frame_index = static_cast<std::uint8_t>(out.frames.size() - 1);
        std::optional<GatePass> here = pass;
        if (here) here->scale *= frame.scale;
        const Aabb around = bounds_of(probe);
        const float radius = glm::length(around.size()) / 2;
        const auto gates =
            options.through_gates && depth < deepest_fold ? space.gates() : std::span<const Gate>();
        SmallVector<std::size_t, 8> nearby;
        Entered entered;
        for (std::size_t gate = 0; gate < gates.size(); ++gate) {
            const Opening& entry = gates[gate].entry;
            if (gates[gate].entry_id == came_from || is_far(probe, entry, around.center(), radius)) continue;
            nearby.push_back(gate);
            if ((!here || here->opens(gates[gate])) && gets_into(probe, entry))
                entered.push_back({gate, options.in_opening ? std::nullopt : side_passed(entry, probe)});
        }
        if (entered.size() > 1) entered = foremost_of(entered, gates, center_of(probe));
        std::optional<Reach> wanted = probe.wanted;
        // The first triangle in the way may be about to be cut out.
        if (wanted && (!entered.empty() || depth > 0)) wanted->first_only = false;
        add_plain(around, wanted, out);

        const auto add_rims = [&](bool of_entered) {
            for (const std::size_t gate : nearby) {
                if ((std::ranges::count(entered, gate, &Entered::value_type::first) > 0) != of_entered)
                    continue;
                const bool shut = here && !here->is_in_range(gates[gate]) && !here->is_behind(gates[gate]);
                add_rim(gate, probe, shut, frame_index, out);
            }
        };
        // Another portal's rim is cut away like all else that lies behind an opening.
        add_rims(false);
        for (const auto& [gate, beside] : entered) open_wall(gate, beside, out, first);
        add_rims(true);
        if (!space.remedies_.clones) return;
        for (const auto& [index, beside] : entered) {
            const Gate& gate = gates[index];
            const std::size_t first_beyond = out.triangles.size();
            out.frames.push_back(gate.map * frame);
            add_folded(mapped(gate.map, probe), gate.exit_id, depth + 1, out);
            keep_in_front(beyond(gate.exit), out, first_beyond);
            if (beside) keep_in_front(gate.map * beside->flipped(), out, first_beyond);
            const SpaceMap back = inverse(gate.map);
            for (std::size_t i = first_beyond; i < out.triangles.size(); ++i)
                out.triangles[i] = back * out.triangles[i];
        }
    }

    void find_triangles(const ShapeQuery& probe, Surroundings& out) const {
        out.triangles.clear();
        out.objects.clear();
        out.frame_of.clear();
        out.frames.assign(1, SpaceMap());
        add_folded(probe, {}, 0, out);
    }
};

Space::Snapshot Space::snapshot() const {
    // Every member is named, so that a new one cannot be forgotten.
    const auto& [remedies, portals, last_id, gates, carriers, found, pieces, swept] = *this;
    return {portals, last_id, gates, carriers};
}

void Space::restore(const Snapshot& snapshot) {
    portals_ = snapshot.portals;
    last_id_ = snapshot.last_id;
    gates_ = snapshot.gates;
    carriers_ = snapshot.carriers;
}

PortalId Space::add_portal(const Opening& opening, ObjectId frame) {
    assert(opening.half_size.x > 0 && opening.half_size.y > 0);
    last_id_ = PortalId{static_cast<unsigned>(last_id_) + 1};
    portals_.push_back({last_id_, opening, frame});
    return last_id_;
}

void Space::move_portal(PortalId id, const Opening& opening) {
    assert(portal(id));
    std::ranges::find(portals_, id, &Portal::id)->opening = opening;
    for (Gate& gate : gates_) {
        if (gate.entry_id != id && gate.exit_id != id) continue;
        (gate.entry_id == id ? gate.entry : gate.exit) = opening;
        gate.map = diorama::link(gate.entry, gate.exit).map;
    }
}

const Opening* Space::portal(PortalId id) const {
    const auto found = std::ranges::find(portals_, id, &Portal::id);
    return found == portals_.end() ? nullptr : &found->opening;
}

const Gate* Space::gate(PortalId entry) const {
    const auto found = std::ranges::find(gates_, entry, &Gate::entry_id);
    return found == gates_.end() ? nullptr : &*found;
}

void Space::remove_portal(PortalId id) {
    std::erase_if(portals_, [id](const Portal& portal) { return portal.id == id; });
    for (std::ptrdiff_t gate = std::ssize(gates_) - 1; gate >= 0; --gate) {
        if (gates_[gate].entry_id != id && gates_[gate].exit_id != id) continue;
        gates_.erase(gates_.begin() + gate);
        carriers_.erase(carriers_.begin() + gate);
    }
}

void Space::link(PortalId first, PortalId second, const Colliders& colliders) {
    assert(first != second && portal(first) && portal(second));
    for (const auto& [from, to] : {std::pair(first, second), std::pair(second, first)}) {
        assert(!gate(from));
        const Opening& entry = *portal(from);
        const auto behind = [&](vec2 at) {
            const Ray inward{entry.pose.point({at, 0.01F}), -entry.normal()};
            return raycast(colliders, inward, entry.lift + 0.1F, {.fixed_only = true, .through_gates = false})
                .hit;
        };
        auto hit = behind(vec2(0));
        if (!hit) hit = behind(entry.half_size / 3.0F);  // The middle may be on a seam.
        carriers_.push_back(
            {hit ? hit->object : ObjectId{}, std::ranges::find(portals_, from, &Portal::id)->frame});
        gates_.push_back({entry, *portal(to), diorama::link(entry, *portal(to)).map, from, to});
    }
}

Trace Space::raycast(const Colliders& colliders, const Ray& ray, float max_distance,
                     const QueryOptions& options) const {
    Trace trace;
    Ray current = ray;
    SpaceMap map;
    const Gate* came_through = nullptr;
    Query query{*this, colliders, options};
    while (true) {
        const float left = (max_distance - trace.distance) * map.scale;
        const auto next = options.through_gates
                              ? first_crossing(gates_, current.origin, current.at(left), query.pass)
                              : std::nullopt;
        const Gate* gate = next ? &gates_[next->gate] : nullptr;
        const float length = gate ? left * next->fraction : left;
        const auto first = query.first_hit(current, length, came_through ? &came_through->exit : nullptr,
                                           gate ? &gate->entry : nullptr);
        const float travelled = first ? first->distance : length;
        trace.segments.push_back(
            {current.origin, current.at(travelled), map, came_through ? came_through->entry_id : PortalId{}});
        trace.distance += travelled / map.scale;
        if (first) trace.hit = first->hit;
        if (first || !gate || trace.gates() == max_gates_per_move) return trace;

        current = {gate->map.point(trace.end()), glm::normalize(gate->map.direction(current.direction))};
        current.origin -= gate->exit.normal() * gate->exit.plane().distance(current.origin);
        map = gate->map * map;
        if (!is_measurable(map.scale)) return trace;
        if (query.pass) query.pass->scale *= gate->map.scale;
        came_through = gate;
    }
}

Trace Space::shape_cast(const Colliders& colliders, const Capsule& shape, vec3 displacement,
                        const QueryOptions& options) const {
    assert(shape.radius >= 0);
    Trace trace{{{shape.center(), shape.center(), {}}}};
    Capsule current = shape;
    float piece_length = std::max(sweep_piece_length, glm::length(displacement) / 256);
    Query query{*this, colliders, options};
    // A move that is not a number would never be used up.
    while (displacement != vec3(0) && !glm::any(glm::isnan(displacement))) {
        const float length = glm::length(displacement);
        vec3 step = length > piece_length ? displacement * (piece_length / length) : displacement;
        const vec3 center = current.center();
        const auto next =
            options.through_gates ? first_crossing(gates_, center, center + step, query.pass) : std::nullopt;
        if (next) step *= next->fraction;

        query.find_triangles({current, 0, Reach{current, step, 0, true}}, swept_);
        const auto hit = sweep(current, step, swept_.triangles);
        if (hit) step *= hit->fraction;
        current = current.moved(step);
        displacement -= step;
        trace.segments.back().to = current.center();
        trace.distance += glm::length(step) / trace.map().scale;
        if (hit) trace.hit = Hit{hit->point, hit->normal, swept_.objects[hit->triangle]};
        if (hit || (next && trace.gates() == max_gates_per_move)) break;
        if (!next) continue;

        const SpaceMap& map = gates_[next->gate].map;
        if (!is_measurable(map.scale * trace.map().scale)) break;
        current = map * current;
        displacement = map.vector(displacement);
        piece_length *= map.scale;
        if (query.pass) query.pass->scale *= map.scale;
        trace.segments.push_back(
            {current.center(), current.center(), map * trace.map(), gates_[next->gate].entry_id});
    }
    return trace;
}

void Space::find_triangles(const Colliders& colliders, const ShapeQuery& probe, const QueryOptions& options,
                           Surroundings& out) const {
    Query{*this, colliders, options}.find_triangles(probe, out);
}

}  // namespace diorama
