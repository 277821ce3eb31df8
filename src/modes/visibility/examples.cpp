#include "modes/visibility/examples.h"

#include <algorithm>

#include <fmt/format.h>

#include "techniques/visibility/edge_arrow.h"

namespace diorama {
namespace lessons {
namespace {

using Ink = Diagram::Ink;
using Pen = Diagram::Pen;

constexpr vec2 above{0, 1};
constexpr vec2 below{0, -1};
constexpr vec2 leftward{-1, 0};
constexpr vec2 rightward{1, 0};

std::string_view on_or_off(bool on) {
    return on ? "on screen" : "off screen";
}

std::string truth_about(std::string_view noun, const Frustum& frustum, const Obb& box) {
    const Visibility exact = visibility_of(frustum, box);
    return fmt::format("The {} is {}{}.", noun,
                       exact.total     ? "wholly "
                       : exact.partial ? "partly "
                                       : "",
                       on_or_off(exact.partial));
}

Report::Line verdict_on(std::string claim, bool is_right) {
    claim += is_right ? ", which is right." : ", which is wrong.";
    return {std::move(claim), is_right ? Report::Severity::good : Report::Severity::bad};
}

/// The mistake that an example is about.
struct Mistake {
    std::string_view noun;  ///< For the subject.
    std::string_view test;
    bool answer = false;        ///< What the test says now.
    bool wrong_answer = false;  ///< What it says when it makes this mistake.
    std::string_view why;
    std::string_view when;  ///< Shown instead of `why` while the test is not making this mistake.
    std::string_view advice;
};

Lesson caption_for(const LessonInput& in, const Mistake& mistake) {
    const Frustum& frustum = in.viewers.frustums.front();
    const bool is_right = mistake.answer == is_partly_inside(frustum, in.box);
    Lesson lesson{
        truth_about(mistake.noun, frustum, in.box),
        verdict_on(fmt::format("{} says \"{}\"", mistake.test, on_or_off(mistake.answer)), is_right),
        std::string(!is_right && mistake.answer == mistake.wrong_answer ? mistake.why : mistake.when),
        std::string(mistake.advice)};
    lesson.diagram.add_outline(in.box, in.sight);
    return lesson;
}

vec3 middle_of(std::span<const vec3> points) {
    Aabb bounds;
    for (const vec3 point : points) bounds.add(point);
    return bounds.center();
}

void add_region(Diagram& diagram, std::vector<vec3> points, std::string text, Ink ink, vec2 side) {
    if (points.empty()) return;
    vec3 sum(0);
    for (const vec3 point : points) sum += point;
    diagram.labels.push_back({sum / static_cast<float>(points.size()), std::move(text), ink, side});
    diagram.regions.push_back({std::move(points), ink});
}

void add_eye(Diagram& diagram, const Camera& camera, vec2 side) {
    diagram.add_point(camera.pose.position, "camera", Ink::frustum, side);
    for (const vec3 corner : Hexahedron(camera).face(FrustumPlane::near_clip))
        diagram.strokes.push_back({camera.pose.position, corner, Ink::frustum, Pen::dashed});
}

/// A perspective frustum, to be seen from the side.
void add_frustum(Diagram& diagram, const Camera& camera) {
    const Hexahedron frustum(camera);
    diagram.regions.push_back({{frustum.corners.begin(), frustum.corners.end()}, Ink::frustum});
    diagram.add_edges(frustum.corners, Ink::frustum, Pen::thin);
    diagram.labels.push_back(
        {glm::mix(frustum.corners[0], glm::mix(frustum.corners[4], frustum.corners[6], 0.2F), 0.7F),
         "frustum", Ink::frustum, above});
    add_eye(diagram, camera, below);
}

/// An orthographic frustum, to be seen from the front, where it is the rectangle of the screen.
void add_screen(Diagram& diagram, const Camera& camera) {
    const Hexahedron frustum(camera);
    diagram.regions.push_back({{frustum.corners.begin(), frustum.corners.end()}, Ink::frustum});
    diagram.add_edges(frustum.corners, Ink::frustum, Pen::bold);
    diagram.labels.push_back(
        {glm::mix(frustum.corners[0], frustum.corners[1], 0.3F), "screen", Ink::frustum, below});
}

/// Picks out one face of the frustum. The label is `along` the face, from 0 to 1. `beyond` is how far to
/// continue the plane past the face's far or upper edge, in metres.
void add_plane(Diagram& diagram, const Camera& camera, FrustumPlane which, std::string text, float along,
               vec2 side, float beyond = 0) {
    const auto face = Hexahedron(camera).face(which);
    for (std::size_t i = 0; i < face.size(); ++i)
        diagram.strokes.push_back({face[i], face[(i + 1) % face.size()], Ink::frustum, Pen::bold});
    const vec3 start = (face[0] + face[1]) / 2.0F;
    const vec3 end = (face[2] + face[3]) / 2.0F;
    diagram.labels.push_back({glm::mix(start, end, along), std::move(text), Ink::frustum, side});
    if (beyond > 0)
        diagram.strokes.push_back(
            {end, end + glm::normalize(end - start) * beyond, Ink::frustum, Pen::dashed});
}

/// Outlines the frustum's cross-section in a plane, and gives the outline's points.
std::vector<vec3> add_cross_section(Diagram& diagram, const Hexahedron& frustum, const Plane& plane,
                                    Pen pen) {
    std::vector<vec3> all;
    for (int which = 0; which < 6; ++which) {
        const auto face = frustum.face(static_cast<FrustumPlane>(which));
        std::vector<vec3> crossings;
        for (std::size_t i = 0; i < face.size(); ++i) {
            const vec3 next = face[(i + 1) % face.size()];
            const float from = plane.distance(face[i]);
            const float to = plane.distance(next);
            if ((from < 0) != (to < 0)) crossings.push_back(glm::mix(face[i], next, from / (from - to)));
        }
        if (crossings.empty()) continue;
        diagram.strokes.push_back({crossings.front(), crossings.back(), Ink::frustum, pen});
        all.insert(all.end(), crossings.begin(), crossings.end());
    }
    return all;
}

Lesson wall(const LessonInput& in) {
    const Camera& camera = in.viewers.camera;
    const Frustum& frustum = in.viewers.frustums.front();
    Lesson lesson = caption_for(
        in, {"wall", "The clip corners test", any_corner_in_clip_space(frustum, in.box), false,
             "The test accepts a box only if one of its 8 corners is inside the frustum. Here the frustum "
             "passes through the wall between the corners, so the wall would vanish in front of the camera.",
             "The test accepts a box only if one of its 8 corners is inside the frustum. It fails when the "
             "frustum passes through the wall between the corners.",
             "Hold D and Space to move the camera until a corner is inside the frustum."});
    Diagram& diagram = lesson.diagram;
    const Hexahedron solid(in.box);
    const Hexahedron view(camera);
    // The part of the frustum behind the wall is left out.
    const Plane front = solid.planes.back();
    for (const LineSegment& edge : edges_between(view.corners)) {
        if (const auto part = clip_segment(edge, std::array{front.flipped()}))
            diagram.strokes.push_back({part->front(), part->back(), Ink::frustum});
    }
    add_cross_section(diagram, view, front, Pen::bold);
    add_eye(diagram, camera, below);
    diagram.labels.push_back(
        {glm::mix(view.corners[1], view.corners[5], 0.3F), "frustum", Ink::frustum, below});
    diagram.labels.push_back({glm::mix(solid.corners[2], solid.corners[3], 0.5F), "wall", Ink::plain, above});
    const Obb front_face{{in.box.pose.point({0, 0, in.box.half_size.z}), in.box.pose.rotation},
                         in.box.half_size * vec3(1, 1, 0.01F)};
    add_region(diagram, intersection_points(Hexahedron(front_face), view), "on screen", Ink::right,
               rightward);

    const auto is_inside = [&](vec3 corner) { return any_corner_in_clip_space(frustum, {{corner}}); };
    for (const vec3 corner : solid.corners)
        diagram.dots.push_back({corner, is_inside(corner) ? Ink::right : Ink::wrong});
    for (const std::size_t i : {4U, 5U, 6U, 7U}) {
        const bool inside = is_inside(solid.corners[i]) || is_inside(solid.corners[i - 4]);
        diagram.labels.push_back({solid.corners[i], inside ? "corner inside" : "corners outside",
                                  inside ? Ink::right : Ink::wrong, i < 6 ? below : above});
    }
    return lesson;
}

Lesson near_plane(const LessonInput& in) {
    const Camera& camera = in.viewers.camera;
    const Frustum& frustum = in.viewers.frustums.front();
    Lesson lesson = caption_for(
        in, {"box", "The viewport corners test", any_corner_in_viewport(frustum, in.box), true,
             "The test accepts a corner at any depth above 0, but the frustum only starts at the near plane. "
             "The box is in the gap between the camera and the near plane, where nothing is drawn.",
             "The test accepts a corner at any depth above 0, but the frustum only starts at the near plane. "
             "It fails for a box in the gap between the camera and the near plane.",
             "Drag the box through the near plane, and watch it appear in the inset."});
    Diagram& diagram = lesson.diagram;
    add_frustum(diagram, camera);
    add_plane(diagram, camera, FrustumPlane::near_clip, "near plane", 1, above);
    const auto face = Hexahedron(camera).face(FrustumPlane::near_clip);
    diagram.regions.push_back({{camera.pose.position, face[0], face[1], face[2], face[3]}, Ink::wrong});
    diagram.labels.push_back(
        {glm::mix(camera.pose.position, middle_of(face), 0.3F), "gap", Ink::wrong, above});
    const auto corners = in.box.corners();
    diagram.labels.push_back({in.box.pose.point(in.box.half_size * world_up), "box", Ink::plain, above});
    std::optional<Diagram::Dot> lowest;
    for (const vec3 corner : corners) {
        const bool accepted = any_corner_in_viewport(frustum, {{corner}});
        const Ink ink = accepted && !frustum.contains(frustum.to_view(corner)) ? Ink::wrong : Ink::plain;
        diagram.dots.push_back({corner, ink});
        if (!lowest || corner.y < lowest->at.y) lowest = diagram.dots.back();
    }
    if (lowest) {
        const bool accepted = any_corner_in_viewport(frustum, {{lowest->at}});
        diagram.labels.push_back(
            {lowest->at, accepted ? "accepted corner" : "rejected corner", lowest->ink, below});
    }
    return lesson;
}

/// The gap between the frustum and a box that is off screen, and the axis across that gap.
void add_separating_axis(Diagram& diagram, const LessonInput& in, vec3 axis) {
    const Hexahedron frustum(in.viewers.camera);
    const vec3 center = in.box.pose.position;
    const float extent = in.box.extent_along(axis);
    const float gap = glm::dot(center - support_point(frustum.corners, axis), axis) - extent;
    const vec3 box_side = center - axis * extent;
    const vec3 frustum_side = box_side - axis * gap;
    const vec3 along = looking_along(axis, in.sight) * vec3(glm::length(in.box.half_size), 0, 0);
    diagram.regions.push_back(
        {{box_side - along, box_side + along, frustum_side + along, frustum_side - along}, Ink::right});
    const vec3 middle = (box_side + frustum_side) / 2.0F;
    diagram.labels.push_back({middle + along * (along.y > 0 ? 0.8F : -0.8F), "gap", Ink::right, leftward});
    const vec3 tip = center + axis * (extent + 1.2F);
    diagram.strokes.push_back({frustum_side - axis * 1.2F, tip, Ink::right, Pen::arrow});
    diagram.labels.push_back({tip, "separating axis", Ink::right, above + rightward});
}

Lesson far_edge(const LessonInput& in) {
    const Camera& camera = in.viewers.camera;
    const Frustum& frustum = in.viewers.frustums.front();
    Lesson lesson = caption_for(
        in,
        {"beam", "The six-plane test", passes_six_planes(frustum, in.box), true,
         "The test rejects a box only if all of it is outside one plane. This beam has a corner inside the "
         "top plane and a corner inside the far plane. The exact test tries more directions, and finds a "
         "separating axis with a gap between the beam and the frustum.",
         "The test rejects a box only if all of it is outside one plane. It fails when the beam lies "
         "across the top plane and the far plane without touching the frustum.",
         "Drag the beam up until all of it is outside the top plane."});
    Diagram& diagram = lesson.diagram;
    add_frustum(diagram, camera);
    add_plane(diagram, camera, FrustumPlane::top, "top plane", 0.35F, above, 3.2F);
    add_plane(diagram, camera, FrustumPlane::far_clip, "far plane", 0.25F, rightward, 2.6F);
    diagram.labels.push_back(
        {in.box.pose.point(in.box.half_size * vec3(0.65F, 1, 0)), "beam", Ink::plain, above});
    const Hexahedron view(camera);
    const auto add_deepest_corner = [&](FrustumPlane which, std::string_view name, vec2 side) {
        const vec3 corner = support_point(in.box.corners(), view.plane(which).normal);
        const bool inside = view.plane(which).distance(corner) >= 0;
        diagram.add_point(corner,
                          fmt::format("{} the {} plane", inside ? "corner inside" : "all outside", name),
                          inside ? Ink::wrong : Ink::right, side);
    };
    add_deepest_corner(FrustumPlane::top, "top", rightward);
    add_deepest_corner(FrustumPlane::far_clip, "far", above + leftward);
    if (const auto axis = visibility_of(frustum, in.box).separating_axis)
        add_separating_axis(diagram, in, *axis);
    return lesson;
}

Lesson turned_beam(const LessonInput& in) {
    const Camera& camera = in.viewers.camera;
    Lesson lesson = caption_for(
        in, {"beam", "The six-plane test on its AABB",
             bounds_pass_six_planes(in.viewers.frustums.front(), in.box), true,
             "An AABB (axis-aligned bounding box) cannot turn, so it is much larger than this beam. Part of "
             "the AABB is inside the top plane of the frustum, and the test sees only the AABB.",
             "An AABB (axis-aligned bounding box) cannot turn, so it is much larger than this beam. The test "
             "fails when only the AABB reaches through the top plane into the frustum.",
             "Drag the beam down until it crosses the top plane, and the tests agree."});
    Diagram& diagram = lesson.diagram;
    add_frustum(diagram, camera);
    add_plane(diagram, camera, FrustumPlane::top, "top plane", 0.08F, above + leftward);
    const Obb bounds = Obb::of(in.box.bounds());
    diagram.add_outline(bounds, in.sight, Ink::wrong, Pen::dashed);
    diagram.labels.push_back(
        {bounds.pose.point(bounds.half_size * vec3(0.6F, 1, 0)), "AABB", Ink::wrong, above});
    diagram.labels.push_back(
        {in.box.pose.point(in.box.half_size * vec3(-0.5F, 1, 0)), "beam", Ink::plain, above});
    add_region(diagram, intersection_points(Hexahedron(bounds), Hexahedron(camera)), "AABB in the frustum",
               Ink::wrong, below);
    return lesson;
}

/// The min/max tests have no answer once the user has turned the game camera.
Lesson needs_unturned_camera() {
    return {.truth = "The min/max test needs an orthographic view straight along -Z.",
            .advice = "Reset puts the view back."};
}

Lesson third_corner(const LessonInput& in) {
    const Camera& camera = in.viewers.camera;
    if (!is_unturned_orthographic(camera)) return needs_unturned_camera();
    const Aabb bounds = in.box.bounds();
    Lesson lesson = caption_for(
        in,
        {"shelf", "The min/max test", min_or_max_corner_inside(camera, bounds), false,
         "This shortcut from 2D games checks only the min corner and the max corner of a box. Both are off "
         "the screen here, while another part of the shelf reaches in.",
         "This shortcut from 2D games checks only the min corner and the max corner of a box. It fails "
         "when both are off the screen and another part of the shelf reaches in.",
         "Drag the shelf down until its max corner is on the screen."});
    Diagram& diagram = lesson.diagram;
    add_screen(diagram, camera);
    diagram.labels.push_back(
        {in.box.pose.point(in.box.half_size * vec3(-0.5F, 1, 0)), "shelf", Ink::plain, above});
    add_region(diagram, intersection_points(Hexahedron(in.box), Hexahedron(camera)), "on screen", Ink::right,
               below);
    const auto add_corner = [&](vec3 corner, std::string_view name, vec2 side) {
        const bool inside = min_or_max_corner_inside(camera, {corner, corner});
        diagram.add_point(corner, fmt::format("{} corner: {}", name, inside ? "inside" : "outside"),
                          inside ? Ink::right : Ink::wrong, side);
    };
    add_corner(bounds.min, "min", below);
    add_corner(bounds.max, "max", above + rightward);
    const vec3 third(bounds.max.x, bounds.min.y, bounds.max.z);
    diagram.add_point(third, "never checked", Ink::plain, rightward);
    return lesson;
}

Lesson two_sides(const LessonInput& in) {
    const Camera& camera = in.viewers.camera;
    if (!is_unturned_orthographic(camera)) return needs_unturned_camera();
    const Aabb bounds = in.box.bounds();
    const auto exact =
        screen_offset(in.viewers.frustums.front(), {&in.box, 1}, in.box.pose.position, Fit::total);
    if (!exact)
        return {.truth = "No sideways move can bring all of the slab into view.",
                .advice = "Reset puts it back."};
    const vec3 guess = min_max_offset(camera, bounds);
    const auto in_words = [](vec3 move) {
        const vec2 tenths = glm::round(vec2(move) * 10.0F) / 10.0F + 0.0F;  // Adding 0 turns -0 into 0.
        return fmt::format("({:.1f}, {:.1f})", tenths.x, tenths.y);
    };
    const bool is_right = glm::distance(guess, *exact) < 0.001F;
    Lesson lesson{
        fmt::format("The exact move that brings the whole slab on screen is {}.", in_words(*exact)),
        verdict_on("The min/max move is " + in_words(guess), is_right),
        fmt::format("The shortcut works out one move for the min corner and one for the max corner, and "
                    "takes the longer. {}",
                    is_right ? "It fails when each of the two corners is past a different edge of the screen."
                             : "Each corner is past a different edge of the screen here, so neither "
                               "move is enough by itself."),
        "Drag the slab up until it crosses only one edge."};
    Diagram& diagram = lesson.diagram;
    add_screen(diagram, camera);
    diagram.add_outline(in.box, in.sight);
    diagram.labels.push_back(
        {in.box.pose.point(in.box.half_size * vec3(1, 0, 0)), "slab", Ink::plain, rightward});
    diagram.add_point(bounds.min, "min corner", Ink::plain, below + leftward);
    diagram.add_point(bounds.max, "max corner", Ink::plain, above);
    const vec3 tail(bounds.max.x, bounds.min.y, bounds.max.z);
    const auto add_move = [&](vec3 move, std::string text, Ink ink, vec3 label_at, vec2 side) {
        const Obb moved = Pose{move} * in.box;
        diagram.add_outline(moved, in.sight, ink, ink == Ink::wrong ? Pen::dashed : Pen::bold);
        diagram.strokes.push_back({tail, tail + move, ink, Pen::arrow});
        diagram.labels.push_back({label_at, std::move(text), ink, side});
    };
    add_move(*exact, "after the exact move", Ink::right,
             Pose{*exact}.point(in.box.pose.point(in.box.half_size * vec3(-0.4F, 1, 0))), above);
    add_move(guess, "after the min/max move", is_right ? Ink::right : Ink::wrong,
             Pose{guess}.point(in.box.pose.point(in.box.half_size * vec3(-1, -0.6F, 0))), leftward);
    return lesson;
}

Lesson shadow(const LessonInput& in) {
    const Viewers& viewers = in.viewers;
    const Frustum& frustum = viewers.frustums.front();
    const bool by_shadow = is_drawn_for_any({&frustum, 1}, in.box, viewers.shadow);
    const bool fooled_by_shadow = by_shadow && !passes_six_planes(frustum, in.box);
    Lesson lesson = caption_for(
        in, {"box", "An engine's \"is visible\" flag",
             is_drawn_for_any(viewers.frustums, in.box, viewers.shadow), true,
             fooled_by_shadow
                 ? "The flag is set for anything that the engine draws, even if only into a shadow map. The "
                   "sunlight may carry this box's shadow into the frustum, so the box is drawn."
                 : "The flag is set for anything that the engine draws, for any view. The observer that "
                   "shows you this diagram draws the box, just as an editor's scene view would.",
             "The flag is set for anything that the engine draws, even if only into a shadow map. It fails "
             "when the box is outside the frustum and the sunlight carries its shadow in.",
             "Drag the box far to the left. The flag stays set, because the observer still draws it."});
    Diagram& diagram = lesson.diagram;
    // What is under the ground is left out.
    const std::array ground{Plane{}};
    const Hexahedron view(viewers.camera);
    Diagram::Region above_ground{{}, Ink::frustum};
    for (const LineSegment& edge : edges_between(view.corners)) {
        const auto part = clip_segment(edge, ground);
        if (!part) continue;
        diagram.strokes.push_back({part->front(), part->back(), Ink::frustum});
        above_ground.points.insert(above_ground.points.end(), part->begin(), part->end());
    }
    diagram.regions.push_back(std::move(above_ground));
    add_cross_section(diagram, view, ground.front(), Pen::thin);
    diagram.labels.push_back(
        {glm::mix(view.corners[2], view.corners[6], 0.4F), "frustum", Ink::frustum, above});
    add_eye(diagram, viewers.camera, above);
    const vec3 center = in.box.pose.position;
    diagram.labels.push_back({support_point(in.box.corners(), world_up), "box", Ink::plain, leftward});
    if (viewers.shadow.y >= 0 || center.y <= 0) return lesson;
    const vec3 landing = center + viewers.shadow * (center.y / -viewers.shadow.y);
    diagram.strokes.push_back({center, landing, Ink::wrong, Pen::arrow});
    diagram.labels.push_back({glm::mix(center, landing, 0.2F), "sunlight", Ink::wrong, above + leftward});
    diagram.labels.push_back({landing, "shadow", Ink::wrong, below});
    return lesson;
}

Lesson play(const LessonInput& in) {
    constexpr std::array<std::string_view, 3> kept_parts{"its centre", "some of it", "all of it"};
    const Camera& camera = in.viewers.camera;
    const std::optional<Fit> fit = in.manipulator.fit_of(in.subject.id);
    Lesson lesson{
        truth_about("box", in.viewers.frustums.front(), in.box),
        {fit ? fmt::format("The shortest move keeps {} on screen.",
                           kept_parts[static_cast<std::size_t>(*fit)])
             : "Nothing keeps it on screen.",
         fit ? Report::Severity::good : Report::Severity::plain},
        "Each edge arrow points to an object that is off screen. A hollow arrow points to one that is "
        "behind you.",
        "Drive the box into an edge with the arrow keys. K changes how much of it is kept on screen."};
    lesson.diagram.labels.push_back({support_point(in.box.corners(), world_up), "box", Ink::plain, above});
    for (const ObjectId id : in.manipulator.arrows) {
        const auto arrow = edge_arrow(camera, outline_of(in.world, id).center, 0.15F);
        if (!arrow) continue;
        lesson.diagram.labels.push_back({point_on_screen(camera, arrow->tip),
                                         arrow->behind ? "hollow arrow" : "edge arrow", Ink::plain,
                                         -arrow->direction});
    }
    return lesson;
}

Lesson crowd(const LessonInput& in) {
    if (in.scores == nullptr)
        return {.truth = "The crowd has been cleared.", .advice = "Reset puts it back."};
    const auto& methods = in.scores->methods;
    const auto& missed = std::ranges::find(methods, "corners", &MethodScore::key)->missed;
    const auto& extra = std::ranges::find(methods, "planes", &MethodScore::key)->extra;
    Lesson lesson{
        fmt::format("Of {} boxes, {} are on screen.", in.crowd.size(), in.scores->on_screen),
        {fmt::format("The clip corners test misses {}, and the six-plane test accepts {} extra.",
                     missed.size(), extra.size()),
         missed.empty() && extra.empty() ? Report::Severity::good : Report::Severity::bad},
        "This is frustum culling seen from above: only the blue boxes are drawn for the camera. A missed box "
        "leaves a hole in the picture, while an extra box only costs time. The panel times every method.",
        "Press W, A, S or D to move the camera."};
    Diagram& diagram = lesson.diagram;
    const Hexahedron view(in.viewers.camera);
    constexpr float height_of_boxes = 1.65F;
    const std::vector<vec3> outline =
        add_cross_section(diagram, view, Plane::through(world_up * height_of_boxes, world_up), Pen::bold);
    if (!outline.empty())
        diagram.labels.push_back(
            {(outline[0] + outline[1]) / 2.0F, "frustum", Ink::frustum, below + leftward});
    add_eye(diagram, in.viewers.camera, below);
    const auto add_mistakes = [&](const std::vector<std::size_t>& indices, const char* text) {
        constexpr std::size_t most_labelled = 4;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const Obb& box = in.crowd.boxes()[indices[i]];
            diagram.add_outline(box, in.sight, Ink::wrong, Pen::bold);
            if (i < most_labelled) diagram.labels.push_back({box.pose.position, text, Ink::wrong, above});
        }
    };
    add_mistakes(missed, "missed");
    add_mistakes(extra, "extra");
    return lesson;
}

constexpr vec2 side_view{180, 0};
constexpr vec2 front_view{0, 0};

const std::array<VisibilityExample, 9> all{
    {{"wall", "Wall", "Is it enough to test the corners?", "wall", vec2(56, -20), wall},
     {"near_plane", "Near plane", "Is a depth above 0 enough?", "too_near", side_view, near_plane},
     {"far_edge", "Far edge", "Are six planes enough?", "beam", side_view, far_edge},
     {"turned_beam", "Turned beam", "Can an AABB stand in for a box?", "beam", side_view, turned_beam},
     {"third_corner", "Third corner", "Are two corners enough in 2D?", "shelf", front_view, third_corner},
     {"two_sides", "Two sides", "How far must it move to fit?", "slab", front_view, two_sides},
     {"shadow", "Shadow", "Can you trust the engine's flag?", "caster", vec2(90, -16), shadow},
     {"play", "Play", "How is a player kept on screen?", "player", std::nullopt, play},
     {"crowd", "Crowd", "How often are the tests wrong?", "ground", vec2(0, -89), crowd}}};

}  // namespace
}  // namespace lessons

std::span<const VisibilityExample> visibility_examples() {
    return lessons::all;
}

std::vector<std::string_view> visibility_example_names() {
    std::vector<std::string_view> names;
    names.reserve(lessons::all.size());
    for (const VisibilityExample& example : lessons::all) names.push_back(example.name);
    return names;
}

}  // namespace diorama
