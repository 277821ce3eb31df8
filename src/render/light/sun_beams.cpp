#include "render/light/sun_beams.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <glm/gtc/matrix_transform.hpp>

#include "techniques/geometry/separation.h"

namespace diorama {
namespace {

constexpr int tiles_along = 4;
constexpr int scratch_tile = tiles_along * tiles_along - 1;  // The others are for the beams that are seen.
constexpr int tile_border = 8;                               // Dark texels around the opening.
constexpr float least_beam_texels = 64;
constexpr std::size_t most_beams = 128;
constexpr std::size_t most_gates_a_beam = 3;
constexpr std::size_t most_beams_a_draw = 8;  // shaders/beams.glsl has the same.
constexpr float least_sun_cosine = 0.02F;
// In metres. The wall that carries a portal lies in its plane, and is no caster.
constexpr float wall_clearance = 0.002F;
constexpr float endless_beam = 200;

Plane moved_forward(const Plane& plane, float metres) {
    return {plane.normal, plane.offset - metres};
}

ivec2 tile_corner(int tile, int tile_size) {
    return ivec2(tile % tiles_along, tile / tiles_along) * tile_size;
}

Camera mapped_back(const SpaceMap& map, Camera camera) {
    camera.pose = inverse(map) * camera.pose;
    camera.lens.ortho_half_height /= map.scale;
    camera.lens.far_distance /= map.scale;
    return camera;
}

// The part of an opening that a beam along `way` meets, after it has left `exit` within `outline`.
Polygon met_by_beam(const Opening& opening, const Opening& exit, const Polygon& outline, vec3 way) {
    vec3 middle(0);
    for (const vec3 corner : outline) middle += corner / static_cast<float>(outline.size());
    Polygon met = Polygon(opening.corners()).clipped(moved_forward(exit.plane(), wall_clearance));
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const vec3 normal = glm::cross(outline[(i + 1) % outline.size()] - outline[i], way);
        if (glm::length(normal) < 1e-6F) continue;
        const Plane side = Plane::through(outline[i], glm::normalize(normal));
        met = met.clipped(side.distance(middle) > 0 ? side : side.flipped());
    }
    return met;
}

// Before the first gate they are those of the sun's own map. Beyond it, the ground ends the beam.
std::vector<const SceneItem*> casters_in(std::span<const SceneItem> items, const ViewSetup& leg,
                                         bool is_first, bool fixed) {
    std::vector<const SceneItem*> casters;
    for (const SceneItem& entry : items) {
        if (is_fixed_caster(*entry.item) == fixed && entry.item->casts_shadow && leg.may_see(entry.box) &&
            !(is_first && is_ground(entry)))
            casters.push_back(&entry);
    }
    return casters;
}

float mouth_depth(const SunShadow& sun, float blur_texels) {
    return 4 * ShadowLookup::of(sun.camera(), sun.size(), blur_texels).reach;
}

Obb mouth_of(const Opening& entry, float depth) {
    return {entry.pose, vec3(entry.half_size, 0) + depth};
}

// Of `box`, and along its axes.
Obb part_within(const Obb& box, const Obb& other) {
    const Aabb local = (inverse(box.pose) * other).bounds();
    return box.pose * Obb::of({glm::clamp(local.min, -box.half_size, box.half_size),
                               glm::clamp(local.max, -box.half_size, box.half_size)});
}

// Tighter than `ViewSetup::rect_around` for a box that reaches past the eye, or is partly hidden.
ScreenRect rect_showing(const Obb& box, const ViewSetup& view, const DrawOrder& order) {
    if (view.distance_to(box) <= 2 * view.camera.lens.near_distance) return view.rect;
    const Camera& camera = view.camera;
    ScreenRect rect = no_rect;
    for (const Triangle& triangle : triangles_of(box)) {
        // The buffer would cut a triangle at the exit's plane, and leave the box open there.
        rect = joined(rect, order.occlusion && !view.clip
                                ? order.occlusion->showing(triangle)
                                : screen_rect(clip_to_sight(Polygon(triangle), camera, view.rect),
                                              camera.lens, view.rect));
    }
    return rect;
}

}  // namespace

bool BeamLight::may_reach(const Obb& surface, const std::optional<vec3>& normal, bool ends_beams) const {
    if (normal && toward_sun != vec3(0) && glm::dot(*normal, toward_sun) <= 0) return false;
    if (from.distance(surface.pose.position) + surface.extent_along(from.normal) <= 0) return false;
    const auto meets = [&](const Obb& other) { return separation(other, surface, 0).gap < 0; };
    return (!ends_beams || (patch && meets(*patch))) && meets(box);
}

void SunBeams::reserve(int shadow_size) {
    const int tile_size = shadow_size / tiles_along;
    if (std::exchange(tile_size_, tile_size) != tile_size) {
        map_.allocate(TextureUnit::beam_shadow, tiles_along * tile_size);
        gates_.clear();
        beams_.clear();
    }
    bind_texture(TextureUnit::beam_shadow, GL_TEXTURE_2D, map_.depth);
}

void SunBeams::bind_for_drawing() const {
    glBindFramebuffer(GL_FRAMEBUFFER, map_.framebuffer.id());
    glViewport(0, 0, tiles_along * tile_size_, tiles_along * tile_size_);
}

void SunBeams::update(const Input& input, CasterPainter& painter) {
    lights_.clear();
    if (input.gates.empty()) {
        gates_.clear();
        beams_.clear();
        return;
    }
    reserve(input.shadow_size);
    const bool all_stale = input.blur_texels != blur_texels_ || input.wall_axes != wall_axes_ ||
                           input.fixed_revision != fixed_revision_ || input.sun.revision() != sun_revision_;
    wall_axes_ = input.wall_axes;
    blur_texels_ = input.blur_texels;
    fixed_revision_ = input.fixed_revision;
    sun_revision_ = input.sun.revision();
    if (all_stale) beams_.clear();
    const bool gates_changed = !std::ranges::equal(gates_, input.gates);
    if (all_stale || gates_changed) find_beams(input, painter);

    assign_tiles(input);
    for (Beam& beam : beams_) {
        if (beam.tile < 0) continue;
        draw_tile(beam, input, gates_changed, painter);
        lights_.insert(lights_.end(), beam.lights.begin(), beam.lights.end());
    }
}

void SunBeams::find_beams(const Input& input, CasterPainter& painter) {
    gates_.assign(input.gates.begin(), input.gates.end());
    const std::vector<Beam> known = std::exchange(beams_, {});
    const auto add = [&](std::vector<Gate> path, const SpaceMap& before, const Polygon& on_entry) {
        if (on_entry.size() < 3 || beams_.size() == most_beams) return;
        const auto same = std::ranges::find(known, path, &Beam::path);
        if (same != known.end()) return beams_.push_back(*same);
        Beam beam{.map = path.back().map * before};
        for (const vec3 corner : on_entry) beam.outline.add(path.back().map.point(corner));
        beam.path = std::move(path);
        measure(beam, input, painter);
        beams_.push_back(std::move(beam));
    };
    const vec3 sunlight = input.sun.camera().pose.forward();
    for (const Gate& gate : gates_) {
        if (glm::dot(gate.entry.normal(), sunlight) < -least_sun_cosine)
            add({gate}, {}, Polygon(gate.entry.corners()));
    }
    for (std::size_t next = 0; next < beams_.size();) {
        const Beam beam = beams_[next++];
        if (!beam.box || beam.path.size() == most_gates_a_beam) continue;
        const vec3 way = beam.map.direction(sunlight);
        for (const Gate& gate : gates_) {
            if (glm::dot(gate.entry.normal(), way) >= -least_sun_cosine ||
                separation(*beam.box, gate.entry.box()).gap > 0)
                continue;
            std::vector<Gate> path = beam.path;
            path.push_back(gate);
            add(std::move(path), beam.map, met_by_beam(gate.entry, beam.path.back().exit, beam.outline, way));
        }
    }
}

std::vector<ViewSetup> SunBeams::legs_of(const Beam& beam, int tile, const SunShadow& sun) const {
    // First in the frame of the sun's camera, on whose texels those of the tile lie.
    const Camera& whole = sun.camera();
    Aabb bounds;
    for (const vec3 corner : beam.outline) bounds.add(whole.pose.local_point(beam.map.local_point(corner)));
    vec2 texel = 2.0F * whole.lens.half_size_at(0) / static_cast<float>(sun.size());
    const vec2 span = glm::max(vec2(bounds.size()) / texel, 1e-3F);
    const auto room = static_cast<float>(tile_size_ - 2 * tile_border - 2);
    const float finer = std::max(least_beam_texels / std::max(span.x, span.y), 1.0F);
    texel *= glm::exp2(glm::max(glm::ceil(glm::log2(span / room)), -std::ceil(std::log2(finer))));

    // The camera takes in the whole map, so placed that the opening falls in the tile.
    const int size = tiles_along * tile_size_;
    const float half = static_cast<float>(size) / 2;
    const vec2 corner(tile_corner(tile, tile_size_));
    const vec2 first = glm::floor(vec2(bounds.min) / texel) - static_cast<float>(tile_border);
    const vec2 used = glm::ceil(vec2(bounds.max) / texel) + 1.0F - first;
    const float lead = 0.05F + tile_border * std::max(texel.x, texel.y);
    const Pose pose = beam.map * (whole.pose * Pose{{(first - corner + half) * texel, bounds.max.z + lead}});
    const vec3 far_corner(whole.lens.half_size_at(0), whole.lens.far_distance);
    const float length = glm::distance(beam.outline[0], whole.pose.position) + glm::length(far_corner) +
                         (bounds.size().z + lead) * beam.map.scale;
    Camera camera{pose,
                  {.ortho_half_height = half * texel.y * beam.map.scale,
                   .near_distance = 0,
                   .far_distance = length,
                   .aspect = texel.x / texel.y}};
    const ScreenRect rect{(corner + (tile_border - 1.0F)) / half - 1.0F, (corner + used) / half - 1.0F};

    std::vector<ViewSetup> legs(beam.path.size() + 1);
    for (std::size_t i = legs.size(); i-- > 0;) {
        ViewSetup& leg = legs[i] = ViewSetup::of(camera, ivec2(size), rect);
        leg.frustum[4] = {vec3(0), 1};  // What is behind the camera is drawn at its nearest depth.
        if (i > 0) leg.clip = moved_forward(beam.path[i - 1].exit.plane(), wall_clearance);
        if (i < beam.path.size()) {
            leg.frustum[5] = moved_forward(beam.path[i].entry.plane(), wall_clearance);
            (i == 0 ? leg.clip : leg.far_clip) = leg.frustum[5];
        }
        if (i > 0) camera = mapped_back(beam.path[i - 1].map, camera);
    }
    return legs;
}

void SunBeams::draw_fixed(const Beam& beam, int tile, std::span<const ViewSetup> legs, const Input& input,
                          CasterPainter& painter) const {
    bind_for_drawing();
    const ivec2 corner = tile_corner(tile, tile_size_);
    glScissor(corner.x, corner.y, tile_size_, tile_size_);
    constexpr float dark = 0;
    glClearBufferfv(GL_DEPTH, 0, &dark);
    painter.erase(beam.outline, legs.back());
    for (const ViewSetup& leg : legs)
        painter.draw(casters_in(input.items, leg, &leg == legs.data(), true), leg);
}

// Reading the tile back stalls the device, but only when a gate or something fixed has changed. In return a
// portal that stands in the shade costs nothing, and no surface beyond a beam's end pays for it.
void SunBeams::measure(Beam& beam, const Input& input, CasterPainter& painter) const {
    const std::vector<ViewSetup> legs = legs_of(beam, scratch_tile, input.sun);
    draw_fixed(beam, scratch_tile, legs, input, painter);
    const ViewSetup& view = legs.back();
    const auto [corner, size] = view.pixels_of(view.rect);
    std::vector<float> depths(static_cast<std::size_t>(size.x) * size.y);
    glReadPixels(corner.x, corner.y, size.x, size.y, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());

    const Lens& lens = view.camera.lens;
    const vec2 half = lens.half_size_at(0);
    const vec2 texel = 2.0F * half / vec2(view.picture_size);
    const Plane exit = inverse(view.camera.pose) * *view.clip;
    const Pose walls{view.camera.pose.position, wall_axes_};
    const mat3 to_walls = glm::mat3_cast(glm::conjugate(wall_axes_) * view.camera.pose.rotation);
    Aabb lit;
    Aabb ends;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const float depth = depths[y * size.x + x];
            const vec3 end((vec2(corner + ivec2(x, y)) + 0.5F) * texel - half,
                           depth < 1 ? -depth * lens.far_distance : -lens.far_distance - endless_beam);
            if (depth <= 0 || exit.distance(end) <= 0) continue;
            lit.add(end);
            if (depth < 1) ends.add(to_walls * end);
        }
    }
    if (lit.empty()) return;
    lit.max.z = 0;
    const float reach = ShadowLookup::of(view.camera, view.picture_size.x, blur_texels_).reach;
    beam.box = view.camera.pose * Obb::of(lit.grown(3 * reach));
    // Where the sun is low, one texel covers a long strip.
    if (!ends.empty()) beam.patch = walls * Obb::of(ends.grown(8 * reach));
}

// The tiles go to the beams that are nearest to an eye that may see them.
void SunBeams::assign_tiles(const Input& input) {
    constexpr float unseen = std::numeric_limits<float>::max();
    // Where the list of views was cut short, the renderer may draw others.
    const float unlisted = input.views.size() < max_views ? unseen : unseen / 2;
    std::vector<std::pair<float, Beam*>> ranked;
    for (Beam& beam : beams_) {
        if (beam.box) ranked.emplace_back(unlisted, &beam);
    }
    if (ranked.empty()) return;
    const float depth = mouth_depth(input.sun, blur_texels_);
    for (const View& each : input.views) {
        ViewSetup view = ViewSetup::of(each.camera, ivec2(1024), each.scissor);
        view.clip = each.clip;
        for (auto& [distance, beam] : ranked) {
            for (const Obb& box : {beam->box.value_or(Obb{}), mouth_of(beam->path[0].entry, depth)}) {
                if (view.may_see(box)) distance = std::min(distance, view.distance_to(box) / each.scale);
            }
        }
    }
    std::ranges::sort(ranked);
    std::array<bool, scratch_tile> taken{};
    std::vector<Beam*> waiting;
    for (std::size_t i = 0; i < ranked.size(); ++i) {
        Beam& beam = *ranked[i].second;
        if (i >= taken.size() || ranked[i].first == unseen) {
            beam.tile = -1;
        } else if (beam.tile < 0) {
            waiting.push_back(&beam);
        } else {
            taken[beam.tile] = true;
        }
    }
    for (Beam* beam : waiting) {
        beam->tile = static_cast<int>(std::ranges::find(taken, false) - taken.begin());
        beam->legs = legs_of(*beam, beam->tile, input.sun);
        beam->lights = lights_of(*beam, input.sun);
        beam->drawn.reset();
        taken[beam->tile] = true;
    }
}

void SunBeams::draw_tile(Beam& beam, const Input& input, bool gates_changed, CasterPainter& painter) {
    const std::vector<ViewSetup>& legs = beam.legs;
    const bool same_openings = beam.drawn && !gates_changed;
    std::vector<std::vector<const SceneItem*>> moving;
    Movers movers;
    if (beam.drawn && same_openings) movers.openings = beam.drawn->openings;
    for (const ViewSetup& leg : legs) {
        moving.push_back(casters_in(input.items, leg, &leg == legs.data(), false));
        for (const SceneItem* entry : moving.back()) {
            movers.casters.push_back(CasterKey::of(*entry));
            movers.slices.push_back(entry->item->slices);
        }
        if (same_openings) continue;
        std::ranges::copy_if(input.openings, std::back_inserter(movers.openings),
                             [&](const Opening& opening) { return leg.may_see(opening.box()); });
    }
    if (beam.drawn == movers) return;
    draw_fixed(beam, beam.tile, legs, input, painter);
    for (std::size_t i = 0; i < legs.size(); ++i) {
        painter.draw(moving[i], legs[i]);
        painter.draw(input.openings, legs[i]);
    }
    beam.drawn = std::move(movers);
}

std::vector<BeamLight> SunBeams::lights_of(const Beam& beam, const SunShadow& sun) const {
    const Camera& camera = beam.legs.back().camera;
    std::vector<BeamLight> lights;
    const int size = tiles_along * tile_size_;
    const vec2 corner(tile_corner(beam.tile, tile_size_));
    constexpr float inset = tile_border / 2.0F;
    const vec4 tile =
        vec4(corner + inset, corner + static_cast<float>(tile_size_) - inset) / static_cast<float>(size);
    const auto add = [&](const Camera& lens, const Obb& box, const std::optional<Obb>& patch,
                         const Opening& from, float length, vec3 toward) {
        const ShadowLookup lookup = ShadowLookup::of(lens, size, blur_texels_);
        // The margin leaves the back of a wall that has no thickness in the dark.
        const Plane plane = moved_forward(from.plane(), plane_margin(from.pose.position) / 2);
        mat4 rows = glm::transpose(lookup.map_from_world);
        rows[3] = vec4(plane.normal, plane.offset) / length;
        lights.push_back({box, patch, plane, glm::transpose(rows), toward, lookup.lift, tile});
    };
    const Obb box = beam.box.value_or(Obb{});
    add(camera, box, beam.patch, beam.path.back().exit, 4 * glm::length(box.half_size),
        -camera.pose.forward());
    if (beam.path.size() > 1) return lights;
    const Opening& entry = beam.path[0].entry;
    const float depth = mouth_depth(sun, blur_texels_);
    const Obb mouth = mouth_of(entry, depth);
    add(mapped_back(beam.map, camera), mouth, mouth, entry, depth, vec3(0));
    return lights;
}

void SunBeams::set_uniforms(Program& program, BeamSet beams, const ViewSetup& view) const {
    std::array<mat4, most_beams_a_draw> maps{};
    std::array<vec4, most_beams_a_draw> suns{};
    std::array<vec4, most_beams_a_draw> tiles{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < lights_.size() && count < most_beams_a_draw; ++i) {
        if (!has_beam(beams, i)) continue;
        const BeamLight& light = lights_[i];
        mat4 rows = glm::transpose(light.map_from_world);
        // From the front, a beam begins a little behind its opening: a clone is drawn that far back, and so
        // may be the centre of a pixel on the sill.
        const bool from_front = light.from.distance(view.camera.pose.position) > 0 ||
                                (view.clip && glm::dot(view.clip->normal, light.from.normal) > 0.999F);
        const float earlier = from_front ? 2 * clone_overlap * glm::length(vec3(rows[3])) : 0;
        rows[3] = (rows[3] + vec4(0, 0, 0, earlier)) / (1 + earlier);
        maps[count] = glm::transpose(rows);
        suns[count] = vec4(light.toward_sun, light.lift);
        tiles[count++] = light.tile;
    }
    if (count == 0) maps[count++][3][3] = -1;
    program.set("u_beam_count", static_cast<int>(count));
    program.set("u_beam_from_world", std::span<const mat4>(maps).first(count));
    program.set("u_beam_sun", std::span<const vec4>(suns).first(count));
    program.set("u_beam_tile", std::span<const vec4>(tiles).first(count));
    program.set("u_beam_blur", blur_texels_ / static_cast<float>(tiles_along * tile_size_));
}

std::vector<BeamRect> split_by_beams(std::span<const BeamLight> lights, BeamSet beams, const Obb& surface,
                                     const ViewSetup& view, const DrawOrder& order, const ScreenRect& rect) {
    std::vector<BeamRect> pieces{{view.on_whole_pixels(rect)}};
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (!has_beam(beams, i)) continue;
        const Obb patch = part_within(lights[i].patch.value_or(lights[i].box), surface);
        if (order.hides(patch)) continue;
        const ScreenRect around = view.on_whole_pixels(rect_showing(patch, view, order));
        for (const BeamRect& piece : std::exchange(pieces, {})) {
            const ScreenRect& all = piece.rect;
            const ScreenRect in = overlap_of(all, around);
            if (in.empty()) {
                pieces.push_back(piece);
                continue;
            }
            pieces.push_back({in, piece.beams | BeamSet{1} << i});
            for (const ScreenRect& rest :
                 {ScreenRect{all.min, {all.max.x, in.min.y}}, ScreenRect{{all.min.x, in.max.y}, all.max},
                  ScreenRect{{all.min.x, in.min.y}, {in.min.x, in.max.y}},
                  ScreenRect{{in.max.x, in.min.y}, {all.max.x, in.max.y}}}) {
                if (!rest.empty()) pieces.push_back({rest, piece.beams});
            }
        }
    }
    return pieces;
}

}  // namespace diorama
