#include "render/view_pass.h"

#include <algorithm>

#include "render/light/contact_shadows.h"

namespace diorama {
namespace {

// The stencil's top bit marks pixels that a silhouette has covered; the rest is the depth of recursion.
constexpr GLuint silhouette_bit = 0x80;
constexpr int deepest_view = 0x7F;

// The values of `u_style` in shaders/opening.frag.
enum class OpeningStyle { flat, rim, shut };

// A line on a surface is drawn this much nearer, as a fraction of its distance, to pass the depth test.
constexpr float line_pull = 0.004F;

void append_ribbon(const DebugLine& line, const ViewSetup& view, const mat4& projection,
                   std::vector<StreamVertex>& vertices) {
    std::array<vec3, 2> ends{line.from, line.to};
    for (const Plane& plane : view.frustum) {
        const float from = plane.distance(ends[0]);
        const float to = plane.distance(ends[1]);
        if (from < 0 && to < 0) return;
        if (from < 0 || to < 0) ends[from < 0 ? 0 : 1] = glm::mix(ends[0], ends[1], from / (from - to));
    }
    std::array<vec3, 2> screen{};
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const vec3 point = view.camera.pose.local_point(ends[i]);
        const vec4 clip = projection * vec4(point, 1);
        const vec4 pulled = projection * vec4(0, 0, point.z * (1 - line_pull), 1);
        screen[i] = {vec2(clip) / clip.w, std::max(pulled.z / pulled.w, -1.0F)};
    }
    const vec2 pixel = 2.0F / vec2(view.picture_size);
    const vec2 along = vec2(screen[1] - screen[0]) / pixel;
    if (!(glm::length(along) > 0)) return;
    const float half_width = std::max(0.75F, static_cast<float>(view.picture_size.y) / 960);
    const vec3 across(glm::normalize(vec2(-along.y, along.x)) * half_width * pixel, 0);
    for (const vec3 corner : {screen[0] - across, screen[0] + across, screen[1] + across, screen[0] - across,
                              screen[1] + across, screen[1] - across}) {
        vertices.push_back({vec4(corner, 1), line.color});
    }
}

/// Draws each line as a thin ribbon: core OpenGL promises no line wider than a pixel. Returns the draw count.
int draw_debug_lines(std::span<const DebugLine> lines, const ViewSetup& view, ShaderLibrary& shaders,
                     StreamMesh& stream) {
    if (lines.empty()) return 0;
    shaders.use(Shader::line);
    const BlendScope blending;
    glPolygonOffset(0, 0);
    const mat4 projection = projection_matrix(view.camera.lens);
    int draws = 0;
    for (const bool on_top : {false, true}) {
        std::vector<StreamVertex> vertices;
        for (const DebugLine& line : lines) {
            if (line.on_top == on_top) append_ribbon(line, view, projection, vertices);
        }
        glDepthFunc(on_top ? GL_ALWAYS : GL_LEQUAL);
        stream.draw(vertices);
        draws += vertices.empty() ? 0 : 1;
    }
    glDepthFunc(GL_LEQUAL);
    return draws;
}

bool is_worth_splitting(const SurfaceRef& ref) {
    constexpr std::uint32_t most_indices = 3 * 256;
    constexpr float least_length = 2;
    return max_component(ref.entry->bounds.size()) > least_length &&
           ref.chunks.back().first_index + ref.chunks.back().index_count - ref.chunks[0].first_index <=
               most_indices;
}

// With its collar, and the margin by which its face is pulled toward the eye.
Obb box_around(const Opening& opening) {
    return {opening.pose, vec3(opening.half_size, opening.lift) + 4 * plane_margin(opening.pose.position)};
}

// An open portal without a rim is to be taken for a doorway, so nothing is drawn in its colour.
bool is_plain(const DrawOpening& opening) {
    return opening.rim_width <= 0 && opening.gate >= 0;
}

struct ShownOpening : OpeningShape {
    const DrawOpening* source = nullptr;
};

void set_state(const Pass& pass, const ViewSetup& view) {
    view.scissor_to(pass.scissor);
    glStencilFunc(GL_EQUAL, pass.stencil, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP,
                pass.stencil_change == 0  ? GL_KEEP
                : pass.stencil_change > 0 ? GL_INCR
                                          : GL_DECR);
    glDepthFunc(pass.tests_depth ? GL_LEQUAL : GL_ALWAYS);
    glDepthMask(pass.writes_depth);
    set_color_writes(pass.writes_color);
    set_enabled(GL_BLEND, pass.blends);
}

// Plain drawing, within the view's pixels.
void confine_to(const ViewSetup& view) {
    set_state({.scissor = view.rect, .stencil = view.depth}, view);
}

// Bounds the pixels that the hole changes.
ScreenRect rect_of(const HoleCone& hole, const ViewSetup& view) {
    if (hole.half_width > 0 || !hole.walls.empty()) return view.rect;
    const float radius = hole.base_radius + hole.slope * hole.length;
    return view.rect_around(
        {{hole.apex + hole.axis * hole.length, looking_along(hole.axis)}, {radius, radius, 0}});
}

class ViewPass {
public:
    /// Without `lighting` it draws the coverage of `objects`.
    ViewPass(const PassInput& input, ViewTree views, Lighting* lighting,
             std::span<const ObjectId> objects = {})
        : in_(input),
          lighting_(lighting),
          objects_(objects.begin(), objects.end()),
          views_(std::move(views)) {
        std::ranges::sort(objects_);
        for (const SceneItem& entry : in_.items) boxes_.add(entry.box);
        in_.target.bind();
        root().scissor_to({});
        glClearColor(0, 0, 0, has_sky() ? 1 : 0);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glEnable(GL_STENCIL_TEST);
    }

    ViewSetup root() const { return ViewSetup::of(in_.frame.views[0].camera, in_.target.size()); }
    const RenderStats& stats() const { return stats_; }
    const ViewTree& views() const { return views_; }

    void draw_view(int index, ViewSetup view) {
        ++stats_.views;
        views_.mark_shown(index);
        const DrawOrder order = order_for_view(in_.items, boxes_, view, painter_for(view), in_.software);
        find_beams(view, order);
        std::vector<ShownOpening> openings = openings_to_draw(index, view, order);
        for (const Pass& pass : view_passes(view.depth, view.rect)) {
            set_state(pass, view);
            switch (pass.content) {
                case PassContent::face:
                    for (const ShownOpening& shape : openings) draw_face(shape);
                    break;
                case PassContent::solids:
                    draw_solids(order, view);
                    break;
                case PassContent::collar:
                    for (const ShownOpening& shape : openings) draw_collar(shape);
                    break;
                case PassContent::outlined:
                    if (lighting_) draw_silhouettes(order.outlined, view);
                    draw_solid(order.outlined, view, order);
                    break;
                case PassContent::sky:
                    if (has_sky()) draw_sky(order.sky, view);
                    break;
                case PassContent::openings:
                    drop_hidden(openings, index, view);
                    for (const ShownOpening& shape : openings) draw_opening(shape, index, view);
                    break;
                default:
                    draw_transparent(order.transparent, view);
            }
        }
    }

    // Here an opening hides nothing: each view's light is laid over that of the views in it.
    void draw_unhidden_view(int index, const ViewSetup& view) {
        const auto shows = [&](const DrawOpening& opening) {
            const int child = views_.child(index, opening.gate);
            return child >= 0 && views_.is_shown(child);
        };
        for (const ShownOpening& shape : shapes_in(view, shows)) {
            const int child = views_.child(index, shape.source->gate);
            const auto passes = opening_passes(view.depth, view.rect, shape.rect);
            set_state(passes.front(), view);
            draw_face(shape);
            draw_unhidden_view(child, inner_view(index, child, shape, view));
            // The wipe comes last here, and takes the mark away.
            Pass wipe = passes[1];
            wipe.stencil_change = -1;
            set_state(wipe, view);
            draw_far_plane();
        }
        confine_to(view);
        const DrawOrder order = order_for_view(in_.items, boxes_, view, painter_for(view), in_.software);
        draw_solid(order.solid, view, order);
        draw_solid(order.outlined, view, order);
        draw_transparent(order.transparent, view);
    }

private:
    bool has_sky() const { return lighting_ != nullptr && in_.background == Background::sky; }

    std::optional<HoleCone> hole_in(const ViewSetup& view) const {
        if (!in_.frame.hole || in_.frame.hole->radius <= 0) return std::nullopt;
        return HoleCone::of(*in_.frame.hole, in_.frame.fourth_walls, in_.frame.views[0].camera,
                            view.as_view());
    }

    // A painter caches the bound program, so none is kept while anything else draws.
    SurfacePainter painter_for(const ViewSetup& view) {
        return {in_.shaders, stats_, view, in_.cutaway, hole_in(view)};
    }

    void paint(SurfacePainter& painter, const SurfaceRef& surface, AlphaTest keep, const ViewSetup& view) {
        if (lighting_)
            return painter.draw_lit(surface, keep, *lighting_, painter.beams_on(surface, *lighting_, false));
        const DrawItem& item = *surface.entry->item;
        const bool wanted = objects_.empty() || std::ranges::binary_search(objects_, item.object);
        painter.draw_flat(surface, keep, vec4(wanted, wanted && view.depth > 0, 0, surface.surface->opacity));
    }

    void find_beams(ViewSetup& view, const DrawOrder& order) const {
        const auto shows = [&](const Obb& box) { return view.may_see(box) && !order.hides(box); };
        for (std::size_t i = 0; lighting_ && i < lighting_->beams().size(); ++i) {
            const BeamLight& light = lighting_->beams()[i];
            if (!shows(light.box)) continue;
            view.beams |= BeamSet{1} << i;
            if (light.patch && shows(*light.patch)) view.patches |= BeamSet{1} << i;
        }
    }

    // For a surface that is large and has few triangles. Calls `draw` for each part of `rect`.
    template <typename Draw>
    void draw_by_beams(const SurfacePainter& painter, const SurfaceRef& surface, bool lone_panel,
                       const ViewSetup& view, const DrawOrder& order, const ScreenRect& rect, Draw&& draw) {
        const BeamSet beams = painter.beams_on(surface, *lighting_, lone_panel);
        if (beams == 0 || !painter.ends_beams(surface)) {
            view.scissor_to(rect);
            return draw(beams);
        }
        const Obb box = lone_panel ? surface.entry->place(surface.chunks[0].bounds) : surface.entry->box;
        for (const BeamRect& piece : split_by_beams(lighting_->beams(), beams, box, view, order, rect)) {
            view.scissor_to(piece.rect);
            draw(piece.beams);
        }
    }

    void draw_solid(std::span<const SurfaceRef> surfaces, const ViewSetup& view, const DrawOrder& order) {
        SurfacePainter painter = painter_for(view);
        for (const SurfaceRef& surface : surfaces) {
            if (view.beams == 0 || !is_worth_splitting(surface)) {
                paint(painter, surface, AlphaTest::solid, view);
                continue;
            }
            draw_by_beams(painter, surface, false, view, order, view.rect, [&](BeamSet beams) {
                painter.draw_lit(surface, AlphaTest::solid, *lighting_, beams);
            });
            view.scissor_to(view.rect);
        }
    }

    void draw_solids(const DrawOrder& order, const ViewSetup& view) {
        if (lighting_) draw_depth_only(order.depth_prepass, view);
        draw_solid(order.solid, view, order);
        if (!lighting_) return;
        draw_panels(order, view);
        draw_creases(order.shown, view);
        if (in_.frame.settings.shadows) shade_contacts(order, view);
    }

    void draw_panels(const DrawOrder& order, const ViewSetup& view) {
        SurfacePainter painter = painter_for(view);
        for (const LonePanel& panel : order.panels) {
            draw_by_beams(painter, panel.surface, true, view, order, panel.rect,
                          [&](BeamSet beams) { painter.draw_lit_panel(panel.surface, *lighting_, beams); });
        }
        view.scissor_to(view.rect);
    }

    void draw_depth_only(std::span<const SurfaceRef> surfaces, const ViewSetup& view) {
        SurfacePainter painter = painter_for(view);
        set_color_writes(false);
        for (const SurfaceRef& surface : surfaces) painter.draw_flat(surface, AlphaTest::solid, vec4(1));
        set_color_writes(true);
    }

    void draw_creases(std::span<const SceneItem* const> items, const ViewSetup& view) {
        SurfacePainter painter = painter_for(view);
        const BlendScope blending;
        for (const SceneItem* entry : items) painter.draw_creases(*entry);
    }

    void shade_contacts(const DrawOrder& order, const ViewSetup& view) {
        SurfacePainter painter = painter_for(view);
        draw_contact_shadows(find_contact_shadows(in_.items, lighting_->gates(), view), order, view, painter);
    }

    // Before the items themselves are drawn, so that they do not count as hiding their own far sides.
    void draw_silhouettes(std::span<const SurfaceRef> surfaces, const ViewSetup& view) {
        if (surfaces.empty()) return;
        const BlendScope blending;
        glDepthFunc(GL_GREATER);
        glStencilMask(silhouette_bit);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INVERT);
        SurfacePainter painter = painter_for(view);
        ScreenRect covered = no_rect;
        for (const SurfaceRef& surface : surfaces) {
            painter.draw_flat(surface, AlphaTest::solid, surface.entry->item->silhouette);
            covered = joined(covered, view.rect_around(surface.entry->box));
        }
        view.scissor_to(covered);
        glClear(GL_STENCIL_BUFFER_BIT);
        glStencilMask(0xFF);
        confine_to(view);
    }

    void draw_transparent(std::span<const TransparentDraw> draws, const ViewSetup& view) {
        SurfacePainter painter = painter_for(view);
        const auto hole = hole_in(view);
        const auto passes = transparent_passes(view.depth, view.rect);
        for (const TransparentDraw& draw : draws) {
            const bool faded = draw.kind == TransparentDraw::Kind::faded;
            const bool fringe = draw.kind == TransparentDraw::Kind::fringe;
            for (Pass pass : passes) {
                if (faded != (pass.content == PassContent::faded)) continue;
                if (fringe && hole && !has_alpha_texture(*draw.surfaces.front().surface))
                    pass.scissor = rect_of(*hole, view);
                // No part of glass has been drawn as a solid.
                if (!faded && !fringe) pass.alpha_test = AlphaTest::all;
                set_state(pass, view);
                for (const SurfaceRef& surface : draw.surfaces) {
                    if (pass.writes_color) {
                        paint(painter, surface, pass.alpha_test, view);
                    } else if (surface.surface->opacity >= 1) {
                        painter.draw_flat(surface, pass.alpha_test, vec4(1));
                    }
                }
            }
        }
        confine_to(view);
    }

    void draw_sky(const ScreenRect& rect, const ViewSetup& view) {
        if (rect.empty()) return;
        Program& program = in_.shaders.use(Shader::sky, lighting_->features());
        // Parallel rays would all meet the same sky, so an orthographic lens borrows a field of view.
        const vec2 half =
            Lens{.fov_degrees = view.camera.lens.fov_degrees, .aspect = view.camera.lens.aspect}.half_size_at(
                1);
        const Pose& pose = view.camera.pose;
        program.set("u_ray_from_screen", mat3(pose.right() * half.x, pose.up() * half.y, pose.forward()));
        lighting_->set_sky_uniforms(program, view.camera);
        glPolygonOffset(0, 0);
        view.scissor_to(rect);
        in_.stream.cover_picture();
        ++stats_.draws;
    }

    template <typename IsWanted>
    std::vector<ShownOpening> shapes_in(const ViewSetup& view, IsWanted&& is_wanted) const {
        std::vector<ShownOpening> shapes;
        for (const DrawOpening& opening : in_.frame.openings) {
            // The near plane cuts no opening.
            const Obb box = box_around(opening.opening);
            if (!view.may_see({box.pose, box.half_size + view.camera.lens.near_distance}) ||
                !is_wanted(opening))
                continue;
            const OpeningLook look{opening.growth, opening.rim_width, !is_plain(opening)};
            ShownOpening shape{OpeningShape::of(opening.opening, view.as_view(), look), &opening};
            if (!shape.face.empty() || !shape.collar.empty()) shapes.push_back(std::move(shape));
        }
        return shapes;
    }

    std::vector<ShownOpening> openings_to_draw(int index, const ViewSetup& view, const DrawOrder& order) {
        return shapes_in(view, [&](const DrawOpening& opening) {
            if (is_plain(opening) && !views_.may_open(index, opening.gate)) return false;
            const bool hidden = order.hides(box_around(opening.opening));
            if (hidden) views_.hide(index, opening.gate);
            return !hidden;
        });
    }

    // An occlusion query stalls the GPU, so a view asks about all its openings at once, and a picture does
    // not ask at each level of a plain tunnel.
    void drop_hidden(std::vector<ShownOpening>& shapes, int index, const ViewSetup& view) {
        std::erase_if(shapes, [](const ShownOpening& shape) { return shape.face.empty(); });
        if (shapes.empty() || (lighting_ && view.depth > 0 && shapes.size() == 1)) return;
        const std::vector<GlQuery> queries(shapes.size());
        set_color_writes(false);
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            glBeginQuery(GL_ANY_SAMPLES_PASSED, queries[i].id());
            draw_face(shapes[i]);
            glEndQuery(GL_ANY_SAMPLES_PASSED);
        }
        std::vector<ShownOpening> shown;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            GLuint shows = 0;
            glGetQueryObjectuiv(queries[i].id(), GL_QUERY_RESULT, &shows);
            if (!shows) views_.hide(index, shapes[i].source->gate);
            if (shows) shown.push_back(std::move(shapes[i]));
        }
        shapes = std::move(shown);
    }

    ViewSetup inner_view(int index, int child, const ShownOpening& shape, const ViewSetup& view) const {
        return view.through(views_[index], views_[child], shape.rect);
    }

    void draw_on_opening(const ShownOpening& shape, std::span<const StreamVertex> vertices,
                         OpeningStyle style, vec4 color) {
        if (vertices.empty()) return;
        Program& program = in_.shaders.use(Shader::opening);
        program.set("u_style", static_cast<int>(style));
        program.set("u_color", color);
        program.set("u_shape", vec4(shape.half_size, shape.source->rim_width, in_.frame.seconds));
        const vec2 offset = offset_per_layer * static_cast<float>(max_layer + 2);
        glPolygonOffset(offset.x, offset.y);
        glEnable(GL_DEPTH_CLAMP);
        in_.stream.draw(vertices);
        glDisable(GL_DEPTH_CLAMP);
        ++stats_.draws;
    }

    void draw_collar(const ShownOpening& shape) {
        if (lighting_)
            draw_on_opening(shape, shape.collar, OpeningStyle::flat, vec4(shape.source->color * 0.7F, 1));
    }

    void draw_face(const ShownOpening& shape) {
        draw_on_opening(shape, shape.face, OpeningStyle::flat, vec4(0));
    }

    void draw_far_plane() {
        Program& program = in_.shaders.use(Shader::opening);
        program.set("u_style", static_cast<int>(OpeningStyle::flat));
        program.set("u_color", vec4(0));
        glPolygonOffset(0, 0);
        in_.stream.cover_picture();
    }

    void draw_opening(const ShownOpening& shape, int index, const ViewSetup& view) {
        const int child = view.depth < deepest_view ? views_.open(index, shape.source->gate) : -1;
        const auto inner = child < 0 ? std::nullopt : std::optional(shape.rect);
        for (const Pass& pass : opening_passes(view.depth, view.rect, inner)) {
            set_state(pass, view);
            switch (pass.content) {
                case PassContent::face:
                    draw_face(shape);
                    break;
                case PassContent::wipe:
                    set_color_writes(!lighting_);  // Coverage has no sky to paint over what was there.
                    draw_far_plane();
                    break;
                case PassContent::inner_view:
                    draw_view(child, inner_view(index, child, shape, view));
                    break;
                case PassContent::shut:
                    draw_on_opening(shape, shape.face, lighting_ ? OpeningStyle::shut : OpeningStyle::flat,
                                    lighting_ ? vec4(shape.source->color, 1) : vec4(0));
                    break;
                default:
                    if (lighting_ && !is_plain(*shape.source))
                        draw_rim(shape, child < 0 ? 0 : haze_over(child));
            }
        }
    }

    void draw_rim(const ShownOpening& shape, float haze) {
        const vec3 color = shape.source->color;
        if (haze > 0) draw_on_opening(shape, shape.face, OpeningStyle::shut, vec4(color, haze));
        // Its own triangles give the rim a depth that differs by rounding from the face's.
        glDepthRange(0, 1 - 2e-6);
        draw_on_opening(shape, shape.rim, OpeningStyle::rim, vec4(color, 1));
        glDepthRange(0, 1);
    }

    // Deep recursion fades into the portal's colour over its last two levels, and so has no abrupt end.
    float haze_over(int index) const {
        if (views_[index].depth < 3) return 0;
        const int next = views_.first_child(index);
        if (next >= 0 && views_.first_child(next) >= 0) return 0;
        const int last = next < 0 ? index : next;
        const ViewSetup end = ViewSetup::of(views_[last].camera, in_.target.size(), views_[last].scissor);
        const auto is_same = [&](const DrawOpening& opening) { return opening.gate == views_[last].gate; };
        const auto shapes = shapes_in(end, is_same);
        if (shapes.empty() || shapes[0].face.empty()) return 0;
        return last == index ? 0.4F : 0.15F;
    }

    const PassInput& in_;
    Lighting* lighting_;
    std::vector<ObjectId> objects_;  ///< Sorted. Empty: all are wanted.
    ViewTree views_;
    BoxBatch boxes_;  ///< Of the items, in their order.
    RenderStats stats_;
};

}  // namespace

RenderStats draw_picture(const PassInput& input, Lighting& lighting) {
    ViewPass pass(input, ViewTree(input.frame), &lighting);
    const ViewSetup view = pass.root();
    pass.draw_view(0, view);
    RenderStats stats = pass.stats();
    stats.draws += draw_debug_lines(input.frame.lines, view, input.shaders, input.stream);
    return stats;
}

ViewTree draw_coverage(const PassInput& input, std::span<const ObjectId> objects) {
    ViewPass pass(input, ViewTree(input.frame), nullptr, objects);
    pass.draw_view(0, pass.root());
    return pass.views();
}

void draw_unhidden_coverage(const PassInput& input, const ViewTree& views) {
    ViewPass pass(input, views, nullptr);
    pass.draw_unhidden_view(0, pass.root());
}

}  // namespace diorama
