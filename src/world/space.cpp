#include "world/space.h"

#include <algorithm>
#include <variant>

#include "techniques/geometry/polygon.h"
#include "techniques/portal/cut.h"

namespace diorama {
namespace {

// A shape in a corner can be in one gate while its far end is in the next.
constexpr int deepest_fold = 2;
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

/// Appends the object's box, where that stands in for it.
bool add_stand_in(const Filter& filter, const Object& object, std::vector<Triangle>& out) {
    if (filter.purpose != Filter::Purpose::sight || !object.flags.camera_box) return false;
    for (const Triangle& side : triangles_of(*object.box())) out.push_back(side);
    return true;
}

bool lies_in(const Opening* opening, vec3 point, vec3 normal) {
    return opening && std::abs(opening->plane().distance(point)) < opening_thickness &&
           std::abs(glm::dot(normal, opening->normal())) > 0.5F;
}

}  // namespace

/// A shape, and how far it may move.
struct Space::Probe {
    std::variant<Obb, Capsule> shape;
    float reach = 0;
    std::optional<Reach> wanted;  ///< One test among those of a step that begins at `shape`.

    Aabb bounds() const {
        if (wanted) return wanted->bounds();
        return std::visit([](const auto& held) { return held.bounds(); }, shape).grown(reach);
    }
    vec3 center() const {
        const Obb* box = std::get_if<Obb>(&shape);
        return box ? box->pose.position : std::get<Capsule>(shape).center();
    }
    bool gets_into(const Opening& opening) const {
        if (wanted) return enters(opening, *wanted, center());
        if (const Obb* box = std::get_if<Obb>(&shape)) return reaches(opening, *box, reach);
        return reaches(opening, std::get<Capsule>(shape), vec3(0), reach);
    }
    /// A move in any direction may go into the opening or past it; a straight one does only one of them.
    std::optional<Plane> beside(const Opening& opening) const {
        if (wanted) return std::nullopt;
        return std::visit([&](const auto& held) { return side_passed(opening, held); }, shape);
    }
    Probe mapped(const Pose& map) const {
        return {std::visit([&](const auto& held) { return decltype(shape)(map * held); }, shape), reach,
                wanted ? std::optional(map * *wanted) : std::nullopt};
    }
};

/// An object, or the image of one beyond a gate.
struct Space::Candidate {
    const Object& object;
    Pose map;  ///< From the object to where it is met.
    /// In the object's own place, only what is in front of these is there.
    std::array<std::optional<Plane>, 2> slices;
};

struct Space::RayHit {
    float distance = 0;
    Hit hit;
};

bool accepts(const Filter& filter, const Object& object) {
    const Flags& flags = object.flags;
    const bool met =
        filter.purpose == Filter::Purpose::touch ? flags.solid : flags.shown && flags.blocks_camera;
    return met && !(filter.fixed_only && object.body) && (!filter.accept || filter.accept(object));
}

void Space::set_gates(std::vector<Gate> gates) {
    gates_ = std::move(gates);
    carriers_.clear();
    for (const Gate& gate : gates_) {
        const auto behind = [&](vec2 at) {
            const Ray inward{gate.entry.pose.point({at, 0.01F}), -gate.entry.normal()};
            return ray(inward, gate.entry.lift + 0.1F, {.fixed_only = true, .through_gates = false}).hit;
        };
        auto hit = behind(vec2(0));
        if (!hit) hit = behind(gate.entry.half_size / 3.0F);  // The middle may be on a seam.
        carriers_.push_back(hit ? hit->object : ObjectId{});
    }
}

/// `find` appends the objects near the query as a given map takes it.
template <typename Find, typename Visit>
void Space::for_each_candidate(const Filter& filter, Find&& find, Visit&& visit) const {
    const auto slices_of = [&](const Object& object, const Gate* through) {
        std::array<std::optional<Plane>, 2> slices;
        std::size_t count = 0;
        for (const Gate& gate : gates_) {
            if (!object.body || count == slices.size() || !bodies_.at(object.body).is_in(gate)) continue;
            slices[count++] = &gate == through ? gate.entry.plane().flipped() : gate.entry.plane();
        }
        return slices;
    };
    found_.clear();
    find(Pose{}, found_);
    for (const Object* object : found_) {
        if (accepts(filter, *object)) visit(Candidate{*object, {}, slices_of(*object, nullptr)});
    }
    if (filter.fixed_only || !filter.through_gates || !settings_.remedies.clones) return;
    for (const Gate& gate : gates_) {
        found_.clear();
        find(inverse(gate.map), found_);
        for (const Object* object : found_) {
            if (!object->body || !bodies_.at(object->body).is_in(gate) || !accepts(filter, *object)) continue;
            visit(Candidate{*object, gate.map, slices_of(*object, &gate)});
        }
    }
}

std::optional<Space::RayHit> Space::first_hit(const Ray& ray, float length, const Filter& filter,
                                              const Opening* came_from, const Opening* goes_into) const {
    std::optional<RayHit> first;
    const auto find = [&](const Pose& map, auto& out) {
        index_.find_along(map.point(ray.origin), map.point(ray.at(length)), filter.fixed_only, out);
    };
    for_each_candidate(filter, find, [&](const Candidate& candidate) {
        const Object& object = candidate.object;
        const Ray local{candidate.map.local_point(ray.origin), candidate.map.local_direction(ray.direction)};
        const auto consider = [&](float distance, vec3 normal) {
            // Of two surfaces in one place the later is drawn, so it is the one that is hit.
            if (distance > (first ? first->distance : length)) return;
            for (const auto& slice : candidate.slices) {
                if (slice && slice->distance(local.at(distance)) < 0) return;
            }
            normal = candidate.map.direction(glm::faceforward(normal, local.direction, normal));
            const vec3 point = ray.at(distance);
            if (!object.body && (lies_in(came_from, point, normal) || lies_in(goes_into, point, normal)))
                return;
            first = RayHit{distance, {point, normal, object.id}};
        };
        pieces_.clear();
        const bool boxed = add_stand_in(filter, object, pieces_);
        if (object.kind == Kind::sphere && !boxed) {
            const auto distance = intersect_sphere(local, object.pose.position, object.size.x / 2);
            if (distance) consider(*distance, glm::normalize(local.at(*distance) - object.pose.position));
            return;
        }
        const vec3 end = local.at((first ? first->distance : length) + 0.001F);
        if (!boxed) index_.triangles_along(object, local.origin, end, pieces_);
        for (const Triangle& triangle : pieces_) {
            const auto distance = intersect(local, triangle);
            if (!distance) continue;
            const dvec3 a(triangle.a);
            consider(*distance, glm::normalize(glm::cross(dvec3(triangle.b) - a, dvec3(triangle.c) - a)));
        }
    });
    return first;
}

Trace Space::ray(const Ray& ray, float max_distance, const Filter& filter) const {
    Trace trace;
    Ray current = ray;
    Pose map;
    const Opening* came_from = nullptr;
    while (true) {
        const float left = max_distance - trace.distance;
        const auto next =
            filter.through_gates ? first_crossing(gates_, current.origin, current.at(left)) : std::nullopt;
        const Gate* gate = next ? &gates_[next->gate] : nullptr;
        const float length = gate ? left * next->share : left;
        const auto first = first_hit(current, length, filter, came_from, gate ? &gate->entry : nullptr);
        const float travelled = first ? first->distance : length;
        trace.segments.push_back({current.origin, current.at(travelled), map});
        trace.distance += travelled;
        if (first) trace.hit = first->hit;
        if (first || !gate || trace.gates() == max_gates_per_move) return trace;

        current = {gate->map.point(trace.end()), glm::normalize(gate->map.direction(current.direction))};
        current.origin -= gate->exit.normal() * gate->exit.plane().distance(current.origin);
        map = gate->map * map;
        came_from = &gate->exit;
    }
}

Trace Space::sweep(const Capsule& shape, vec3 displacement, const Filter& filter) const {
    Trace trace{{{shape.center(), shape.center(), {}}}};
    Capsule current = shape;
    const float piece_length = std::max(sweep_piece_length, glm::length(displacement) / 256);
    // A move that is not a number would never be used up.
    while (displacement != vec3(0) && !glm::any(glm::isnan(displacement))) {
        const float length = glm::length(displacement);
        vec3 step = length > piece_length ? displacement * (piece_length / length) : displacement;
        const vec3 center = current.center();
        const auto next = filter.through_gates ? first_crossing(gates_, center, center + step) : std::nullopt;
        if (next) step *= next->share;

        gather(Probe{current, 0, Reach{current, step, 0, true}}, filter, swept_);
        const auto hit = diorama::sweep(current, step, swept_.triangles);
        if (hit) step *= hit->share;
        current = current.moved(step);
        displacement -= step;
        trace.segments.back().to = current.center();
        trace.distance += glm::length(step);
        if (hit) trace.hit = Hit{hit->point, hit->normal, swept_.objects[hit->triangle]};
        if (hit || (next && trace.gates() == max_gates_per_move)) break;
        if (!next) continue;

        const Pose& map = gates_[next->gate].map;
        current = map * current;
        displacement = map.direction(displacement);
        trace.segments.push_back({current.center(), current.center(), map * trace.map()});
    }
    return trace;
}

void Space::gather(const Capsule& shape, float reach, const Filter& filter, Surroundings& out) const {
    gather(Probe{shape, reach}, filter, out);
}

void Space::gather(const Obb& shape, float reach, const Filter& filter, Surroundings& out) const {
    gather(Probe{shape, reach}, filter, out);
}

void Space::gather(const Capsule& shape, float reach, const Reach& wanted, const Filter& filter,
                   Surroundings& out) const {
    gather(Probe{shape, reach, wanted}, filter, out);
}

void Space::gather(const Probe& probe, const Filter& filter, Surroundings& out) const {
    out.triangles.clear();
    out.objects.clear();
    out.frame_of.clear();
    out.frames.assign(1, Pose{});
    gather_folded(probe, filter, nullptr, 0, out);
}

void Space::gather_plain(const Aabb& box, const std::optional<Reach>& wanted, const Filter& filter,
                         Surroundings& out) const {
    const auto mapped_box = [&](const Pose& map) {
        return map == Pose{} ? box : (map * Obb::of(box)).bounds();
    };
    const auto find = [&](const Pose& map, auto& objects) {
        index_.find(mapped_box(map), filter.fixed_only, objects);
    };
    const auto own_frame = static_cast<std::uint8_t>(out.frames.size() - 1);
    for_each_candidate(filter, find, [&](const Candidate& candidate) {
        const std::size_t first = out.triangles.size();
        const bool is_clone = candidate.map != Pose{};
        const Pose back = is_clone ? inverse(candidate.map) : Pose{};
        if (is_clone && out.frames.back() != back * out.frames[own_frame])
            out.frames.push_back(back * out.frames[own_frame]);
        if (!add_stand_in(filter, candidate.object, out.triangles)) {
            if (wanted && !candidate.object.body) {
                index_.triangles_in(candidate.object, *wanted, out.triangles);
            } else {
                index_.triangles_in(candidate.object, mapped_box(back), out.triangles);
            }
        }
        out.objects.resize(out.triangles.size(), candidate.object.id);
        out.frame_of.resize(out.triangles.size(),
                            is_clone ? static_cast<std::uint8_t>(out.frames.size() - 1) : own_frame);
        for (const auto& slice : candidate.slices) {
            if (slice) keep_in_front(*slice, out, first);
        }
        if (!is_clone) return;
        for (std::size_t i = first; i < out.triangles.size(); ++i)
            out.triangles[i] = candidate.map * out.triangles[i];
    });
}

void Space::open_wall(std::size_t gate, const std::optional<Plane>& beside, Surroundings& out,
                      std::size_t first) const {
    recut(out, first, [&](const Triangle& triangle, ObjectId owner, std::vector<Triangle>& pieces) {
        if (settings_.remedies.cut_opening) {
            cut_open(gates_[gate].entry, triangle, pieces, beside);
        } else if (owner != carriers_[gate]) {
            pieces.push_back(triangle);
        }
    });
}

/// It is there whether or not the shape enters the gate, so that it never appears inside the shape.
void Space::add_rim(std::size_t gate, const Probe& probe, const Filter& filter, Surroundings& out) const {
    const Opening& entry = gates_[gate].entry;
    const float height = entry.plane().distance(probe.center());
    if (!settings_.remedies.cut_opening || height < -entry.lift - opening_thickness) return;
    const Aabb around = probe.bounds();
    const Aabb frame = entry.box().bounds().grown(entry.lift + 5 * opening_thickness);
    if (!around.overlaps(frame)) return;
    found_.clear();
    index_.find(frame, true, found_);
    const auto carrier = std::ranges::find(found_, carriers_[gate], &Object::id);
    if (carrier == found_.end() || !accepts(filter, **carrier)) return;
    for (const Triangle& side : jambs(entry)) {
        if (around.overlaps(side.bounds())) out.triangles.push_back(side);
    }
    out.objects.resize(out.triangles.size(), carriers_[gate]);
    out.frame_of.resize(out.triangles.size(), 0);
}

/// The last of `out.frames` leads from the first probe's frame to this one's.
void Space::gather_folded(const Probe& probe, const Filter& filter, const Opening* came_from, int depth,
                          Surroundings& out) const {
    const std::size_t first = out.triangles.size();
    const Pose frame = out.frames.back();
    const std::size_t gate_count = filter.through_gates && depth < deepest_fold ? gates_.size() : 0;
    const auto lies_ahead = [&](std::size_t gate) { return !came_from || gates_[gate].entry != *came_from; };
    ShortList<std::pair<std::size_t, std::optional<Plane>>, 2> entered;
    for (std::size_t gate = 0; gate < gate_count; ++gate) {
        const Opening& entry = gates_[gate].entry;
        if (lies_ahead(gate) && probe.gets_into(entry))
            entered.push_back({gate, filter.in_opening ? std::nullopt : probe.beside(entry)});
    }
    std::optional<Reach> wanted = probe.wanted;
    // The first triangle in the way may be about to be cut out.
    if (wanted && (!entered.empty() || depth > 0)) wanted->first_only = false;
    gather_plain(probe.bounds(), wanted, filter, out);

    for (const auto& [gate, beside] : entered) open_wall(gate, beside, out, first);
    for (std::size_t gate = 0; gate < gate_count; ++gate) {
        if (lies_ahead(gate)) add_rim(gate, probe, filter, out);
    }
    if (!settings_.remedies.clones) return;
    for (const auto& [index, beside] : entered) {
        const Gate& gate = gates_[index];
        const std::size_t first_beyond = out.triangles.size();
        out.frames.push_back(gate.map * frame);
        gather_folded(probe.mapped(gate.map), filter, &gate.exit, depth + 1, out);
        keep_in_front(beyond(gate.exit), out, first_beyond);
        if (beside) keep_in_front(gate.map * beside->flipped(), out, first_beyond);
        const Pose back = inverse(gate.map);
        for (std::size_t i = first_beyond; i < out.triangles.size(); ++i)
            out.triangles[i] = back * out.triangles[i];
    }
}

}  // namespace diorama
