#include "world/body.h"

#include <algorithm>

#include "techniques/portal/cut.h"

namespace diorama {
namespace {

constexpr float default_density = 200;  // kg/m³: hollow furniture

struct WeighedPiece {
    Body::Piece piece;
    bool solid = true;
    float volume = 0;
    float mass = 0;
};

/// In the root's frame. A part of the room moves as its box.
void add_pieces(const Object& object, const Pose& local, std::vector<WeighedPiece>& pieces) {
    const std::size_t first = pieces.size();
    float total_volume = 0;
    const auto add = [&](Obb box) {
        box.half_size = glm::max(box.half_size, 0.0005F);
        const bool round = object.kind == Kind::sphere;
        const float volume = box.half_size.x * box.half_size.y * box.half_size.z * (round ? 4.19F : 8);
        pieces.push_back({{local * box, round}, object.flags.solid, volume});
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

vec3 inertia_about_origin(const Body::Piece& piece, float mass) {
    const auto across = [](vec3 squares) {
        return vec3(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y);
    };
    const vec3 own = across(piece.box.half_size * piece.box.half_size) * (mass / (piece.round ? 5.0F : 3.0F));
    const mat3 axes = glm::mat3_cast(piece.box.pose.rotation);
    return glm::matrixCompMult(axes, axes) * own +
           across(piece.box.pose.position * piece.box.pose.position) * mass;
}

float core_radius_of(const std::vector<WeighedPiece>& pieces) {
    constexpr float least = 0.001F;
    float radius = least;
    for (const WeighedPiece& weighed : pieces) {
        const Obb& box = weighed.piece.box;
        const vec3 room = box.half_size - glm::abs(box.pose.local_point(vec3(0)));
        const float clearance = std::min({room.x, room.y, room.z});
        if (weighed.solid) radius = std::max(radius, std::min(0.85F * clearance, clearance - 0.005F));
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
    Body body{root, graph[root].pose};
    const Pose to_root = inverse(body.frame);
    std::vector<WeighedPiece> pieces;
    graph.visit_family(root, [&](const Object& object) {
        body.members.push_back({object.id, object.id == root ? Pose{} : to_root * object.pose});
        body.passes_gates = body.passes_gates && object.flags.passes_portals;
        add_pieces(object, body.members.back().local, pieces);
    });
    if (pieces.empty()) pieces.push_back({{{{}, vec3(0.01F)}}, false, 1});

    const bool has_mass =
        std::any_of(pieces.begin(), pieces.end(), [](const auto& piece) { return piece.mass > 0; });
    body.mass = 0;
    vec3 moment(0);
    for (WeighedPiece& weighed : pieces) {
        if (!has_mass) weighed.mass = weighed.volume * default_density;
        if (weighed.mass > 0) weighed.mass = std::max(weighed.mass, least_mass);
        body.mass += weighed.mass;
        moment += weighed.piece.box.pose.position * weighed.mass;
    }
    const vec3 center = moment / body.mass;
    body.frame.position = body.frame.point(center);
    for (Body::Member& member : body.members) member.local.position -= center;

    Aabb extent;
    body.inertia = vec3(0);
    for (WeighedPiece& weighed : pieces) {
        weighed.piece.box.pose.position -= center;
        extent.add(weighed.piece.box.bounds());
        body.inertia += inertia_about_origin(weighed.piece, weighed.mass);
        if (weighed.solid) body.pieces.push_back(weighed.piece);
    }
    body.local_box = Obb::of(extent);
    body.core_radius = core_radius_of(pieces);
    return body;
}

}  // namespace diorama
