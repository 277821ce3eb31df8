#include "techniques/drawing/draw_list.h"

#include <algorithm>
#include <cassert>

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

/// One triangle over the whole picture, at the far plane.
std::vector<StreamVertex> far_plane_of(const Camera& camera) {
    const vec2 half =
        Lens{.fov_degrees = camera.lens.fov_degrees, .aspect = camera.lens.aspect}.half_size_at(1);
    const auto corner = [&](vec2 screen) {
        return StreamVertex{vec4(screen, 1, 1), vec4(camera.pose.direction({screen * half, -1}), 0)};
    };
    return {corner({-1, -1}), corner({3, -1}), corner({-1, 3})};
}

struct PassUnfolder {
    std::vector<View> views;
    std::span<const Gate> gates;
    glm::ivec2 picture_size;
    const CameraCuts& cuts;
    std::vector<DrawPass> list;

    /// `common` holds what all the passes of one view share.
    void add(const DrawPass& common, const Pass& pass, int gate = -1,
             std::vector<StreamVertex> triangles = {}) {
        if (gate >= 0 && triangles.empty()) return;
        DrawPass& added = list.emplace_back(common);
        static_cast<Pass&>(added) = pass;
        const auto pixels = pixels_of(pass.scissor, picture_size);
        added.pixels = {pixels[0], pixels[1]};
        added.gate = gate;
        added.triangles = std::move(triangles);
    }

    void add_view(int index, const View& view) {
        DrawPass common;
        common.view = view;
        common.clip_from_world = view_projection(view.camera);
        if (cuts.hole && cuts.hole->radius > 0)
            common.cone = HoleCone::of(*cuts.hole, cuts.fourth_walls, views[0].camera, view);
        common.cut_view = view_cut_uniforms(common.cone.value_or(HoleCone{}));
        common.gates = gates;
        std::vector<OpeningShape> shapes;
        shapes.reserve(gates.size());
        for (const Gate& gate : gates) shapes.push_back(OpeningShape::of(gate.entry, view));

        for (const Pass& pass : view_passes(view.depth, view.scissor)) {
            if (pass.content == PassContent::face || pass.content == PassContent::collar) {
                for (int gate = 0; gate < std::ssize(shapes); ++gate)
                    add(common, pass, gate,
                        pass.content == PassContent::face ? shapes[gate].face : shapes[gate].collar);
            } else if (pass.content == PassContent::openings) {
                for (int gate = 0; gate < std::ssize(shapes); ++gate)
                    add_opening(common, index, gate, shapes[gate]);
            } else if (pass.content == PassContent::transparent) {
                for (const Pass& each : transparent_passes(view.depth, view.scissor)) add(common, each);
            } else if (pass.content == PassContent::sky) {
                add(common, pass, -1, far_plane_of(view.camera));
            } else {
                add(common, pass);
            }
        }
    }

    void add_opening(const DrawPass& common, int index, int gate, const OpeningShape& shape) {
        if (shape.face.empty()) return;
        const View& view = common.view;
        const auto child = std::ranges::find_if(
            views, [&](const View& each) { return each.parent == index && each.gate == gate; });
        const auto inner =
            child == views.end() ? std::nullopt : std::optional(on_whole_pixels(shape.rect, picture_size));
        for (const Pass& pass : opening_passes(view.depth, view.scissor, inner)) {
            if (pass.content != PassContent::inner_view) {
                add(common, pass, gate,
                    pass.content == PassContent::wipe ? far_plane_of(view.camera) : shape.face);
                continue;
            }
            View through = drawn_view(*child, views[index], view.camera);
            through.scissor = pass.scissor;
            add_view(static_cast<int>(child - views.begin()), through);
        }
    }
};

Obb box_of(const DrawnThing& thing) {
    const mat3 axes(thing.world_from_model);
    const vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const vec3 center(thing.world_from_model * vec4(thing.bounds.center(), 1));
    return {{center, looking_along(-axes[2] / scale.z, axes[1] / scale.y)},
            thing.bounds.size() * scale / 2.0F};
}

Fading fading_of(const DrawnThing& thing, const Obb& box, const CameraState& camera) {
    if (thing.character) return {camera.character_opacity()};
    if (thing.key == 0) return {};
    return {camera.opacity(thing.key, box), camera.hole_strength(thing.key), true};
}

}  // namespace

std::vector<DrawPass> draw_list(const Camera& camera, std::span<const Gate> gates, glm::ivec2 picture_size,
                                const CameraCuts& cuts, int view_depth) {
    assert(view_depth >= 0);
    if (picture_size.x <= 0 || picture_size.y <= 0) return {};
    const vec2 pixel = 2.0F / vec2(picture_size);
    PassUnfolder unfolder{find_views(camera, gates, view_depth, pixel), gates, picture_size, cuts};
    unfolder.add_view(0, unfolder.views[0]);
    return std::move(unfolder.list);
}

SmallVector<ThingDraw, 3> draws_in(const DrawPass& pass, const DrawnThing& thing, const CameraState& camera) {
    const bool of_faded = pass.content == PassContent::faded;
    const bool of_fringes = pass.content == PassContent::fringes;
    if (pass.content != PassContent::solids && !of_faded && !(of_fringes && pass.cone)) return {};

    SmallVector<ThingDraw, 3> draws;
    const Obb whole = box_of(thing);
    const auto add = [&](const SlicedCopy& copy, Fading fading) {
        const Obb box = copy.map * whole;
        if (!pass.cone || !pass.cone->may_cut(box)) fading.cut_by_hole = 0;
        if (!pass.cone || !pass.cone->walls_may_cut(box)) fading.cut_by_fourth_walls = false;
        const bool is_cut = fading.cut_by_hole > 0 || fading.cut_by_fourth_walls;
        if (fading.opacity <= 0 || of_faded != (fading.opacity < 1) || (of_fringes && !is_cut)) return;
        const auto planes = clip_planes(copy.slices, pass.view.clip, box.pose.position, !of_faded);
        draws.push_back(
            {glm::scale(to_matrix(copy.map.pose()), vec3(copy.map.scale)) * thing.world_from_model,
             item_cut_uniforms(planes, box, fading, pass.alpha_test)});
    };

    Fading fading = fading_of(thing, whole, camera);
    const EnteredGates entered =
        thing.loose || thing.character ? gates_around(pass.gates, whole, thing.pass) : EnteredGates{};
    if (entered[0] || !camera.sight.is_floor(thing.key)) {
        for (const SlicedCopy& copy : sliced_copies(entered)) add(copy, fading);
        return draws;
    }
    const auto parts = fading_floor_slices(camera);
    add({{}, parts[0]}, fading);
    add({{}, parts[1]}, fading);
    fading.opacity = faded_opacity(camera.occlusion, camera.sight.occlusion, thing.key);
    add({{}, parts[2]}, fading);
    return draws;
}

std::array<Slices, 3> fading_floor_slices(const CameraState& camera) {
    const Plane level{world_up, -camera.target.feet.y - camera.occlusion.hole_floor};
    const vec3 back = glm::normalize(-camera.camera().pose.forward() * vec3(1, 0.01F, 1));
    const Plane near_side = Plane::through(camera.sight.latest.center, back);
    return {Slices{level.flipped()}, Slices{level, near_side.flipped()}, Slices{level, near_side}};
}

}  // namespace diorama
