// The colours and lines that explain the answers.
#include <algorithm>

#include "core/primitives.h"
#include "modes/visibility/visibility_mode.h"
#include "techniques/visibility/edge_arrow.h"

namespace diorama {
namespace {

constexpr vec3 chosen_color{1};
constexpr vec3 exact_move_color{0.1F, 0.85F, 1};
constexpr vec3 wrong_color{1, 0.1F, 0.55F};
constexpr vec3 rejection_color{0.85F, 0.25F, 0.3F};

void draw_loop(Frame& frame, std::span<const vec3> corners, vec4 color, bool on_top) {
    for (std::size_t i = 0; i < corners.size(); ++i)
        frame.lines.push_back({corners[i], corners[(i + 1) % corners.size()], color, on_top});
}

/// A quad's outline, ruled across.
void draw_hatched(Frame& frame, const std::array<vec3, 4>& quad, int rules, vec4 color, bool on_top) {
    draw_loop(frame, quad, color, on_top);
    for (int i = 1; i < rules; ++i) {
        const float fraction = static_cast<float>(i) / static_cast<float>(rules);
        frame.lines.push_back({glm::mix(quad[0], quad[1], fraction), glm::mix(quad[3], quad[2], fraction),
                               color * vec4(1, 1, 1, 0.5F), on_top});
    }
}

/// For a box that is off screen: a patch of the plane that parts it from the frustum, and the gap between
/// them. `in_full` also lights the frustum's own face, where that plane is one of its six.
void draw_rejection(Frame& frame, const Camera& camera, const Obb& box, vec3 color, bool in_full) {
    const Visibility seen = visibility_of(Frustum(camera), box);
    if (!seen.separating_axis) return;
    const vec3 axis = *seen.separating_axis;
    const Hexahedron frustum(camera);
    const vec3 from = box.pose.position;
    const Pose foot{from - axis * glm::dot(from - support_point(frustum.corners, axis), axis),
                    looking_along(axis)};
    const vec4 shade(color, in_full ? 1 : 0.55F);
    const float half = in_full ? std::max(glm::length(box.half_size), 0.3F) : 0.08F;
    frame.lines.push_back({from, foot.position, shade, in_full});
    if (!in_full || !seen.rejected_by) {
        draw_hatched(frame,
                     {foot.point({-half, -half, 0}), foot.point({half, -half, 0}),
                      foot.point({half, half, 0}), foot.point({-half, half, 0})},
                     in_full ? 12 : 1, shade, in_full);
        return;
    }
    draw_hatched(frame, frustum.face(*seen.rejected_by), 12, shade, true);
}

/// The object's boxes after a move, and an arrow along it.
void draw_move(Frame& frame, const Outline& outline, vec3 move, vec3 color) {
    if (move == vec3(0)) return;
    for (const Obb& box : outline.boxes) draw_box(frame, Pose{move} * box, vec4(color, 0.9F), true);
    const Pose tip{outline.center + move, looking_along(glm::normalize(move))};
    frame.lines.push_back({outline.center, tip.position, vec4(color, 1), true});
    const float head = std::min(glm::length(move) * 0.3F, 0.3F);
    for (const vec2 aside : {vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)})
        frame.lines.push_back({tip.position, tip.point(vec3(aside * 0.4F, 1) * head), vec4(color, 1), true});
}

/// At the edge of the picture, if the target is off it. Hollow for one behind the camera.
void draw_edge_arrow(Frame& frame, const Camera& camera, vec3 target, vec3 color) {
    constexpr float inset = 0.03F;
    constexpr float length = 0.11F;
    constexpr int fill_lines = 96;
    const auto arrow = edge_arrow(camera, target, inset);
    if (!arrow) return;
    const vec2 across(-arrow->direction.y, arrow->direction.x);
    const auto at = [&](float back, float aside) {
        const vec2 from_tip = (across * aside - arrow->direction * back) * length;
        return point_on_screen(camera, arrow->tip + from_tip / vec2(camera.lens.aspect, 1));
    };
    for (int i = -fill_lines / 2; i <= fill_lines / 2; ++i) {
        const float fraction = 2 * static_cast<float>(i) / fill_lines;
        const vec3 tail = at(0.7F + 0.3F * std::abs(fraction), 0.45F * fraction);
        const vec3 head = arrow->behind ? at(std::abs(fraction), 0.45F * fraction) : at(0, 0);
        frame.lines.push_back(
            {head, arrow->behind ? glm::mix(head, tail, 0.45F) : tail, vec4(color, 1), true});
    }
    draw_loop(frame, std::array{at(0, 0), at(1, 0.45F), at(0.7F, 0), at(1, -0.45F)}, {0.05F, 0.06F, 0.08F, 1},
              true);
}

/// Where `offset` would take it, and where the min and max corners would if that differs.
void draw_moves(Frame& frame, const World& world, const Camera& camera, ObjectId id) {
    const Outline outline = outline_of(world, id);
    const auto move = screen_offset(Frustum(camera), outline.boxes, outline.center, Fit::total);
    if (!move) return;
    draw_move(frame, outline, *move, exact_move_color);
    if (!is_unturned_orthographic(camera)) return;
    const vec3 guess = min_max_offset(camera, world.bounds(id));
    if (glm::distance(guess, *move) > 0.001F) draw_move(frame, outline, guess, wrong_color);
}

/// Solid boxes for those on screen, nearest first up to a limit, and a tick for the rest of them.
/// `with_culled` gives the others a faint tick too.
void draw_crowd(Frame& frame, const BoxBatch& crowd, const Camera& camera, vec3 color, bool with_culled) {
    constexpr std::size_t most_solid = 4000;
    constexpr std::size_t most_culled = 100'000;
    const auto draw_tick = [&](const Obb& box, vec4 shade) {
        const vec3 half = box.pose.forward() * std::max(box.half_size.z, 0.2F);
        frame.lines.push_back({box.pose.position - half, box.pose.position + half, shade});
    };
    const BoxSet seen = find_on_screen(Frustum(camera), crowd);
    std::vector<std::pair<float, std::size_t>> by_distance;
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        const Obb& box = crowd.boxes()[i];
        if (seen.contains(i)) {
            by_distance.emplace_back(glm::distance(box.pose.position, camera.pose.position), i);
        } else if (with_culled && i < most_culled) {
            draw_tick(box, {0.2F, 0.22F, 0.27F, 0.14F});
        }
    }
    std::sort(by_distance.begin(), by_distance.end());
    for (std::size_t rank = 0; rank < by_distance.size(); ++rank) {
        const std::size_t index = by_distance[rank].second;
        const Obb& box = crowd.boxes()[index];
        const vec3 shade = glm::mix(color, vec3(0.9F), static_cast<float>(index % 5) * 0.15F);
        if (rank >= most_solid) {
            draw_tick(box, vec4(shade, 1));
            continue;
        }
        frame.items.push_back({.model = unit_box(),
                               .pose = box.pose,
                               .scale = 2.0F * box.half_size,
                               .color = shade,
                               .casts_shadow = false});
    }
}

void draw_errors(Frame& frame, const BoxBatch& crowd, const Scores& scores) {
    for (const MethodScore& method : scores.methods) {
        if (method.key != "corners" && method.key != "planes") continue;
        for (const auto* wrong : {&method.missed, &method.extra}) {
            for (const std::size_t index : *wrong)
                draw_box(frame, crowd.boxes()[index], vec4(wrong_color, 1), true);
        }
    }
}

/// A white sheet behind everything that the frame's camera sees, as the background of a diagram.
void draw_diagram_paper(Frame& frame) {
    frame.shows_frustum = false;
    const Camera& camera = frame.views.front().camera;
    const float depth = 0.9F * camera.lens.far_distance;
    frame.items.push_back({.model = unlit_box(),
                           .pose = camera.pose * Pose{{0, 0, -depth}},
                           .scale = vec3(2.1F * camera.lens.half_size_at(depth), 0.01F),
                           .casts_shadow = false});
}

}  // namespace

void VisibilityMode::draw(Frame& frame, const DrawContext& context) const {
    // While there is an observer, the game's own picture is drawn with no overlays.
    if (context.observer) observer_ = frame.views.front().camera;
    if (!context.observer && context.overlays) observer_.reset();

    const World& world = stage_.world;
    const Camera camera = stage_.camera_at(context.blend);
    // A diagram's labels say what the patterns would, and its lines need a plain background.
    const bool is_diagram = context.observer && shows_diagram_to_observer();
    const auto seen_by_id = visible_set(world, camera, context.blend);
    for (DrawItem& item : frame.items) {
        const auto found = seen_by_id.find(item.object);
        if (found == seen_by_id.end() || !is_marked(world[item.object])) continue;
        item.tint = vec4(color_of(found->second), settings_.tint);
        if (settings_.tint > 0 && !is_diagram) item.hatch = hatch_of(found->second);
    }
    draw_crowd(frame, *state_.crowd, camera, color_of(Seen::wholly), context.observer);
    for (const ObjectId id : context.observer ? std::span<const ObjectId>() : std::span(state_.arrows))
        draw_edge_arrow(frame, camera, outline_of(world, id).center, color_of(Seen::partly));
    // The window draws the diagram, which explains more than the lines below.
    if (is_diagram) return draw_diagram_paper(frame);
    // In an example the inset has these too, so that new scores change the picture and redraw the window.
    if (state_.crowd->size() > 0 && (context.overlays || state_.example)) {
        if (const Scores& scores = crowd_scores(); scores.viewers.camera == stage_.camera.now)
            draw_errors(frame, *state_.crowd, scores);
    }
    if (!context.overlays) return;

    for (const auto& [id, seen] : seen_by_id) draw_explanation(frame, context, world[id], seen);
    if (state_.chosen && !state_.fit_of(state_.chosen)) draw_moves(frame, world, camera, state_.chosen);
    if (const float edge = 1 - manipulator_.margin(); edge < 1 && !context.observer && !state_.kept.empty()) {
        const auto at = [&](float x, float y) { return point_on_screen(camera, vec2(x, y) * edge); };
        draw_loop(frame, std::array{at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}, vec4(exact_move_color, 0.8F),
                  true);
    }
}

/// Walls and floors are nearly always partly on screen, and their colour would drown all the rest.
bool VisibilityMode::is_marked(const Object& object) const {
    if (object.kind == Kind::character || object.generated) return false;
    if (state_.example && object.name == "ground") return false;
    const auto box = object.box();
    if (!box || !is_architecture(object)) return true;
    return 2 * std::max({box->half_size.x, box->half_size.y, box->half_size.z}) <= settings_.scenery_size;
}

void VisibilityMode::draw_explanation(Frame& frame, const DrawContext& context, const Object& object,
                                      Seen seen) const {
    const bool chosen = state_.chosen && stage_.world.is_within(object.id, state_.chosen);
    const auto own = object.box();
    if (!own || (!chosen && (is_architecture(object) || !is_marked(object)))) return;
    const Obb box = object.pose_at(context.blend) * inverse(object.pose) * *own;
    if (chosen || settings_.boxes) draw_box(frame, box, vec4(chosen ? chosen_color : color_of(seen), 0.8F));
    if (!context.observer || !settings_.rejections) return;
    const bool in_full = object.id == state_.chosen;
    draw_rejection(frame, stage_.camera_at(context.blend), box, rejection_color, in_full);
    // Where the bounds mislead the six planes, show them.
    const Frustum frustum(stage_.camera.now);
    if (in_full && bounds_pass_six_planes(frustum, box) != passes_six_planes(frustum, box))
        draw_box(frame, Obb::of(box.bounds()), vec4(wrong_color, 0.9F), true);
}

}  // namespace diorama
