#include "render/surface_painter.h"

#include <algorithm>
#include <bit>

#include <glm/gtc/matrix_transform.hpp>

#include "core/frame_cuts.h"
#include "render/color.h"
#include "render/light/lighting.h"

namespace diorama {
namespace {

constexpr int clip_plane_count = 4;
// True black would show no shape.
constexpr float blackest_paint = 0.016F;
// In metres and square metres: what is smaller is taken for furniture.
constexpr float narrowest_roof = 1.5F;
constexpr float least_roof_facet = 0.6F;
constexpr float longest_furniture = 2.2F;
constexpr float least_lone_pane = 0.5F;
// Of a whole surface. For a smaller one, the change of state would cost more than its backs.
constexpr float least_culled_pixels = 3000;
// Floors, which most light falls on, are toned down so that patches of sun stand out on them.
constexpr float floor_shade = 0.28F;
// A blank building is shown as a model of white card on pale wood.
constexpr vec3 blank_card{0.9F, 0.89F, 0.865F};
constexpr vec3 wood_over_card{0.94F, 0.8F, 0.62F};
constexpr float scan_lift = 1.3F;  // In cells.
// Glass is lit from behind too, so it keeps this much of its colour in any light.
constexpr float glass_glow = 0.7F;
constexpr vec4 crease_ink{0.2F, 0.19F, 0.2F, 0.3F};

vec4 as_vec4(const Plane& plane) {
    return {plane.normal, plane.offset};
}

void draw_triangles(std::uint32_t first, std::uint32_t count) {
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                   reinterpret_cast<const void*>(first * sizeof(std::uint32_t)));
}

// A texel's alpha is multiplied by x, and y is added.
vec2 alpha_map(const Material& material) {
    constexpr float steep = 1e4F;
    if (material.alpha_mode == AlphaMode::mask) return {steep, 1 - steep * material.alpha_cutoff};
    return material.alpha_mode == AlphaMode::opaque ? vec2(0, 1) : vec2(1, 0);
}

// Those that cost a software renderer too much.
unsigned fine_features(const GpuSurface& surface) {
    constexpr float matte = 0.9F;
    const Material& material = *surface.material;
    if (material.unlit || surface.is_sky) return 0;
    return (surface.normal_map ? feature::normal_map : 0) |
           (surface.roughness_map ? feature::roughness_map : 0) |
           (surface.roughness_map || material.roughness < matte || material.metallic > 0 ? feature::specular
                                                                                         : 0);
}

void set_maps(Program& program, const GpuSurface& surface, unsigned features) {
    const Material& material = *surface.material;
    const auto bind = [&](unsigned wanted, TextureUnit unit, const GlTexture* texture) {
        if ((features & wanted) == 0) return;
        bind_texture(unit, GL_TEXTURE_2D, *texture);
        program.set("u_texture_transform", vec4(material.texture_scale, material.texture_offset));
    };
    bind(feature::textured, TextureUnit::material, surface.texture);
    bind(feature::normal_map, TextureUnit::normal_map, surface.normal_map);
    bind(feature::roughness_map, TextureUnit::roughness_map, surface.roughness_map);
    bind(feature::emission_map, TextureUnit::emission_map, surface.emission_map);
    if (features & feature::textured) program.set("u_alpha_map", alpha_map(material));
    if (features & (feature::specular | feature::normal_map))
        program.set("u_finish", vec3(material.roughness, material.metallic, material.normal_strength));
}

// For a panel that is drawn alone, with the eye in front of it.
Plane plane_toward(const Camera& camera, const SurfaceRef& ref) {
    const DrawItem& item = *ref.entry->item;
    const Chunk& panel = ref.chunks[0];
    const vec3 corner =
        item.pose.point(ref.entry->model->positions[ref.entry->gpu->indices[panel.first_index]] * item.scale);
    const vec3 sight = camera.lens.orthographic() ? camera.pose.forward() : corner - camera.pose.position;
    const vec3 normal = ref.entry->normal_of(panel);
    return Plane::through(corner, glm::faceforward(normal, sight, normal));
}

// From the two units of polygon offset to depth in clip space. The first holds for a plane that is 1 m from
// the eye and lies along the line of sight.
vec2 depth_per_offset(const ViewSetup& view) {
    const Lens& lens = view.camera.lens;
    const float scale =
        lens.orthographic() ? 1 / (lens.far_distance - lens.near_distance) : lens.near_distance;
    return 2.0F * vec2(scale * view.pixel_size_at(1), 0x1p-24F);
}

// What polygon offset would do to a lone panel. A software renderer compiles code anew for each offset.
float pull_on_panel(const SurfaceRef& ref, const ViewSetup& view, vec2 offset) {
    const Pose& eye = view.camera.pose;
    const Plane plane = plane_toward(view.camera, ref);
    const vec3 way = glm::abs(eye.local_direction(plane.normal));
    const float distance = view.camera.lens.orthographic() ? way.z : plane.distance(eye.position);
    const float slope = std::max(way.x, way.y) / std::max(distance, 1e-3F);
    return -glm::dot(offset * depth_per_offset(view), vec2(slope, 1));
}

bool may_be_floor(vec3 size, bool fixed) {
    return max_component(size) > longest_furniture || (fixed && size.y < 0.02F);
}

// `u_reading` in shaders/light.glsl, for a surface of this size.
vec3 soft_light_reading(const GpuSurface& surface, vec3 size, bool fixed) {
    // A scan's walls wander from one layer of cells to the next, which would show as stains.
    return {surface.is_scan ? scan_lift : LightVolume::sample_lift,
            max_component(size) > longest_furniture ? 2.0F : 1.2F,
            may_be_floor(size, fixed) ? floor_shade : 0};
}

}  // namespace

bool SurfacePainter::may_see(const SceneItem& entry) const {
    if (!view_.may_see(entry.box)) return false;
    return !cutaway_ || !entry.item->cut_by_cutaway ||
           entry.bounds.min.y < cutaway_->top_y - (entry.item->fixed ? cut_height::ceiling_fittings : 0);
}

unsigned SurfacePainter::cut_features(const SceneItem& entry, const GpuSurface& surface) const {
    unsigned features = 0;
    if (has_alpha_texture(surface)) features |= feature::textured | feature::alpha_test;
    if (cut_by_hole(entry)) features |= feature::hole | feature::alpha_test;
    if (cutaway_ && entry.item->cut_by_cutaway &&
        entry.box.pose.position.y + entry.box.extent_along(world_up) > cutaway_->stub_y) {
        features |= feature::cutaway;
    }
    return features;
}

bool SurfacePainter::is_opaque(const SceneItem& entry, const GpuSurface& surface) const {
    const DrawItem& item = *entry.item;
    const bool cut_away = cutaway_ && (item.cut_by_cutaway || surface.is_sky);
    return surface.opacity >= 1 && item.opacity >= 1 && !item.slices[0] && !item.slices[1] && !cut_away &&
           cut_features(entry, surface) == 0;
}

void SurfacePainter::draw_lit(const SurfaceRef& ref, AlphaTest keep, Lighting& lighting, BeamSet beams) {
    // A window's pane is large, and each of its skins is shaded.
    const auto is_pane = [&](const Chunk& chunk) {
        return ref.surface->opacity < 1 && ref.entry->item->fixed && chunk.normal &&
               ref.entry->area_of(chunk) > least_lone_pane;
    };
    for (auto first = ref.chunks.begin(); first != ref.chunks.end();) {
        const auto last = is_pane(*first) ? first + 1 : std::find_if(first, ref.chunks.end(), is_pane);
        const SurfaceRef run(*ref.entry, *ref.surface, {first, last});
        if (!is_pane(*first) || !draw_from_slice(run, keep, lighting, beams)) {
            prepare_lit(run, 0, keep, lighting, beams);
            submit(run);
        }
        first = last;
    }
}

bool SurfacePainter::ends_beams(const SurfaceRef& ref) const {
    const DrawItem& item = *ref.entry->item;
    return is_fixed_caster(item) && item.casts_shadow && blocks_light(*ref.surface) &&
           !has_alpha_texture(*ref.surface);
}

BeamSet SurfacePainter::beams_on(const SurfaceRef& ref, const Lighting& lighting, bool lone_panel) const {
    if (view_.beams == 0 || ref.surface->is_sky || ref.surface->material->unlit) return 0;
    const auto normal = lone_panel && ref.chunks[0].shaded_flat
                            ? std::optional(plane_toward(view_.camera, ref).normal)
                            : std::nullopt;
    const std::span<const BeamLight> lights = lighting.beams();
    const bool ends = ends_beams(ref);
    BeamSet beams = 0;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        const auto reaches = [&](const Chunk& chunk) {
            return lights[i].may_reach(ref.entry->place(chunk.bounds), normal, ends);
        };
        if (has_beam(ends ? view_.patches : view_.beams, i) &&
            lights[i].may_reach(ref.entry->box, normal, ends) && std::ranges::any_of(ref.chunks, reaches))
            beams |= BeamSet{1} << i;
    }
    return beams;
}

void SurfacePainter::draw_lit_panel(const SurfaceRef& ref, Lighting& lighting, BeamSet beams) {
    if (!draw_from_slice(ref, AlphaTest::solid, lighting, beams))
        draw_lit(ref, AlphaTest::solid, lighting, beams);
}

bool SurfacePainter::draw_from_slice(const SurfaceRef& ref, AlphaTest keep, Lighting& lighting,
                                     BeamSet beams) {
    const Chunk& panel = ref.chunks[0];
    const Obb box = ref.entry->place(panel.bounds);
    if (!view_.may_see(box)) return true;
    const vec3 normal = plane_toward(view_.camera, ref).normal;
    const auto slice =
        panel.shaded_flat && !ref.surface->is_scan ? lighting.slice_for(normal, box) : std::nullopt;
    if (!slice) return false;

    const unsigned features = feature::panel | (lighting.faces_sun(normal) ? feature::faces_sun : 0);
    Program& program = prepare_lit(ref, features, keep, lighting, beams);
    bind_texture(TextureUnit::light_slice, GL_TEXTURE_2D, *slice->texture);
    program.set("u_slice_from_world", slice->texture_from_world);
    program.set("u_panel_normal", normal);
    submit(ref);
    return true;
}

Program& SurfacePainter::prepare_lit(const SurfaceRef& ref, unsigned features, AlphaTest keep,
                                     Lighting& lighting, BeamSet beams) {
    const SceneItem& entry = *ref.entry;
    const DrawItem& item = *entry.item;
    const GpuSurface& gpu = *ref.surface;
    const Material& material = *gpu.material;
    features |= feature::lit | lighting.features();
    if (gpu.texture) features |= feature::textured;
    if (!item.model->colors.empty()) features |= feature::vertex_colors;
    if (gpu.emission_map) features |= feature::emission_map;
    if (item.hatch != Hatch::none) features |= feature::hatched;
    if (lighting.draws_fine_materials()) features |= fine_features(gpu);
    if (lighting.draws_grid() && item.fixed && !gpu.texture && !gpu.is_sky) features |= feature::metre_grid;
    if (lighting.cues_depth() && !gpu.is_sky && !material.unlit) features |= feature::depth_cue;
    const int beam_count = std::popcount(beams);
    if (beam_count > 0) features |= feature::sun_beam;
    if (beam_count > 1) features |= feature::second_beam;
    if (beam_count > 2) features |= feature::more_beams;
    const Gate* gate = lighting.gate_beside(entry);
    if (gate) features |= feature::at_gate;
    if (beams == 0 && lighting.warms_up(features | cut_features(entry, gpu))) features |= feature::sun_beam;

    Program& program = prepare(ref, features, keep, &lighting);
    if (features & feature::sun_beam) lighting.set_beam_uniforms(program, beams, view_);
    const std::optional<vec3> color = entry.color_over(gpu);
    const bool blank = entry.bare->is_blank && !color;
    vec3 albedo = to_linear(blank ? blank_card : color.value_or(material.color));
    albedo += std::max(blackest_paint - max_component(albedo), 0.0F);
    albedo *= 1 - item.tint.a;
    const float glow = gpu.is_sky || material.unlit ? 1 : blocks_light(gpu) ? 0 : glass_glow;
    const vec3 paint = albedo * (1 - glow * glow);
    program.set("u_color", vec4(paint, gpu.opacity));
    const vec3 emitted = emitted_light(material) * (1 - item.tint.a);
    program.set("u_emission", gpu.emission_map ? albedo * glow : glm::max(emitted, albedo * glow));
    if (gpu.emission_map) program.set("u_mapped_emission", emitted);
    const vec3 size = glm::abs(gpu.bounds.size() * item.scale);
    program.set("u_floor_color", blank && may_be_floor(size, item.fixed) ? paint * wood_over_card : paint);
    program.set("u_reading", soft_light_reading(gpu, size, item.fixed));
    if (gate) {
        lighting.set_gate_uniforms(program, *gate);
        program.set("u_reading_beyond", soft_light_reading(gpu, size * gate->map.scale, item.fixed));
    }
    program.set("u_tint", to_linear(item.tint) * item.tint.a);
    if (features & feature::hatched) {
        const float period = std::max(8.0F, static_cast<float>(view_.picture_size.y) / 45);
        program.set("u_hatch", vec2(period, item.hatch == Hatch::light_dots ? 1 : 0));
    }
    return program;
}

void SurfacePainter::draw_flat(const SurfaceRef& ref, AlphaTest keep, vec4 color) {
    prepare(ref, 0, keep).set("u_color", color);
    submit(ref);
}

void SurfacePainter::draw_creases(const SceneItem& entry) {
    const LineRun lines = entry.bare->creases[entry.item->part];
    if (lines.count == 0) return;
    prepare({entry, entry.surfaces()[0]}, feature::creases, AlphaTest::all).set("u_color", crease_ink);
    glBindVertexArray(entry.bare->crease_array.id());
    glDrawArrays(GL_LINES, lines.first, lines.count);
    glBindVertexArray(entry.gpu->vertex_array.id());
    ++stats_.draws;
}

void SurfacePainter::draw_shadow_on(const SurfaceRef& ref, const ContactShadow& shadow) {
    const Aabb region = shadow.region().bounds();
    const auto is_near = [&](const Chunk& chunk) {
        return ref.entry->place(chunk.bounds).bounds().overlaps(region);
    };
    if (std::ranges::none_of(ref.chunks, is_near)) return;
    Program& program = prepare(ref, feature::contact_shadow, AlphaTest::solid);
    const auto slice = [&](std::size_t i) { return as_vec4(shadow.slices[i].value_or(Plane{vec3(0), 1})); };
    program.set("u_box_from_world", to_matrix(inverse(shadow.box.pose)));
    program.set("u_box_core", vec4(shadow.box.half_size - shadow.rounding, shadow.rounding));
    program.set("u_box_reach", shadow.reach);
    program.set("u_wall_shade", shadow.on_walls ? 1.0F : 0.0F);
    program.set("u_box_slice_a", slice(0));
    program.set("u_box_slice_b", slice(1));
    submit(ref, region);
}

Program& SurfacePainter::prepare(const SurfaceRef& ref, unsigned features, AlphaTest keep,
                                 const Lighting* lighting) {
    const SceneItem& entry = *ref.entry;
    const GpuSurface& surface = *ref.surface;
    features |= cut_features(entry, surface) | (entry.bones ? feature::skinned : 0);
    if ((features & feature::textured) && surface.is_pixel_art) features |= feature::pixel_art;
    if (!program_ || features != features_) {
        program_ = &shaders_.use(Shader::surface, features);
        features_ = features;
        item_ = nullptr;
        if (std::ranges::find(knows_view_, program_) == knows_view_.end()) {
            knows_view_.push_back(program_);
            set_view(*program_);
            if (lighting) lighting->set_uniforms(*program_);
        }
    }
    if (item_ != &entry) set_item(*program_, entry);
    item_ = &entry;

    set_maps(*program_, surface, features);
    if (features & feature::cutaway) {
        const vec3 size = entry.place(surface.bounds).bounds().size();
        const bool may_be_roof = entry.item->fixed && std::min(size.x, size.z) > narrowest_roof &&
                                 surface.facet_area > least_roof_facet;
        program_->set("u_roof_y", may_be_roof ? cutaway_->head_y : std::numeric_limits<float>::max());
    }

    if (features & feature::alpha_test) program_->set("u_cut_item[5]", alpha_range(keep));
    const int layer = features & feature::creases ? 0 : ref.layer();
    const vec2 offset = layer == 0 ? vec2(0) : offset_per_layer * static_cast<float>(layer);
    const bool one_plane = layer > 0 && ref.chunks.size() == 1 && ref.chunks[0].normal;
    program_->set("u_layer_pull", one_plane ? pull_on_panel(ref, view_, offset) : 0);
    glPolygonOffset(one_plane ? 0 : offset.x, one_plane ? 0 : offset.y);
    return *program_;
}

void SurfacePainter::set_view(Program& program) const {
    program.set("u_clip_from_eye_offset", view_.clip_from_eye_offset());
    program.set("u_eye", view_.camera.pose.position);
    const Lens& lens = view_.camera.lens;
    program.set("u_parallel_sight", lens.orthographic() ? vec4(view_.camera.pose.forward(), 1) : vec4(0));
    program.set("u_view_scale", view_.scale);
    program.set("u_view_exit", as_vec4(view_.clip.value_or(Plane{})));
    // One layer more than any face can have.
    program.set("u_back_push",
                offset_per_layer * -static_cast<float>(max_layer + 1) * depth_per_offset(view_));
    if (hole_) program.set("u_cut_view", view_cut_uniforms(*hole_));
    if (cutaway_) {
        program.set("u_plan_from_world", cutaway_->plan_from_world);
        program.set("u_toward_camera", cutaway_->toward_camera);
        program.set("u_stub_y", cutaway_->stub_y);
    }
}

void SurfacePainter::set_item(Program& program, const SceneItem& entry) {
    const DrawItem& item = *entry.item;
    glBindVertexArray(entry.gpu->vertex_array.id());
    program.set("u_world_from_model", glm::scale(to_matrix(item.pose), item.scale));
    if (entry.bones) bind_texture(TextureUnit::bones, GL_TEXTURE_2D, *entry.bones);
    const vec3 scale = entry.normal_scale();
    const mat3 turn = glm::mat3_cast(item.pose.rotation);
    program.set("u_normal_from_model", mat3(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z));

    const auto sliced = clip_planes(item.slices, view_.clip, entry.box.pose.position, item.opacity >= 1);
    std::array planes{sliced[0], sliced[1], sliced[2], view_.far_clip};
    if (cutaway_ && item.cut_by_cutaway) planes[3] = Plane{-world_up, cutaway_->top_y};
    const ItemCutUniforms cuts = item_cut_uniforms(
        planes, entry.box, {item.opacity, item.cut_by_hole, item.cut_by_fourth_walls}, AlphaTest::all);
    program.set("u_cut_item", cuts);
    enable_clipping(has_clip_planes(cuts));
}

// All or none: a software renderer compiles a vertex shader anew for each combination.
void SurfacePainter::enable_clipping(bool enabled) {
    if (std::exchange(clipping_, enabled) == enabled) return;
    for (GLenum i = 0; i < clip_plane_count; ++i) set_enabled(GL_CLIP_DISTANCE0 + i, enabled);
}

void SurfacePainter::cull(GLenum faces) {
    if (std::exchange(culled_, faces) == faces) return;
    set_enabled(GL_CULL_FACE, faces != GL_NONE);
    if (faces != GL_NONE) glCullFace(faces);
}

// Its shells are seen from outside, and the near plane does not cut them open.
bool SurfacePainter::hides_its_backs(const SceneItem& entry, const Chunk& chunk) const {
    if (chunk.shells.empty()) return false;
    const Lens& lens = view_.camera.lens;
    const vec2 aside = lens.orthographic() ? vec2(0) : lens.half_size_at(lens.near_distance);
    return view_.distance_to(entry.place(chunk.shells)) > glm::length(vec3(aside, lens.near_distance));
}

void SurfacePainter::submit(const SurfaceRef& ref, const std::optional<Aabb>& within) {
    if (cutaway_ && ref.surface->is_sky) return;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    const auto flush = [&] {
        if (count == 0) return;
        draw_triangles(first, count);
        ++stats_.draws;
        stats_.triangles += std::exchange(count, 0) / 3;
    };
    // A back that is drawn before its front is shaded in vain. A depth pre-pass has to leave out the same
    // ones.
    const vec3 scale = ref.entry->item->scale;
    const float pixel = view_.pixel_size_at(std::max(view_.distance_to(ref.entry->box), 0.1F)) /
                        max_component(glm::abs(scale));
    const bool may_cull = !draws_all_backs_ && !ref.entry->bones && !clipping_ &&
                          ref.surface->area > least_culled_pixels * pixel * pixel &&
                          is_opaque(*ref.entry, *ref.surface);
    const GLenum backs = scale.x * scale.y * scale.z < 0 ? GL_FRONT : GL_BACK;
    // A surface is drawn in many runs, one after the other.
    if (const std::pair whole(ref.entry, ref.surface); std::exchange(chosen_for_, whole) != whole)
        choice_ = ref.entry->choice_for(*ref.surface, view_);
    for (const Chunk& chunk : ref.chunks) {
        if (!choice_.picks(chunk)) continue;
        if (chunk.first_index != first + count) flush();
        const Obb box = ref.entry->place(chunk.bounds);
        // A few triangles are not worth another draw.
        const bool bridges = count > 0 && chunk.normal && &chunk != &ref.chunks.back();
        if (!bridges && (!view_.may_see(box) || (within && !within->overlaps(box.bounds())))) {
            flush();
            continue;
        }
        const GLenum faces = may_cull && hides_its_backs(*ref.entry, chunk) ? backs : GL_NONE;
        if (faces != culled_) flush();
        cull(faces);
        if (count == 0) first = chunk.first_index;
        count += chunk.index_count;
    }
    flush();
}

}  // namespace diorama
