#include "editor/level/follow_room.h"

#include <algorithm>
#include <cassert>

#include <glm/gtc/matrix_transform.hpp>

#include "core/painted_part.h"
#include "editor/carving/carved_room.h"
#include "editor/collision/obstacles.h"
#include "editor/level/level.h"
#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama {
namespace {

constexpr float least_shift = 0.001F;
/// A gap of up to this much is kept: to a floor or a ceiling, as over a rug, and to a wall.
constexpr vec3 kept_gap{0.3F, 0.06F, 0.3F};
/// How far a wall is looked for from where it is expected.
constexpr float longest_search = 1.5F;

Filter room_only(const World& world) {
    return {.through_gates = false,
            .accept = [&world](const Object& object) { return is_of_room(world, object); }};
}

/// An object with all that is under it, or the start. Its box is in the room frame.
struct Furnishing {
    std::string name;
    const Object* root = nullptr;
    Aabb box;
    Pose pose;
};

/// The pieces that touch, and so stand on each other or belong together. A rug joins nothing. The start
/// is a cluster too.
std::vector<std::vector<Furnishing>> clusters_of(const World& world, quat frame) {
    std::vector<Furnishing> pieces;
    std::map<ObjectId, std::size_t> piece_of;
    for (const Object* object : world.objects()) {
        if (is_of_room(world, *object) || (object->parent && !is_of_room(world, world[object->parent])))
            continue;
        // By its boxes, which a level has even where its model is missing.
        Aabb box;
        for (const ObjectId member : world.family(object->id)) {
            for (const Obb& own : occupied_boxes(world[member]))
                box.add((Pose{vec3(0), glm::conjugate(frame)} * own).bounds());
        }
        if (box.empty()) box.add(glm::conjugate(frame) * object->pose.position);
        for (const ObjectId member : world.family(object->id)) piece_of[member] = pieces.size();
        pieces.push_back({object->name, object, box, object->pose});
    }
    constexpr float touching = 0.02F;
    const auto is_flat = [](const Furnishing& piece) { return piece.box.size().y <= 0.031F; };
    DisjointSets sets(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        for (const Object* near : world.objects_near(world.bounds(pieces[i].root->id).grown(touching))) {
            const auto other = piece_of.find(near->id);
            if (other == piece_of.end() || !pieces[i].box.grown(touching).overlaps(pieces[other->second].box))
                continue;
            const auto is_rug_under = [&](const Furnishing& a, const Furnishing& b) {
                return is_flat(a) && a.box.min.y <= b.box.min.y + touching;
            };
            if (!is_rug_under(pieces[i], pieces[other->second]) &&
                !is_rug_under(pieces[other->second], pieces[i]))
                sets.join(i, other->second);
        }
    }
    std::vector<std::vector<Furnishing>> clusters(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) clusters[sets.root(i)].push_back(pieces[i]);
    std::erase_if(clusters, [](const auto& cluster) { return cluster.empty(); });
    if (const auto spawn = chosen_spawn(world)) {
        const vec3 body = glm::conjugate(frame) * spawn->feet + world_up * 0.5F;
        clusters.push_back({{"", nullptr, Aabb::around(body, {0.2F, 0.5F, 0.2F})}});
    }
    return clusters;
}

/// Notes the nearest surface along an axis of the room frame. A floor comes before a ceiling.
void add_contact(const World& world, std::span<const Furnishing> cluster, int axis, RoomFit& fit) {
    const quat frame = yaw_pitch_roll(fit.wall_yaw);
    std::optional<std::tuple<float, const Furnishing*, Hit>> nearest;
    for (const float sign : {-1.0F, 1.0F}) {
        if (nearest && axis == 1) break;
        vec3 direction(0);
        direction[axis] = sign;
        for (const Furnishing& piece : cluster) {
            const Ray ray{frame * piece.box.center(), frame * direction};
            const float half = piece.box.size()[axis] / 2;
            const Trace trace = world.ray(ray, half + kept_gap[axis], room_only(world));
            if (!trace.hit || glm::dot(trace.hit->normal, ray.direction) > -0.7F) continue;
            if (!nearest || trace.distance - half < std::get<0>(*nearest))
                nearest = {trace.distance - half, &piece, *trace.hit};
        }
    }
    if (!nearest) return;
    const auto& [gap, piece, hit] = *nearest;
    // Rounded, so that saving again gives the same text.
    fit.contacts[piece->name].push_back({glm::round(hit.point * 1e4F) / 1e4F + 0.0F, world[hit.object].name});
}

/// A contact, as seen from the middle of its piece.
struct Anchor {
    Ray from_middle;
    float distance = 0;
    float extent = 0;  ///< Of the piece, along the ray.
    std::string_view part;
};

class RoomFollower {
public:
    RoomFollower(const RoomFit& fit, const World& world)
        : fit_(fit),
          world_(world),
          map_(room_map(fit, *world.room())),
          frame_(yaw_pitch_roll(fit.wall_yaw)) {}

    vec3 shift_of(std::span<const Furnishing> cluster) const {
        Aabb box;
        for (const Furnishing& piece : cluster) box.add(piece.box);
        const vec3 middle = frame_ * box.center();
        vec3 shift = mapped(middle) - middle;
        // The height comes again at the end, since a wall may have brought it over another floor.
        for (const int axis : {1, 0, 2, 1}) {
            const auto anchor = anchor_of(cluster, axis);
            if (!anchor) continue;
            const Ray ray{anchor->from_middle.origin + shift, anchor->from_middle.direction};
            if (const auto distance = distance_to_successor(*anchor, ray))
                shift += ray.direction * (*distance - anchor->distance);
        }
        return glm::length(shift) < least_shift ? vec3(0) : shift;
    }

private:
    vec3 mapped(vec3 point) const { return map_ * vec4(point, 1); }

    /// A contact that does not lie along the axis is of another, or its object was moved in a text editor.
    std::optional<Anchor> anchor_of(std::span<const Furnishing> cluster, int axis) const {
        for (const Furnishing& piece : cluster) {
            const auto contacts = fit_.contacts.find(piece.name);
            if (contacts == fit_.contacts.end()) continue;
            for (const RoomFit::Contact& contact : contacts->second) {
                const vec3 offset = glm::conjugate(frame_) * contact.at - piece.box.center();
                vec3 direction(0);
                direction[axis] = offset[axis] < 0 ? -1 : 1;
                const float distance = std::abs(offset[axis]);
                const float extent = piece.box.size()[axis];
                if (glm::distance(offset, direction * distance) < least_shift &&
                    distance <= extent / 2 + kept_gap[axis] + least_shift)
                    return Anchor{
                        {frame_ * piece.box.center(), frame_ * direction}, distance, extent, contact.part};
            }
        }
        return std::nullopt;
    }

    /// Along `ray`, to the surface of the new room that stands for the anchor's. It may lie behind the ray's
    /// origin. Only one with room for the piece before it counts, so the back of a wall does not.
    std::optional<float> distance_to_successor(const Anchor& anchor, const Ray& ray) const {
        const float expected =
            glm::dot(mapped(anchor.from_middle.at(anchor.distance)) - ray.origin, ray.direction);
        const float search = ray.direction.y < -0.5F ? 4 * longest_search : longest_search;
        std::optional<float> best;
        float best_cost = std::numeric_limits<float>::max();
        constexpr int most_surfaces = 256;
        float last = expected - search - anchor.extent;
        for (int surface = 0; surface < most_surfaces && last < expected + search; ++surface) {
            const Trace trace =
                world_.ray({ray.at(last), ray.direction}, expected + search - last, room_only(world_));
            if (!trace.hit) break;
            const float at = last + trace.distance;
            const float miss = std::abs(at - expected);
            if (miss < least_shift) return at;
            const float cost = miss + (world_[trace.hit->object].name == anchor.part ? 0 : 0.5F);
            if (trace.distance >= anchor.extent && cost < best_cost)
                std::tie(best, best_cost) = std::pair(at, cost);
            last = at + least_shift / 2;
        }
        return best;
    }

    const RoomFit& fit_;
    const World& world_;
    mat4 map_;
    quat frame_;
};

mat4 to_y_up(UpAxis up) {
    return mat3(with_y_up(vec3(1, 0, 0), up), with_y_up(vec3(0, 1, 0), up), with_y_up(vec3(0, 0, 1), up));
}

std::string checksum_of(const Room& room) {
    Hasher hasher;
    for (const vec3 position : room.model->positions) hasher.add(position);
    return fmt::format("{:016x}", hasher.value());
}

void map_painted_faces(World& world, const mat4& map) {
    for (const Object* part : world.objects()) {
        if (part->kind != Kind::part || !part->finish) continue;
        ObjectSpec spec = static_cast<const ObjectSpec&>(*part);
        spec.finish = with_each_coat(spec.finish, [&](Coat& coat) {
            if (!coat.face) return;
            const Face mapped{map * vec4(coat.face->point, 1), glm::normalize(mat3(map) * coat.face->normal)};
            // A room that has only grown a wing has its middle elsewhere, and its old walls where they were.
            const auto lies_in_part = [&](const Face& face) {
                return std::ranges::count(triangles_in_face(*spec.model, spec.model->parts[spec.part], face),
                                          true) > 0;
            };
            if (mat3(map) != mat3(1) || (!lies_in_part(*coat.face) && lies_in_part(mapped)))
                coat.face = mapped;
        });
        world.remake(part->id, std::move(spec));
    }
}

}  // namespace

RoomFit fit_of(const World& world) {
    assert(world.room());
    const Room& room = *world.room();
    RoomFit fit{room.guess.unit, room.guess.up, room.model->bounds, world.wall_yaw(), checksum_of(room)};
    for (const std::vector<Furnishing>& cluster : clusters_of(world, yaw_pitch_roll(fit.wall_yaw))) {
        for (const int axis : {0, 1, 2}) add_contact(world, cluster, axis, fit);
    }
    return fit;
}

bool has_same_units(const RoomFit& fit, const Room& room) {
    return fit.unit == room.guess.unit && fit.up == room.guess.up;
}

bool is_same_room(const RoomFit& fit, const Room& room) {
    return has_same_units(fit, room) && fit.checksum == checksum_of(room);
}

mat4 room_map(const RoomFit& fit, const Room& room) {
    return room_map(fit, {room.guess.unit, room.guess.up}, room.model->bounds);
}

Pose mapped_pose(const mat4& map, const Pose& pose) {
    const mat3 turn = mat3(map) / glm::length(vec3(map[0]));
    return {map * vec4(pose.position, 1), glm::normalize(glm::quat_cast(turn) * pose.rotation)};
}

mat4 room_map(const RoomFit& fit, const RoomReading& reading, const Aabb& bounds) {
    // A file that has been exported in another unit is read back to the same size.
    const bool same_size = glm::distance(fit.bounds.size(), bounds.size()) <= least_shift;
    if (same_size) return glm::translate(mat4(1), bounds.center() - fit.bounds.center());
    if (fit.unit == reading.unit && fit.up == reading.up) return mat4(1);
    const auto scale = static_cast<float>(reading.unit / fit.unit);
    const mat4 linear =
        glm::scale(mat4(1), vec3(scale)) * to_y_up(reading.up) * glm::transpose(to_y_up(fit.up));
    return glm::translate(mat4(1), bounds.center()) * glm::translate(linear, -fit.bounds.center());
}

void follow_room(const RoomFit& fit, World& world) {
    const RoomFollower follower(fit, world);
    const auto clusters = clusters_of(world, yaw_pitch_roll(fit.wall_yaw));
    // Parts that have been moved stay as far from their places, to scale.
    const float scale = glm::length(vec3(room_map(fit, *world.room())[0]));
    std::vector<std::pair<ObjectId, Pose>> parts;
    for (const Object* part : world.objects()) {
        if (scale != 1 && is_of_room(world, *part) && !part->generated && part->pose.position != vec3(0))
            parts.emplace_back(part->id, Pose{part->pose.position * scale, part->pose.rotation});
    }
    for (const auto& [id, pose] : parts) world.place(id, pose);
    map_painted_faces(world, room_map(fit, *world.room()));

    std::vector<std::pair<ObjectId, Pose>> carved;
    for (const Object* object : world.objects()) {
        if (!is_carved(*object)) continue;
        // Parents first, since a move reaches all that is under an object.
        const auto is_under_it = [&](const auto& other) { return world.is_within(other.first, object->id); };
        carved.emplace(std::ranges::find_if(carved, is_under_it), object->id, object->pose);
    }
    for (const std::vector<Furnishing>& cluster : clusters) {
        const vec3 shift = follower.shift_of(cluster);
        for (const Furnishing& piece : cluster) {
            const Pose pose{piece.pose.position + shift, piece.pose.rotation};
            if (!piece.root) world.set_spawn({world.spawn().feet + shift, world.spawn().yaw});
            if (piece.root && piece.root->pose != pose) world.place(piece.root->id, pose);
        }
    }
    for (const auto& [id, pose] : carved) follow_carving(world, id, pose, room_map(fit, *world.room()));
}

}  // namespace diorama
