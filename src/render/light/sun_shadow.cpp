#include "render/light/sun_shadow.h"

#include <algorithm>

namespace diorama {
namespace {

// An empty border, so that all that lies outside the map is in the sun.
constexpr float border_texels = 6;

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

}  // namespace

Aabb shadow_region(std::span<const SceneItem> items, std::span<const Opening> openings, Aabb fixed,
                   vec3 eye) {
    // Growing by whole steps keeps the map still, and its fixed half valid, while things move about.
    constexpr float step = 4;
    constexpr float reach = 30;
    constexpr float greatest_lift = 0.25F;  // A portal on the outside of a wall changes nothing.
    const Aabb built = fixed;
    const auto add = [&](const Obb& box, float slack) {
        const vec3 middle = box.pose.position;
        if (glm::distance(middle, eye) > reach || (!built.empty() && built.grown(slack).contains(middle)))
            return;
        const Aabb bounds = box.bounds();
        fixed.add({glm::floor(bounds.min / step) * step, glm::ceil(bounds.max / step) * step});
    };
    for (const SceneItem& entry : items) {
        if (!entry.item->fixed && entry.item->casts_shadow && !is_ground(entry)) add(entry.box, 0.01F);
    }
    for (const Opening& opening : openings) add(opening.box(), greatest_lift);
    return fixed;
}

ScreenRect SunShadow::replace_openings(std::span<const Opening> openings, const ViewSetup& view) {
    ScreenRect changed = no_rect;
    const auto add_missing = [&](std::span<const Opening> these, std::span<const Opening> others) {
        for (const Opening& opening : these) {
            if (std::ranges::find(others, opening) == others.end())
                changed = joined(changed, view.rect_around(opening.box()));
        }
    };
    add_missing(openings, openings_);
    add_missing(openings_, openings);
    openings_.assign(openings.begin(), openings.end());
    return changed;
}

void SunShadow::restore(const ScreenRect& rect, const ViewSetup& view) const {
    const auto pixels = view.pixels_of(rect);
    const ivec2 low = pixels[0];
    const ivec2 high = pixels[0] + pixels[1];
    view.scissor_to({});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, fixed_.framebuffer.id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, all_.framebuffer.id());
    glBlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y, GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
}

void SunShadow::update(std::span<const SceneItem> items, std::span<const Opening> openings,
                       const Aabb& region, vec3 toward_sun, int size,
                       const std::optional<CutawayCut>& cutaway, CasterPainter& painter) {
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
        const bool fixed = is_fixed_caster(*entry.item);
        (fixed ? still : moving).push_back(&entry);
        (fixed ? still_keys : moving_keys).push_back(CasterKey::of(entry));
        if (!fixed) slices.push_back(entry.item->slices);
    }
    const bool fixed_changed =
        size != size_ || camera != camera_ || cutaway != cutaway_ || still_keys != fixed_casters_;
    if (std::exchange(size_, size) != size) {
        for (const ShadowMap* map : {&fixed_, &all_}) map->allocate(TextureUnit::sun_shadow, size);
    }
    camera_ = camera;
    cutaway_ = cutaway;

    glViewport(0, 0, size, size);
    if (fixed_changed) {
        glBindFramebuffer(GL_FRAMEBUFFER, fixed_.framebuffer.id());
        view.scissor_to({});
        glClear(GL_DEPTH_BUFFER_BIT);
        painter.draw(still, view);
        fixed_casters_ = std::move(still_keys);
        stale_rect_ = {};
        ++revision_;
    }
    const bool openings_changed = !std::ranges::equal(openings, openings_);
    if (openings_changed) stale_rect_ = joined(stale_rect_, replace_openings(openings, view));
    const bool all_fixed = moving.empty() && openings.empty();
    if (!all_fixed &&
        (fixed_changed || openings_changed || moving_keys != moving_casters_ || slices != slices_)) {
        restore(stale_rect_, view);
        painter.draw(moving, view);
        if (const ScreenRect restored = overlap_of(stale_rect_, view.rect); !restored.empty())
            painter.draw(openings, ViewSetup::of(camera, ivec2(size), restored));
        stale_rect_ = no_rect;
        for (const SceneItem* entry : moving) stale_rect_ = joined(stale_rect_, view.rect_around(entry->box));
    }
    moving_casters_ = std::move(moving_keys);
    slices_ = std::move(slices);
    bind_texture(TextureUnit::sun_shadow, GL_TEXTURE_2D, all_fixed ? fixed_.depth : all_.depth);
}

void SunShadow::set_uniforms(Program& program, float blur_texels) const {
    const ShadowLookup lookup = ShadowLookup::of(camera_, size_, blur_texels);
    program.set("u_shadow_from_world", lookup.map_from_world);
    program.set("u_shadow_lift", lookup.lift);
    program.set("u_shadow_blur", blur_texels / static_cast<float>(size_));
}

}  // namespace diorama
