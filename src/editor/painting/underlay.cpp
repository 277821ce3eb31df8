#include "editor/painting/underlay.h"

#include "core/primitives.h"

namespace diorama {

const Object* find_underlay(const World& world) {
    const Object* object = world.find(underlay_name);
    return object && object->kind == Kind::box && object->finish && !object->flags.shown ? object : nullptr;
}

Status lay_underlay(World& world, const std::filesystem::path& file, TexturePtr image) {
    constexpr float first_width = 12;
    constexpr float thickness = 0.002F;
    const float aspect =
        image ? static_cast<float>(image->image.height) / static_cast<float>(image->image.width) : 1;
    const Object* old = find_underlay(world);
    const float width = old ? old->size.x : first_width;
    const Coat coat{.face = Face{{0, 0.5F, 0}}, .image_file = file, .image = std::move(image), .tile = 0};
    const vec3 middle = world.room() ? world.room()->model->bounds.center() : vec3(0);
    ObjectSpec spec{
        .name = std::string(underlay_name),
        .kind = Kind::box,
        .pose = {{middle.x, world.spawn().feet.y + thickness, middle.z}, yaw_pitch_roll(world.wall_yaw())},
        .size = {width, thickness, width * aspect},
        .flags = {.shown = false, .solid = false, .blocks_camera = false, .takes_portals = false},
        .finish = std::make_shared<const Finish>(Finish{{coat}})};
    if (old) {
        world.remake(old->id, std::move(spec));
    } else if (const auto added = world.add(std::move(spec)); !added) {
        return added.error();
    }
    return {};
}

Status scale_underlay(World& world, float factor, vec3 about) {
    constexpr float narrowest = 0.1F;
    constexpr float widest = 1000;
    const Object* underlay = find_underlay(world);
    if (!underlay) return fail("there is no floor plan; give its image first");
    ObjectSpec spec = static_cast<const ObjectSpec&>(*underlay);
    const vec3 level(factor, 1, factor);
    spec.size *= level;
    if (spec.size.x < narrowest || spec.size.x > widest)
        return fail("it would be {:g} m wide, and a floor plan is {} to {} m", spec.size.x, narrowest,
                    widest);
    world.place(underlay->id, {about + (spec.pose.position - about) * level, spec.pose.rotation});
    world.remake(underlay->id, std::move(spec));
    return {};
}

void draw_underlay(Frame& frame, const World& world) {
    const Object* underlay = find_underlay(world);
    if (!underlay) return;
    frame.items.push_back({.object = underlay->id,
                           .model = unit_box(),
                           .pose = underlay->pose,
                           .scale = underlay->size,
                           .finish = underlay->finish,
                           .casts_shadow = false,
                           .shades_walls = false});
}

}  // namespace diorama
