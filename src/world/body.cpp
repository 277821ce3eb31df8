#include "world/body.h"

#include <algorithm>

#include "techniques/portal/cut.h"
#include "world/bullet_math.h"

namespace diorama {
namespace {

constexpr float default_density = 200;  // kg/m³: hollow furniture

struct WeighedPiece : Body::Piece {
    const Object* object = nullptr;
    float volume = 0;
    float mass = 0;
};

/// A part of the room moves as its box.
void add_pieces(const Object& object, const Pose& local, std::vector<WeighedPiece>& pieces) {
    const std::size_t first = pieces.size();
    float total_volume = 0;
    const auto add = [&](Obb box) {
        box.half_size = glm::max(box.half_size, 0.0005F);
        const bool round = object.kind == Kind::sphere;
        const float volume = box.half_size.x * box.half_size.y * box.half_size.z * (round ? 4.19F : 8);
        pieces.push_back({{{local * box, round}, object.friction, object.bounce}, &object, volume});
        total_volume += volume;
    };
    if (object.kind == Kind::model && !object.boxes.empty()) {
        for (const Obb& box : object.boxes) add(box);
    } else if (object.kind == Kind::box || object.kind == Kind::sphere) {
        add({{}, object.size * 0.5F});
    } else if (const auto box = object.box()) {
        add(inverse(object.pose) * *box);
    }
    for (std::size_t i = first; i < pieces.size(); ++i)
        pieces[i].mass = object.mass * pieces[i].volume / total_volume;
}

/// In the frame that the members are given in.
std::vector<WeighedPiece> weighed_pieces(const SceneGraph& graph, const Body& body) {
    std::vector<WeighedPiece> pieces;
    for (const Body::Member& member : body.members) add_pieces(graph[member.id], member.local, pieces);
    if (pieces.empty()) pieces.push_back({{{{{}, vec3(0.01F)}}}, nullptr, 1});

    const bool has_mass =
        std::ranges::any_of(pieces, [](const WeighedPiece& piece) { return piece.mass > 0; });
    for (WeighedPiece& piece : pieces) {
        // A member that is loose itself weighs what it would alone.
        const bool loose_member = piece.object && piece.object->id != body.root && piece.object->flags.loose;
        if (piece.mass == 0 && (!has_mass || loose_member)) piece.mass = piece.volume * default_density;
        if (piece.mass > 0) piece.mass = std::max(piece.mass, least_mass);
    }
    return pieces;
}

/// About its own centre and axes.
vec3 own_inertia(const WeighedPiece& piece) {
    const vec3 squares = piece.box.half_size * piece.box.half_size;
    return vec3(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y) *
           (piece.mass / (piece.round ? 5.0F : 3.0F));
}

/// The inertia tensor about the origin of a frame, in its axes.
mat3 inertia_in(const Pose& frame, std::span<const WeighedPiece> pieces) {
    mat3 tensor(0);
    for (const WeighedPiece& piece : pieces) {
        const mat3 axes = glm::mat3_cast(glm::conjugate(frame.rotation) * piece.box.pose.rotation);
        const vec3 own = own_inertia(piece);
        for (int axis = 0; axis < 3; ++axis) tensor += glm::outerProduct(axes[axis], axes[axis]) * own[axis];
        const vec3 arm = frame.local_point(piece.box.pose.position);
        tensor += (mat3(glm::dot(arm, arm)) - glm::outerProduct(arm, arm)) * piece.mass;
    }
    return tensor;
}

/// At the centre of mass, along the principal axes.
Pose principal_frame(std::span<const WeighedPiece> pieces, float mass) {
    if (pieces.size() == 1) return pieces.front().box.pose;
    vec3 center(0);
    for (const WeighedPiece& piece : pieces) center += piece.box.pose.position * (piece.mass / mass);
    const mat3 tensor = inertia_in({center}, pieces);
    // Bullet takes what is under the rounding of 1 for zero, so a light body's tensor is scaled up.
    const mat3 scaled = tensor / (tensor[0][0] + tensor[1][1] + tensor[2][2]);
    btMatrix3x3 axes;
    btMatrix3x3(to_bullet(scaled[0]), to_bullet(scaled[1]), to_bullet(scaled[2]))
        .diagonalize(axes, 1e-7F, 30);
    return {center, glm::normalize(glm::quat_cast(from_bullet(axes)))};
}

/// The smaller of the box along the body's axes and the one along its largest piece's.
Obb box_around(std::span<const WeighedPiece> pieces) {
    const auto along = [&](quat rotation) {
        Aabb extent;
        for (const WeighedPiece& piece : pieces) {
            const Obb box = Pose{vec3(0), glm::conjugate(rotation)} * piece.box;
            extent.add(piece.round ? Aabb::around(box.pose.position, box.half_size) : box.bounds());
        }
        return Pose{vec3(0), rotation} * Obb::of(extent);
    };
    const auto volume = [](const Obb& box) { return box.half_size.x * box.half_size.y * box.half_size.z; };
    const quat largest = std::ranges::max_element(pieces, {}, &WeighedPiece::volume)->box.pose.rotation;
    return std::ranges::min(along(no_rotation), along(largest), {}, volume);
}

float core_radius_of(std::span<const Body::Piece> pieces) {
    constexpr float least = 0.001F;
    float radius = least;
    for (const Body::Piece& piece : pieces) {
        const Obb& box = piece.box;
        const vec3 room = box.half_size - glm::abs(box.pose.local_point(vec3(0)));
        const float clearance = piece.round ? box.half_size.x - glm::length(box.pose.position)
                                            : std::min({room.x, room.y, room.z});
        radius = std::max(radius, std::min(0.85F * clearance, clearance - 0.005F));
    }
    return radius;
}

}  // namespace

bool Body::is_in(const Gate& gate, const Pose& at) const {
    const Obb there = at * local_box;
    if (!passes_gates || !straddles(gate.entry, there)) return false;
    const Plane plane = gate.entry.plane();
    if (plane.distance(at.position) > -opening_thickness) return true;
    // What leans on a thin wall from behind may sink a little way through it, and is in no gate.
    return just_placed && plane.distance(there.pose.position) + there.extent_along(plane.normal) > 0.005F;
}

Body make_body(const SceneGraph& graph, ObjectId root) {
    Body body{.root = root, .mass = 0};
    const Pose to_root = inverse(graph[root].pose);
    graph.visit_family(root, [&](const Object& object) {
        body.members.push_back({object.id, object.id == root ? Pose{} : to_root * object.pose});
        body.passes_gates = body.passes_gates && object.flags.passes_portals;
    });
    std::vector<WeighedPiece> pieces = weighed_pieces(graph, body);
    for (const WeighedPiece& piece : pieces) body.mass += piece.mass;

    const Pose principal = principal_frame(pieces, body.mass);
    const Pose to_principal = inverse(principal);
    body.frame = graph[root].pose * principal;
    for (Body::Member& member : body.members) member.local = to_principal * member.local;
    for (WeighedPiece& piece : pieces) {
        piece.box.pose = piece.box.pose == principal ? Pose{} : to_principal * piece.box.pose;
        if (piece.object && piece.object->flags.solid) body.pieces.push_back(piece);
    }
    const mat3 tensor = inertia_in({}, pieces);
    body.inertia = {tensor[0][0], tensor[1][1], tensor[2][2]};
    // Rounding can take a needle's least moment below what its pieces have by themselves.
    float least = 0;
    for (const WeighedPiece& piece : pieces) {
        const vec3 own = own_inertia(piece);
        least += std::min({own.x, own.y, own.z});
    }
    body.inertia = glm::max(body.inertia, least);
    body.local_box = box_around(pieces);
    body.core_radius = core_radius_of(body.pieces);
    return body;
}

std::pair<vec3, vec3> motion_of_members(const SceneGraph& graph, const Body& body) {
    vec3 momentum(0);
    vec3 angular_momentum(0);
    for (const WeighedPiece& piece : weighed_pieces(graph, body)) {
        if (!piece.object) continue;
        const Object& object = *piece.object;
        const Pose pose = body.frame * piece.box.pose;
        const vec3 velocity = object.velocity + glm::cross(object.spin, pose.position - object.pose.position);
        momentum += velocity * piece.mass;
        angular_momentum += glm::cross(pose.position - body.frame.position, velocity) * piece.mass +
                            pose.direction(own_inertia(piece) * pose.local_direction(object.spin));
    }
    return {momentum / body.mass,
            body.frame.direction(body.frame.local_direction(angular_momentum) / body.inertia)};
}

}  // namespace diorama
