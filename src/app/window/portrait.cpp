#include "app/window/portrait.h"

#include <algorithm>
#include <limits>

namespace diorama {
namespace {

constexpr int portrait_samples = 2;  ///< Along each side of a pixel.

/// A view without perspective, fitted around some items: x and y are in samples, and z grows with distance.
class FittedView {
public:
    FittedView(std::span<const DrawItem> items, vec3 toward_eye, int side) {
        const vec3 right = glm::normalize(glm::cross(world_up, toward_eye));
        turn_ = glm::transpose(glm::mat3(right, glm::cross(right, toward_eye), -toward_eye));
        Aabb bounds;
        for (const DrawItem& item : items) {
            const Part& part = item.model->parts[item.part];
            for (const std::uint32_t index : item.model->mesh(part).indices)
                bounds.add(turn_ * item.pose.point(item.model->positions[index] * item.scale));
        }
        scale_ = 0.92F * static_cast<float>(side) / std::max({bounds.size().x, bounds.size().y, 1e-9F});
        offset_ = vec3(0.5F * static_cast<float>(side)) - bounds.center() * scale_;
    }

    vec3 operator()(vec3 point) const { return turn_ * point * scale_ + offset_; }

private:
    glm::mat3 turn_{1};
    float scale_ = 1;
    vec3 offset_{0};
};

/// The nearest triangle at one sample.
struct PortraitSample {
    float depth = std::numeric_limits<float>::infinity();
    const DrawItem* item = nullptr;
    const Material* material = nullptr;
    std::uint32_t first_index = 0;
    vec3 weights{0};

    template <typename Value>
    Value mix(const std::vector<Value>& values) const {
        const std::uint32_t* corner = &item->model->indices[first_index];
        return values[corner[0]] * weights.x + values[corner[1]] * weights.y + values[corner[2]] * weights.z;
    }
};

struct SampleGrid {
    int side = 0;
    std::vector<PortraitSample> samples = std::vector<PortraitSample>(static_cast<std::size_t>(side) * side);

    const PortraitSample& at(int x, int y) const {
        return samples[std::clamp(y, 0, side - 1) * side + std::clamp(x, 0, side - 1)];
    }

    void fill(const std::array<vec3, 3>& corners, PortraitSample sample) {
        const auto area = [](vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; };
        const auto& [a, b, c] = corners;
        const float whole = area(b - a, c - a);
        if (!(std::abs(whole) > 1e-9F)) return;
        const glm::ivec2 low = glm::max(glm::ceil(vec2(glm::min(a, glm::min(b, c))) - 0.5F), 0.0F);
        const glm::ivec2 high = glm::min(glm::ivec2(glm::max(a, glm::max(b, c)) - 0.5F), side - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const vec3 at(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, 0);
                sample.weights =
                    vec3(area(b - at, c - at), area(c - at, a - at), area(a - at, b - at)) / whole;
                if (std::min({sample.weights.x, sample.weights.y, sample.weights.z}) < -1e-5F) continue;
                sample.depth = glm::dot(sample.weights, vec3(a.z, b.z, c.z));
                PortraitSample& nearest = samples[y * side + x];
                if (sample.depth < nearest.depth && shows(sample, x, y)) nearest = sample;
            }
        }
    }

    static vec4 texel_of(const PortraitSample& sample) {
        const Material& material = *sample.material;
        if (!material.texture || sample.item->model->uvs.empty()) return vec4(1);
        const Image& image = material.texture->image;
        const vec2 uv = glm::fract(sample.mix(sample.item->model->uvs) * material.texture_scale +
                                   material.texture_offset);
        const glm::ivec2 size(image.width, image.height);
        const glm::ivec2 at =
            glm::clamp(glm::ivec2(vec2(uv.x, 1 - uv.y) * vec2(size)), glm::ivec2(0), size - 1);
        const std::uint8_t* texel = &image.rgba[4 * (static_cast<std::size_t>(at.y) * size.x + at.x)];
        return vec4(texel[0], texel[1], texel[2], texel[3]) / 255.0F;
    }

    /// Glass takes some of a pixel's samples, and leaves the others to what is behind it.
    static bool shows(const PortraitSample& sample, int x, int y) {
        constexpr std::array<float, 4> thresholds{0.01F, 0.62F, 0.87F, 0.37F};
        const auto& texture = sample.material->texture;
        const float alpha = texture && texture->has_alpha ? texel_of(sample).a : 1;
        return sample.material->opacity * alpha > thresholds[x % 2 + 2 * (y % 2)];
    }
};

SampleGrid sample_items(std::span<const DrawItem> items, const FittedView& view, int side) {
    SampleGrid grid{side};
    for (const DrawItem& item : items) {
        const Model& model = *item.model;
        const auto corner = [&](std::uint32_t index) {
            return view(item.pose.point(model.positions[model.indices[index]] * item.scale));
        };
        for (const Surface& surface : model.parts[item.part].surfaces) {
            const Material* material = &model.materials[surface.material];
            for (std::uint32_t i = surface.first_index; i < surface.first_index + surface.index_count; i += 3)
                grid.fill({corner(i), corner(i + 1), corner(i + 2)},
                          {.item = &item, .material = material, .first_index = i});
        }
    }
    return grid;
}

struct PortraitLight {
    vec3 toward_eye;
    vec3 toward_lamp;
    FittedView view;
    SampleGrid depths;

    float share_reaching(vec3 point, float facing) const {
        const vec3 at = view(point);
        const float slack = 2 + 2.5F / std::max(facing, 0.15F);
        float share = 0;
        for (int i = 0; i < 9; ++i) {
            const int row = static_cast<int>(at.y) + i / 3 - 1;
            if (depths.at(static_cast<int>(at.x) + i % 3 - 1, row).depth > at.z - slack) share += 1.0F / 9;
        }
        return share;
    }

    /// In sRGB.
    vec3 shade(const PortraitSample& sample) const {
        const DrawItem& item = *sample.item;
        const Model& model = *item.model;
        vec3 normal = item.pose.rotation * (sample.mix(model.normals) / item.scale);
        normal /= std::max(glm::length(normal), 1e-20F);
        if (glm::dot(normal, toward_eye) < 0) normal = -normal;
        vec3 color = sample.material->color * vec3(SampleGrid::texel_of(sample));
        if (!model.colors.empty()) color *= sample.mix(model.colors);

        const float facing = std::max(glm::dot(normal, toward_lamp), 0.0F);
        const float lit = share_reaching(item.pose.point(sample.mix(model.positions) * item.scale), facing);
        const float gleam =
            std::pow(std::max(glm::dot(normal, glm::normalize(toward_lamp + toward_eye)), 0.0F), 40.0F);
        const vec3 light =
            vec3(0.4F, 0.42F, 0.46F) + 0.12F * normal.y + vec3(0.72F, 0.68F, 0.6F) * facing * lit;
        // Squares stand in for linear light. The small constant keeps black things apart from a dark ground.
        return glm::sqrt(glm::clamp((color * color + 0.012F) * light +
                                        0.4F * sample.material->specular * gleam * lit +
                                        0.4F * sample.material->emission * sample.material->emission,
                                    0.0F, 1.0F));
    }
};

}  // namespace

Image draw_portrait(std::span<const DrawItem> items, int side) {
    const vec3 toward_eye = glm::normalize(vec3(-0.55F, 0.5F, -1));
    const vec3 toward_lamp = glm::normalize(vec3(0.35F, 1, -0.85F));
    const int fine = side * portrait_samples;
    const SampleGrid seen = sample_items(items, FittedView(items, toward_eye, fine), fine);
    const FittedView from_lamp(items, toward_lamp, fine);
    const PortraitLight light{toward_eye, toward_lamp, from_lamp, sample_items(items, from_lamp, fine)};

    Image image{side, side, {}};
    constexpr int samples_in_pixel = portrait_samples * portrait_samples;
    for (int pixel = 0; pixel < side * side; ++pixel) {
        vec4 sum(0);
        for (int i = 0; i < samples_in_pixel; ++i) {
            const PortraitSample& sample = seen.at(pixel % side * portrait_samples + i % portrait_samples,
                                                   pixel / side * portrait_samples + i / portrait_samples);
            if (sample.item != nullptr) sum += vec4(light.shade(sample), 1);
        }
        const vec4 color(vec3(sum) / std::max(sum.a, 1.0F), sum.a / samples_in_pixel);
        for (int channel = 0; channel < 4; ++channel)
            image.rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * color[channel])));
    }
    return image;
}

}  // namespace diorama
