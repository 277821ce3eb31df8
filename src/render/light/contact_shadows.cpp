#include "render/light/contact_shadows.h"

#include <algorithm>

#include "core/primitives.h"
#include "render/color.h"
#include "techniques/geometry/separation.h"

namespace diorama {
namespace {

constexpr std::size_t max_contact_shadows = 24;
constexpr float least_reach_pixels = 2;

// A clone follows its original in the list of items, and has other slices.
bool same_thing(const DrawItem& a, const DrawItem& b) {
    return a.object && a.object == b.object && a.slices == b.slices;
}

// A skinned figure is 1 high, and stands on its origin. What it holds out throws no shade.
Obb shading_box(const SceneItem& entry) {
    const DrawItem& item = *entry.item;
    if (!item.skin) return entry.box;
    constexpr float trunk = 0.17F;
    const Aabb& whole = item.skin->bounds;
    return item.pose * Obb::of({vec3(-trunk, whole.min.y, -trunk) * item.scale,
                                vec3(trunk, whole.max.y, trunk) * item.scale});
}

ContactShadow shadow_of(const DrawItem& item, const Obb& box) {
    std::array<float, 3> half{box.half_size.x, box.half_size.y, box.half_size.z};
    std::ranges::sort(half);
    const float roundness = item.model == unit_box() ? 0.15F : item.model == unit_sphere() ? 1 : 0.8F;
    return {box, half[0] * roundness, std::min(1.6F * half[1], 0.5F), item.slices, item.shades_walls};
}

// For a thing that has no clone yet: the gate that its shade reaches into.
const Gate* gate_shaded_by(const ContactShadow& shadow, std::span<const Gate> gates) {
    if (shadow.slices[0] || shadow.slices[1]) return nullptr;
    const Obb region = shadow.region();
    const vec3 middle = region.pose.position;
    const auto found = std::ranges::find_if(gates, [&](const Gate& gate) {
        return glm::distance(middle, gate.entry.pose.position) <
                   glm::length(region.half_size) + glm::length(gate.entry.half_size) &&
               gate.entry.plane().distance(middle) > 0 && separation(region, gate.entry.box()).gap < 0 &&
               glm::all(
                   glm::lessThan(glm::abs(vec2(gate.entry.pose.local_point(middle))), gate.entry.half_size));
    });
    return found == gates.end() ? nullptr : &*found;
}

}  // namespace

std::vector<ContactShadow> find_contact_shadows(std::span<const SceneItem> items, std::span<const Gate> gates,
                                                const ViewSetup& view) {
    std::vector<std::pair<const DrawItem*, Obb>> things;
    for (const SceneItem& entry : items) {
        const DrawItem& item = *entry.item;
        if (item.fixed || !item.casts_shadow || item.holds_eye(view.camera.pose.position)) continue;
        const auto recent = things.end() - std::min<std::ptrdiff_t>(std::ssize(things), 3);
        const auto known = std::find_if(recent, things.end(),
                                        [&](const auto& thing) { return same_thing(*thing.first, item); });
        if (known == things.end()) {
            things.emplace_back(&item, shading_box(entry));
        } else {
            known->second = grown_to_hold(known->second, shading_box(entry));
        }
    }
    const auto pixels = [&](const ContactShadow& shadow) {
        return shadow.reach / view.pixel_size_at(std::max(view.distance_to(shadow.box), 0.1F));
    };
    std::vector<ContactShadow> shadows;
    const auto add = [&](const ContactShadow& shadow) {
        if (view.may_see(shadow.region()) && pixels(shadow) > least_reach_pixels) shadows.push_back(shadow);
    };
    for (const auto& [item, box] : things) {
        ContactShadow shadow = shadow_of(*item, box);
        add(shadow);
        if (const Gate* gate = gate_shaded_by(shadow, gates)) {
            shadow.box = gate->map * shadow.box;
            shadow.rounding *= gate->map.scale;
            shadow.reach *= gate->map.scale;
            shadow.slices[0] = gate->exit.plane();
            add(shadow);
        }
    }
    std::ranges::stable_sort(shadows, std::greater(), pixels);
    shadows.resize(std::min(shadows.size(), max_contact_shadows));
    return shadows;
}

void draw_contact_shadows(std::span<const ContactShadow> shadows, const DrawOrder& order,
                          const ViewSetup& view, SurfacePainter& painter) {
    const BlendScope blending;
    for (const ContactShadow& shadow : shadows) {
        const ScreenRect rect = view.rect_around(shadow.region());
        const Aabb region = shadow.region().bounds();
        const auto shade = [&](const SurfaceRef& surface, const ScreenRect& showing) {
            if (!surface.entry->item->fixed || !surface.entry->bounds.overlaps(region)) return;
            const ScreenRect both = overlap_of(rect, showing);
            if (both.empty()) return;
            view.scissor_to(both);
            painter.draw_shadow_on(surface, shadow);
        };
        for (const SurfaceRef& surface : order.solid) shade(surface, rect);
        for (const LonePanel& panel : order.panels) shade(panel.surface, panel.rect);
    }
    view.scissor_to(view.rect);
}

}  // namespace diorama
