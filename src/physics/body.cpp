#include "physics/body.h"

#include <algorithm>
#include <cassert>

#include "physics/bullet_math.h"
#include "physics/hull.h"
#include "techniques/portal/cut.h"

namespace diorama {
namespace {

/// About its own centre and axes.
vec3 own_inertia(const BodyPart& part) {
    vec3 squares = part.box.half_size * part.box.half_size;
    float divisor = part.round ? 5 : 3;
    if (part.hull) {
        squares *= part.hull->mean_squares;
        divisor = 1;
    } else if (part.round && !part.is_sphere()) {
        // A cylinder of half length h between two half balls, weighted by their volumes.
        const float r = part.box.half_size.x;
        const float h = part.box.half_size.y - r;
        const float balls = r / (r + 1.5F * h);
        squares = glm::mix(vec3(r * r / 4, h * h / 3, r * r / 4),
                           vec3(r * r / 5) + world_up * (h * h + 0.75F * h * r), balls);
        divisor = 1;
    }
    return vec3(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y) * (part.mass / divisor);
}

/// The inertia tensor about the origin of a frame, in its axes.
mat3 inertia_in(const Pose& frame, std::span<const BodyPart> parts) {
    mat3 tensor(0);
    for (const BodyPart& part : parts) {
        const mat3 axes = glm::mat3_cast(glm::conjugate(frame.rotation) * part.box.pose.rotation);
        const vec3 own = own_inertia(part);
        for (int axis = 0; axis < 3; ++axis) tensor += glm::outerProduct(axes[axis], axes[axis]) * own[axis];
        const vec3 arm = frame.local_point(part.box.pose.position);
        tensor += (mat3(glm::dot(arm, arm)) - glm::outerProduct(arm, arm)) * part.mass;
    }
    return tensor;
}

/// At the centre of mass, along the principal axes.
Pose principal_frame(std::span<const BodyPart> parts, float mass) {
    if (parts.size() == 1) return parts.front().box.pose;
    vec3 center(0);
    for (const BodyPart& part : parts) center += part.box.pose.position * (part.mass / mass);
    return {center, principal_axes(inertia_in({center}, parts))};
}

/// The smaller of the box along the body's axes and the one along its largest part's.
Obb box_around(std::span<const BodyPart> parts) {
    const auto along = [&](quat rotation) {
        Aabb extent;
        for (const BodyPart& part : parts) {
            const Obb box = Pose{vec3(0), glm::conjugate(rotation)} * part.box;
            extent.add(part.is_sphere() ? Aabb::around(box.pose.position, box.half_size) : box.bounds());
        }
        return Pose{vec3(0), rotation} * Obb::of(extent);
    };
    const auto volume = [](const Obb& box) { return box.half_size.x * box.half_size.y * box.half_size.z; };
    const quat largest = std::ranges::max_element(parts, {}, &BodyPart::volume)->box.pose.rotation;
    return std::ranges::min(along(no_rotation), along(largest), {}, volume);
}

float core_radius_of(std::span<const Body::Piece> pieces) {
    constexpr float least = 0.001F;
    float radius = least;
    for (const Body::Piece& piece : pieces) {
        const float clearance = depth_inside(piece, vec3(0));
        radius = std::max(radius, std::min(0.85F * clearance, clearance - 0.005F));
    }
    return radius;
}

}  // namespace

float BodyPart::volume() const {
    const vec3 half = box.half_size;
    if (round && !is_sphere()) return glm::pi<float>() * half.x * half.x * (2 * half.y - half.x * 2 / 3);
    return half.x * half.y * half.z * (hull ? hull->volume : (round ? 4.19F : 8));
}

bool Body::is_in(const Gate& gate, const SpaceMap& at) const {
    const float reach = (glm::length(local_box.half_size) + glm::length(local_box.pose.position)) * at.scale;
    if (!passes_gates ||
        glm::distance(at.position, gate.entry.pose.position) > reach + glm::length(gate.entry.half_size))
        return false;
    const Obb there = at * local_box;
    if (!GatePass{pass.scale * at.scale, pass.behind}.opens(gate) || !straddles(gate.entry, there))
        return false;
    const Plane plane = gate.entry.plane();
    if (plane.distance(at.position) > -opening_thickness) return true;
    // What leans on a thin wall from behind may sink a little way through it, and is in no gate.
    return just_placed && plane.distance(there.pose.position) + there.extent_along(plane.normal) > 0.005F;
}

void Body::scale_by(float factor) {
    const float cube = factor * factor * factor;
    for (Piece& piece : pieces) piece.box = scaled(piece.box, factor);
    local_box = scaled(local_box, factor);
    mass *= cube;
    inertia *= cube * factor * factor;
    core_radius = core_radius_of(pieces);
    pass.scale = combined_scale(pass.scale, factor);
}

Body make_body(std::vector<BodyPart> parts) {
    Body body{.mass = 0};
    for (const BodyPart& part : parts) body.mass += part.mass;
    assert(body.mass > 0);

    body.frame = principal_frame(parts, body.mass);
    const Pose to_principal = inverse(body.frame);
    for (BodyPart& part : parts) {
        part.box.pose = part.box.pose == body.frame ? Pose{} : to_principal * part.box.pose;
        if (part.solid) body.pieces.push_back(part);
    }
    const mat3 tensor = inertia_in({}, parts);
    body.inertia = {tensor[0][0], tensor[1][1], tensor[2][2]};
    // Rounding can take a needle's least moment below what its parts have by themselves.
    float least = 0;
    for (const BodyPart& part : parts) {
        least += min_component(own_inertia(part));
    }
    body.inertia = glm::max(body.inertia, least);
    body.local_box = box_around(parts);
    body.core_radius = core_radius_of(body.pieces);
    return body;
}

Body make_body(std::vector<Body::Piece> pieces, float mass, vec3 inertia) {
    assert(mass > 0 && min_component(inertia) > 0);
    std::vector<BodyPart> parts;
    parts.reserve(pieces.size());
    for (const Body::Piece& piece : pieces) parts.push_back({piece});
    Body body{.pieces = std::move(pieces), .mass = mass, .inertia = inertia};
    body.local_box = parts.empty() ? Obb{{}, vec3(0.01F)} : box_around(parts);
    body.core_radius = core_radius_of(body.pieces);
    return body;
}

std::pair<vec3, vec3> motion_of_parts(std::span<const BodyPart> parts) {
    const Body body = make_body({parts.begin(), parts.end()});
    vec3 momentum(0);
    vec3 angular_momentum(0);
    for (const BodyPart& part : parts) {
        const Pose& pose = part.box.pose;
        momentum += part.velocity * part.mass;
        angular_momentum += glm::cross(pose.position - body.frame.position, part.velocity) * part.mass +
                            pose.direction(own_inertia(part) * pose.local_direction(part.spin));
    }
    return {momentum / body.mass,
            body.frame.direction(body.frame.local_direction(angular_momentum) / body.inertia)};
}

}  // namespace diorama
