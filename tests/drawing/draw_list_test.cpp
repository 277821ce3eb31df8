// The draw list, walked by a renderer of one pixel, against rays that are traced through the gates.
#include "techniques/drawing/draw_list.h"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>

#include "support/geometry.h"

namespace diorama::test {
namespace {

constexpr glm::ivec2 picture{1600, 900};

/// They face each other across 6 m, a little askew, so that each shows in itself.
std::array<Gate, 2> facing_gates() {
    const Opening first{{{0, 0, -3}}, {1.5F, 1.5F}};
    const Opening second{{{0.4F, 0, 3}, yaw_pitch_roll(3.1F)}, {1.5F, 1.5F}};
    return {link(first, second), link(second, first)};
}

std::optional<float> depth_at(std::span<const StreamVertex> triangles, vec2 screen) {
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        glm::dmat3 corners;
        glm::dvec3 depths;
        for (int k = 0; k < 3; ++k) {
            const glm::dvec4 clip = triangles[i + k].position;
            corners[k] = {clip.x / clip.w, clip.y / clip.w, 1};
            depths[k] = clip.z / clip.w;
        }
        const glm::dvec3 weights = glm::inverse(corners) * glm::dvec3(screen, 1);
        if (glm::all(glm::greaterThanEqual(weights, glm::dvec3(0))))
            return static_cast<float>(glm::dot(weights, depths));
    }
    return std::nullopt;
}

struct Pixel {
    float depth = 1;
    int stencil = 0;
    std::vector<const DrawPass*> painted;  ///< The passes of skies and shut faces that reached it.
};

Pixel walk(const std::vector<DrawPass>& list, vec2 screen) {
    Pixel pixel;
    const vec2 at = (screen + 1.0F) / 2.0F * vec2(picture);
    for (const DrawPass& pass : list) {
        const vec2 from_corner = at - vec2(pass.pixels);
        if (glm::any(glm::lessThan(from_corner, vec2(0))) ||
            glm::any(glm::greaterThan(from_corner, vec2(pass.pixels.z, pass.pixels.w))))
            continue;
        const auto depth = depth_at(pass.triangles, screen);
        if (!depth || pixel.stencil != pass.stencil || (pass.tests_depth && *depth > pixel.depth)) continue;
        pixel.stencil += pass.stencil_change;
        if (pass.writes_depth) pixel.depth = *depth;
        if (pass.writes_color && !pass.blends) pixel.painted.push_back(&pass);
    }
    return pixel;
}

TEST(DrawList, PaintsEachPixelOnceFromTheViewThatItsRayEndsIn) {
    constexpr int deepest = 3;
    const auto gates = facing_gates();
    Random random(1);
    std::array<int, deepest + 2> rays_by_gates{};
    for (int shot = 0; shot < 40; ++shot) {
        vec3 eye = random.between({-1, -1, -2.9F}, {1, 1, 2.5F});
        if (shot % 4 == 0) eye.z = -2.99F;  // Nearer to the opening than the near plane is.
        const vec3 aside = random.point(0.3F);
        const Camera camera{{eye, looking_along(aside - vec3(0, 0, 1))}};
        const auto list = draw_list(camera, gates, picture, {}, deepest);
        for (int ray = 0; ray < 50; ++ray) {
            const vec2 screen(random.point(0.5F));
            const int crossed =
                std::min(pass_through(gates, eye, ray_through(camera, screen).at(150)).gates, deepest + 1);
            const Pixel pixel = walk(list, screen);
            EXPECT_EQ(pixel.stencil, 0);
            ASSERT_EQ(pixel.painted.size(), 1U);
            EXPECT_EQ(pixel.painted[0]->view.depth, std::min(crossed, deepest));
            EXPECT_EQ(pixel.painted[0]->content, crossed > deepest ? PassContent::shut : PassContent::sky);
            ++rays_by_gates.at(crossed);
        }
    }
    EXPECT_GT(*std::ranges::min_element(rays_by_gates), 20);
    EXPECT_TRUE(draw_list({}, gates, {0, 0}).empty());
}

TEST(DrawList, EachPointOfABoxInAPortalIsDrawnOnceWhereItReallyIs) {
    const auto gates = facing_gates();
    const auto list = draw_list({{{0, 0, 0}}}, gates, picture, {}, 0);
    const Pose pose{{0.2F, 0.1F, -2.9F}, yaw_pitch_roll(0.5F, 0.3F)};
    const DrawnThing plank{glm::scale(to_matrix(pose), {0.2F, 0.1F, 1}), {vec3(-1), vec3(1)}, 1, true};
    Random random(2);
    for (int i = 0; i < 200; ++i) {
        const vec4 local(random.point(1), 1);
        const vec3 point(plank.world_from_model * local);
        std::vector<vec3> drawn;
        for (const DrawPass& pass : list) {
            for (const ThingDraw& draw : draws_in(pass, plank)) {
                const vec4 at = draw.world_from_model * local;
                const auto keeps = [&](const vec4& plane) { return glm::dot(plane, at) >= 0; };
                if (std::all_of(draw.cut_item.begin(), draw.cut_item.begin() + 4, keeps))
                    drawn.emplace_back(at);
            }
        }
        ASSERT_EQ(drawn.size(), 1U);
        EXPECT_TRUE(close_to(drawn[0], pass_through(gates, pose.position, point).map.point(point), 1e-4F));
    }
}

TEST(DrawList, WhatIsFadedGetsItsDepthAndThenItsColourAndIsNoSolid) {
    CameraState state;
    state.occlusion.strategy = OcclusionStrategy::fade;
    const Occluder wall{7, true};
    step_occlusion(state.occlusion, state.sight.occlusion, {&wall, 1}, 1, 10);
    std::vector<std::pair<bool, bool>> writes;
    for (const DrawPass& pass : draw_list({}, {}, picture)) {
        for (const ThingDraw& draw : draws_in(pass, {mat4(1), {vec3(-1), vec3(1)}, wall.key}, state)) {
            writes.emplace_back(pass.writes_depth, pass.writes_color && pass.blends);
            EXPECT_EQ(draw.cut_item[4].z, state.occlusion.fade_alpha);
        }
    }
    EXPECT_EQ(writes, (std::vector<std::pair<bool, bool>>{{true, false}, {false, true}}));
}

}  // namespace
}  // namespace diorama::test
