#include "render/light/sun_shadow.h"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>

#include "render/color.h"

namespace diorama {
namespace {

// An empty border, so that all that lies outside the map is in the sun.
constexpr float border_texels = 6;
constexpr float least_sealed_facet = 0.2F;  // Square metres.

Camera sun_camera(const Aabb& region, vec3 toward_sun, int size) {
    const Obb box = region.empty() ? Obb{{}, vec3(1)} : Obb::of(region.grown(0.01F));
    const Pose axes{box.pose.position, looking_along(-toward_sun)};
    const vec2 half = vec2(box.extent_along(axes.right()), box.extent_along(axes.up())) /
                      (1 - 2 * border_texels / static_cast<float>(size));
    const float depth = box.extent_along(toward_sun) + 1;
    return {{axes.position + toward_sun * depth, axes.rotation},
            {.ortho_half_height = half.y,
             .near_distance = 0,
             .far_distance = 2 * depth,
             .aspect = half.x / half.y}};
}

// Items that a gate slices count as moving, so that their planes are looked at every frame.
bool in_fixed_map(const DrawItem& item) {
    return item.fixed && !item.slices[0] && !item.slices[1];
}

void draw_casters(std::span<const SceneItem* const> casters, const ViewSetup& view,
                  const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders) {
    view.scissor_to(view.rect);
    glDisable(GL_POLYGON_OFFSET_FILL);  // Coplanar faces throw one shadow, whichever wins.
    RenderStats unreported;
    SurfacePainter painter(shaders, unreported, view, cutaway);
    for (const SceneItem* entry : casters) {
        if (!painter.may_see(*entry)) continue;
        for (const GpuSurface& surface : entry->surfaces()) {
            if (!blocks_light(surface)) continue;
            painter.draw_flat({*entry, surface}, AlphaTest::mostly_solid, vec4(1));
            if (!entry->item->fixed || surface.facet_area < least_sealed_facet) continue;
            // Drawing the triangles' edges as lines seals the hairline cracks between walls and ceilings.
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
            painter.draw_flat({*entry, surface}, AlphaTest::mostly_solid, vec4(1));
            glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        }
    }
    glEnable(GL_POLYGON_OFFSET_FILL);
}

}  // namespace

Aabb shadow_region(std::span<const SceneItem> items, Aabb fixed, vec3 eye) {
    // Growing by whole steps keeps the map still, and its fixed half valid, while things move about.
    constexpr float step = 4;
    constexpr float reach = 30;
    const Aabb covered = fixed.empty() ? fixed : fixed.grown(0.01F);
    for (const SceneItem& entry : items) {
        if (entry.item->fixed || !entry.item->casts_shadow || is_ground(entry)) continue;
        if (glm::distance(entry.box.pose.position, eye) > reach || covered.contains(entry.box.pose.position))
            continue;
        const Aabb bounds = entry.box.bounds();
        fixed.add({glm::floor(bounds.min / step) * step, glm::ceil(bounds.max / step) * step});
    }
    return fixed;
}

void SunShadow::allocate(int size) {
    size_ = size;
    for (Map* map : {&fixed_, &all_}) {
        bind_texture(TextureUnit::sun_shadow, GL_TEXTURE_2D, map->depth);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size, size, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_SHORT, nullptr);
        set_clamped_filter(GL_TEXTURE_2D, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer.id());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map->depth.id(), 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
}

void SunShadow::update(std::span<const SceneItem> items, const Aabb& region, vec3 toward_sun, int size,
                       const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders) {
    const Camera camera = sun_camera(region, toward_sun, size);
    const vec2 inner(1 - border_texels / static_cast<float>(size));
    const ViewSetup view = ViewSetup::of(camera, ivec2(size), {-inner, inner});

    std::vector<const SceneItem*> still;
    std::vector<const SceneItem*> moving;
    std::vector<CasterKey> still_keys;
    std::vector<CasterKey> moving_keys;
    std::vector<Slices> slices;
    for (const SceneItem& entry : items) {
        if (!entry.item->casts_shadow || is_ground(entry) || !view.may_see(entry.box)) continue;
        const bool fixed = in_fixed_map(*entry.item);
        (fixed ? still : moving).push_back(&entry);
        (fixed ? still_keys : moving_keys).push_back(CasterKey::of(entry));
        if (!fixed) slices.push_back(entry.item->slices);
    }
    const bool fixed_changed =
        size != size_ || camera != camera_ || cutaway != cutaway_ || still_keys != fixed_.casters;
    if (size != size_) allocate(size);
    camera_ = camera;
    cutaway_ = cutaway;

    glViewport(0, 0, size, size);
    glEnable(GL_DEPTH_CLAMP);
    if (fixed_changed) {
        glBindFramebuffer(GL_FRAMEBUFFER, fixed_.framebuffer.id());
        view.scissor_to({});
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_casters(still, view, cutaway, shaders);
        fixed_.casters = std::move(still_keys);
        moving_rect_ = {};
    }
    if (!moving.empty() && (fixed_changed || moving_keys != all_.casters || slices != all_.slices)) {
        const auto stale = view.pixels_of(moving_rect_);
        const ivec2 low = stale[0];
        const ivec2 high = stale[0] + stale[1];
        view.scissor_to({});
        glBindFramebuffer(GL_READ_FRAMEBUFFER, fixed_.framebuffer.id());
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, all_.framebuffer.id());
        glBlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y, GL_DEPTH_BUFFER_BIT,
                          GL_NEAREST);
        draw_casters(moving, view, cutaway, shaders);
        moving_rect_ = no_rect;
        for (const SceneItem* entry : moving)
            moving_rect_ = joined(moving_rect_, view.rect_around(entry->box));
    }
    all_.casters = std::move(moving_keys);
    all_.slices = std::move(slices);
    glDisable(GL_DEPTH_CLAMP);
    bind_texture(TextureUnit::sun_shadow, GL_TEXTURE_2D, moving.empty() ? fixed_.depth : all_.depth);
}

void SunShadow::set_uniforms(Program& program, float blur_texels) const {
    const vec2 half = camera_.lens.half_size_at(0);
    const float texel = 2 * std::max(half.x, half.y) / static_cast<float>(size_);
    const float reach = texel * (1 + blur_texels);
    // A sample is lifted off its surface, and then pushed away from the sun, the opposite of the usual bias:
    // that keeps a line of light out of the corners of a room whose walls have no thickness.
    const mat4 push = glm::translate(mat4(1), camera_.pose.forward() * reach);
    const mat4 to_unit = glm::scale(glm::translate(mat4(1), vec3(0.5F)), vec3(0.5F));
    program.set("u_shadow_from_world", to_unit * view_projection(camera_) * push);
    program.set("u_shadow_lift", 1.8F * reach);
    program.set("u_shadow_blur", blur_texels / static_cast<float>(size_));
}

}  // namespace diorama
