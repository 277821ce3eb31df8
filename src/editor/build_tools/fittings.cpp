#include "editor/build_tools/fittings.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/hinge.h"
#include "editor/build_tools/pointing.h"
#include "editor/catalogue/item_boxes.h"
#include "editor/editor.h"
#include "editor/wording/in_words.h"
#include "techniques/geometry/separation.h"

namespace diorama {
namespace {

constexpr quat half_turn{0, 0, 1, 0};

std::string as_sentence(std::string text) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text + ".";
}

/// A door is shut first.
void scale_fitting(World& world, const Object& frame, vec3 factors) {
    for (const ObjectId id : world.family(frame.id)) {
        ObjectSpec spec = static_cast<const ObjectSpec&>(world[id]);
        if (spec.hinge) {
            spec.pose = pose_when_shut(spec.pose, spec.size, *spec.hinge);
            spec.hinge = std::make_shared<const Hinge>(Hinge{spec.hinge->at, spec.hinge->swing});
        }
        spec.size *= factors;
        spec.boxes = scaled_boxes(std::move(spec.boxes), factors);
        if (id != frame.id)
            world.place(id, {frame.pose.point(frame.pose.local_point(spec.pose.position) * factors),
                             spec.pose.rotation});
        world.remake(id, std::move(spec));
    }
}

}  // namespace

std::pair<double, double> corners_around(std::span<const WallLine> walls, const WallLine& wall,
                                         const WallHole& hole) {
    const WallLine& joined = *std::ranges::find(walls, wall.id, &WallLine::id);
    double first = std::max(wall.along(joined.ends[0]), 0.0);
    double last = std::min(wall.along(joined.ends[1]), wall.length());
    const double middle = std::max(std::min(hole.at, last - 2 * joint_gap), first + 2 * joint_gap);
    const double bottom = wall.base + hole.sill;
    for (const WallLine& other : walls) {
        const double sine = std::abs(cross_of(wall.direction(), other.direction()));
        const auto point = sine > 0.2 && wall.shares_height(other) ? wall.crossing(other) : std::nullopt;
        if (!point || std::max(joined.distance(*point), other.distance(*point)) > joint_gap) continue;
        const bool is_at_end = std::min(glm::distance(*point, joined.ends[0]),
                                        glm::distance(*point, joined.ends[1])) < joint_gap;
        // A window may be over a low partition.
        if (!is_at_end && other.top < bottom + joint_gap) continue;
        const double cosine = std::abs(glm::dot(wall.direction(), other.direction()));
        const double reach = (other.half + (wall.half + frame_proud) * cosine) / sine;
        const double at = wall.along(*point);
        if (at <= middle) first = std::max(first, at + reach);
        if (at > middle) last = std::min(last, at - reach);
    }
    return {first, last};
}

WallHole within_corners(std::span<const WallLine> walls, const WallLine& wall, WallHole hole) {
    const auto [first, last] = corners_around(walls, wall, hole);
    const double play = std::max(last - first - hole.width, 0.0) / 2;
    hole.at = std::clamp(hole.at, (first + last) / 2 - play, (first + last) / 2 + play);
    return hole;
}

Status check_fitting(const World& world, const WallLine& wall, const WallHole& hole) {
    if (Status fits = check_hole(world, wall, hole); !fits) return fits;
    const vec3 half = dvec3(hole.width / 2, hole.height / 2, wall.half + frame_proud);
    const Obb frame = hole.pose_in(wall) * Obb{{{0, half.y, 0}}, half};
    const auto meets = [&](const Obb& box) { return separation(frame, box).gap < -touching_depth; };
    for (const Object* other : world.objects_near(frame.bounds(), {.fixed_only = true})) {
        if (is_standing_wall(*other)) {
            const WallLine line = line_of(*other);
            if (!line.is_parallel(wall) && meets(line.box())) return fail("another wall is in the way");
        } else if (other->kind == Kind::model && !(hole.id && world.is_within(other->id, hole.id)) &&
                   std::ranges::any_of(occupied_boxes(*other), meets)) {
            return fail("it would overlap {}", in_words(world, whole_item(world, other->id)));
        }
    }
    return {};
}

Status set_hole(World& world, const WallLine& wall, const WallHole& hole) {
    const Object& object = world[hole.id];
    const WallHole old = hole_of(object, wall);
    if (Status fits = object.model ? check_fitting(world, wall, hole) : check_hole(world, wall, hole); !fits)
        return fits;
    const vec3 position = hole.pose_in(wall).position;
    if (glm::distance(position, object.pose.position) > 1e-5F)
        world.place(hole.id, {position, object.pose.rotation});
    if (!object.model)
        set_structure(world, hole.id, {Structure::Form::opening, dvec3(hole.width, hole.height, 0)});
    if (object.model && std::abs(hole.width - old.width) + std::abs(hole.height - old.height) > 1e-4)
        scale_fitting(world, object, dvec3(hole.width / old.width, hole.height / old.height, 1));
    return {};
}

Preview fitting_preview(const Editor& editor, const Hand& hand) {
    constexpr double reach = 0.35;
    const World& world = editor.world;
    Preview preview{.reason = "Aim at a built wall."};
    if (!hand.aim) return preview;
    const std::vector<WallLine> walls = wall_lines(world);
    const Filter fixed = filter_ignoring(world, hand.carried_ids(), true);
    const auto hit = world
                         .ray(*hand.aim, largest_built,
                              {.fixed_only = true, .through_gates = false, .accept = fixed.accept})
                         .hit;
    const WallLine* wall = hit ? wall_near(walls, hit->point, reach) : nullptr;
    vec3 point = hit ? hit->point : hand.aim->origin;
    if (!wall && is_from_above(*hand.aim)) wall = wall_near(walls, point = hand.aim->origin, reach);
    if (hit && std::abs(hit->normal.y) < 0.5F && !world[hit->object].structure &&
        world[hit->object].kind != Kind::model)
        return {
            .reason =
                "Doors and windows cut only walls that are drawn with the Wall tool, and this is not one."};
    if (!wall) return preview;

    const Object& frame = hand.item.objects.front();
    WallHole hole = hole_of(frame, *wall);
    hole.id = hand.grabbed;
    hole.at = on_grid(wall->along(on_plan(point)), editor.settings.grid_step() / 2);
    const CatalogueEntry* entry = editor.catalogue.find(frame.item);
    hole.sill = entry && entry->fitting ? entry->fitting->sill : 0;
    hole.sill = std::max(0.0, std::min(hole.sill, wall->top - wall->base - hole.height));
    hole = within_corners(joined_lines(walls), *wall, hole);

    // It faces, and a door opens toward, the side that the pointer is on.
    Snap snap{.pose = hole.pose_in(*wall)};
    if (wall->across(on_plan(point)) > 0) snap.pose.rotation *= half_turn;
    snap.rotation = canonical(yaw_turn(-world.wall_yaw()) * dquat(snap.pose.rotation));
    snap.anchor = snap.pose.position;
    const Status fits = check_fitting(world, *wall, hole);
    if (!fits) snap.verdict = Verdict::overlaps;
    return {.snap = snap, .reason = fits ? "" : as_sentence(fits.error().message)};
}

const Object* leaf_of_door(const World& world, const Object& frame) {
    const auto found =
        std::ranges::find_if(frame.children, [&](ObjectId id) { return world[id].hinge != nullptr; });
    return found == frame.children.end() ? nullptr : &world[*found];
}

void rehang(ObjectSpec& leaf) {
    const Hinge old = *leaf.hinge;
    leaf.pose = pose_when_shut(leaf.pose, leaf.size, old);
    leaf.pose.rotation *= half_turn;
    leaf.hinge = std::make_shared<const Hinge>(Hinge{old.at * vec3(1, 1, -1), -old.swing});
}

void flip_fitting(World& world, const Object& frame, Flip flip) {
    const Object* leaf = leaf_of_door(world, frame);
    const bool turns = flip == Flip::side || (flip == Flip::next && (!leaf || leaf->hinge->swing < 0));
    if (leaf) {
        ObjectSpec spec = static_cast<const ObjectSpec&>(*leaf);
        rehang(spec);
        world.place(leaf->id, spec.pose);
        world.remake(leaf->id, std::move(spec));
    }
    if (turns) world.place(frame.id, {frame.pose.position, frame.pose.rotation * half_turn});
}

}  // namespace diorama
