#include "core/figure.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

enum class Cloth : std::uint32_t { coat, trousers, skin, wool, scarf, leather, dark, cream, blush };

enum class BodyPart : std::uint32_t { hips, chest, head, scarf, upper_arm, forearm, hand, thigh, shin, foot };

/// A superellipsoid about a joint's Y axis.
struct Lump {
    Cloth cloth = Cloth::coat;
    vec3 center{0};
    vec3 half_size{0};
    vec2 squareness{0};   ///< Seen from the side and from above: 0 is round, and toward 1 a box.
    float flare = 0;      ///< The fraction by which it is wider at the bottom, and narrower at the top.
    bool paired = false;  ///< Has a mirror image across X.
};

float signed_power(float value, float exponent) {
    return std::abs(value) < 1e-6F ? 0 : std::copysign(std::pow(std::abs(value), exponent), value);
}

void add_lump(Model& model, const Lump& lump, vec3 center) {
    const bool small = std::max(lump.half_size.x, lump.half_size.y) < 0.05F;
    const std::uint32_t rings = small ? 6 : 10;
    const std::uint32_t sectors = small ? 8 : 16;
    const auto first = static_cast<std::uint32_t>(model.positions.size());
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        const float polar = glm::pi<float>() * static_cast<float>(ring) / static_cast<float>(rings);
        for (std::uint32_t sector = 0; sector < sectors; ++sector) {
            const float around =
                glm::two_pi<float>() * static_cast<float>(sector) / static_cast<float>(sectors);
            const auto shaped = [&](vec2 power) {
                const float girth = signed_power(std::sin(polar), power.x);
                return vec3(girth * signed_power(std::cos(around), power.y),
                            signed_power(std::cos(polar), power.x),
                            girth * signed_power(std::sin(around), power.y));
            };
            const vec3 unit = shaped(1.0F - lump.squareness);
            const float width = 1 - lump.flare * unit.y;
            model.positions.push_back(center + unit * lump.half_size * vec3(width, 1, width));
            model.normals.push_back(glm::normalize(shaped(1.0F + lump.squareness) / lump.half_size));
            if (ring == rings) continue;
            const std::uint32_t here = first + ring * sectors + sector;
            const std::uint32_t next = first + ring * sectors + (sector + 1) % sectors;
            if (ring > 0) model.indices.insert(model.indices.end(), {here, next, here + sectors});
            if (ring < rings - 1)
                model.indices.insert(model.indices.end(), {next, next + sectors, here + sectors});
        }
    }
}

void add_part(Model& model, std::string name, std::initializer_list<Lump> lumps) {
    const auto index_count = [&] { return static_cast<std::uint32_t>(model.indices.size()); };
    Part part{std::move(name), index_count()};
    const std::size_t first_position = model.positions.size();
    for (const Lump& lump : lumps) {
        const auto material = static_cast<std::uint32_t>(lump.cloth);
        if (part.surfaces.empty() || part.surfaces.back().material != material) {
            part.surfaces.push_back({index_count(), 0, material});
        }
        add_lump(model, lump, lump.center);
        if (lump.paired) add_lump(model, lump, lump.center * vec3(-1, 1, 1));
        part.surfaces.back().index_count = index_count() - part.surfaces.back().first_index;
    }
    part.index_count = index_count() - part.first_index;
    for (std::size_t i = first_position; i < model.positions.size(); ++i) part.bounds.add(model.positions[i]);
    model.bounds.add(part.bounds);
    model.parts.push_back(std::move(part));
}

Model make_figure() {
    using enum Cloth;
    Model model;
    model.materials = {{"coat", {0.98F, 0.74F, 0.15F}}, {"trousers", {0.2F, 0.27F, 0.42F}},
                       {"skin", {0.93F, 0.72F, 0.57F}}, {"wool", {0.1F, 0.56F, 0.58F}},
                       {"scarf", {0.86F, 0.24F, 0.2F}}, {"leather", {0.48F, 0.29F, 0.17F}},
                       {"dark", {0.13F, 0.1F, 0.1F}},   {"cream", {0.97F, 0.94F, 0.86F}},
                       {"blush", {0.93F, 0.56F, 0.48F}}};
    // In the order of `BodyPart`.
    add_part(model, "hips", {{trousers, {0, 0.02F, 0}, {0.175F, 0.11F, 0.12F}, {0.3F, 0.2F}}});
    add_part(model, "chest",
             {{coat, {0, 0.16F, 0}, {0.195F, 0.26F, 0.138F}, {0.55F, 0.2F}, 0.1F},
              {scarf, {0, 0.42F, 0}, {0.135F, 0.048F, 0.13F}, {0.2F, 0}},
              {dark, {0, 0.28F, -0.13F}, {0.016F, 0.016F, 0.01F}},
              {dark, {0, 0.17F, -0.137F}, {0.016F, 0.016F, 0.01F}},
              {dark, {0, 0.06F, -0.142F}, {0.016F, 0.016F, 0.01F}},
              {leather, {0, 0.15F, 0.17F}, {0.125F, 0.135F, 0.065F}, {0.55F, 0.55F}, 0.08F},
              {leather, {0.115F, 0.27F, 0.005F}, {0.02F, 0.145F, 0.137F}, {0.45F, 0.6F}, 0, true},
              {cream, {0, 0.1F, 0.228F}, {0.075F, 0.05F, 0.022F}, {0.6F, 0.6F}}});
    add_part(model, "head",
             {{skin, {0, 0.16F, -0.005F}, {0.165F, 0.155F, 0.155F}, {0.15F, 0.1F}},
              {skin, {0.165F, 0.14F, 0}, {0.022F, 0.036F, 0.028F}, {}, 0, true},
              {leather, {0, 0.175F, 0.035F}, {0.164F, 0.115F, 0.138F}, {0.3F, 0.1F}},
              {dark, {0.062F, 0.165F, -0.15F}, {0.018F, 0.028F, 0.012F}, {}, 0, true},
              {dark, {0, 0.085F, -0.143F}, {0.026F, 0.009F, 0.008F}},
              {blush, {0, 0.13F, -0.162F}, {0.024F, 0.02F, 0.02F}},
              {blush, {0.098F, 0.115F, -0.122F}, {0.026F, 0.018F, 0.012F}, {}, 0, true},
              {wool, {0, 0.26F, 0.005F}, {0.158F, 0.105F, 0.155F}},
              {wool, {0, 0.245F, 0.005F}, {0.176F, 0.034F, 0.172F}, {0.5F, 0.08F}},
              {cream, {0, 0.372F, 0.03F}, {0.045F, 0.04F, 0.045F}}});
    add_part(model, "scarf",
             {{scarf, {0, -0.11F, 0.02F}, {0.042F, 0.13F, 0.014F}, {0.6F, 0.5F}, 0.15F},
              {cream, {0, -0.19F, 0.02F}, {0.049F, 0.012F, 0.017F}, {0.6F, 0.5F}}});
    add_part(model, "upper_arm", {{coat, {0, -0.11F, 0}, {0.06F, 0.175F, 0.062F}, {0.45F, 0}, -0.08F}});
    add_part(model, "forearm", {{coat, {0, -0.09F, 0}, {0.055F, 0.135F, 0.056F}, {0.5F, 0}, 0.06F}});
    add_part(model, "hand", {{wool, {0, -0.035F, 0}, {0.045F, 0.06F, 0.052F}}});
    add_part(model, "thigh", {{trousers, {0, -0.18F, 0}, {0.075F, 0.24F, 0.08F}, {0.5F, 0}, -0.1F}});
    add_part(model, "shin",
             {{trousers, {0, -0.12F, 0}, {0.062F, 0.18F, 0.066F}, {0.5F, 0}, -0.06F},
              {scarf, {0, -0.29F, 0}, {0.068F, 0.11F, 0.072F}, {0.65F, 0}, -0.06F}});
    add_part(model, "foot",
             {{scarf, {0, -0.025F, -0.04F}, {0.068F, 0.056F, 0.125F}, {0.3F, 0.25F}},
              {cream, {0, -0.073F, -0.04F}, {0.072F, 0.017F, 0.13F}, {0.7F, 0.25F}}});
    return model;
}

}  // namespace

std::vector<DrawItem> figure_items(ObjectId object, const Pose& feet, const JointPoses& joints, float scale) {
    static const ModelPtr model = std::make_shared<const Model>(make_figure());
    std::vector<DrawItem> items;
    const auto add = [&](BodyPart part, const Pose& joint) {
        items.push_back({object, model, static_cast<std::uint32_t>(part),
                         feet * Pose{joint.position * scale, joint.rotation}, vec3(scale)});
        items.back().shades_walls = false;
    };
    add(BodyPart::hips, joints.hips);
    add(BodyPart::chest, joints.chest);
    add(BodyPart::head, joints.head);
    add(BodyPart::scarf, joints.scarf);
    for (const LimbPoses& arm : joints.arms) {
        add(BodyPart::upper_arm, arm.upper);
        add(BodyPart::forearm, arm.lower);
        add(BodyPart::hand, arm.end);
    }
    for (const LimbPoses& leg : joints.legs) {
        add(BodyPart::thigh, leg.upper);
        add(BodyPart::shin, leg.lower);
        add(BodyPart::foot, leg.end);
    }
    return items;
}

}  // namespace diorama
