// Levels of detail, against the full mesh.
#include <algorithm>
#include <map>

#include "render/lod/lod_choice.h"
#include "render/pictures.h"

namespace diorama::test {
namespace {

/// A closed cube of edge 4, rough by `roughness`, with seams in its normals and UVs along the edges.
Model rough_cube(int cells, float roughness) {
    Model model;
    Random random(1);
    std::map<std::array<int, 3>, vec3> places;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const auto first = static_cast<std::uint32_t>(model.positions.size());
        const std::uint32_t row = cells + 1;
        for (std::uint32_t i = 0; i < row * row; ++i) {
            std::array<int, 3> at{};
            at[axis] = side % 2 * cells;
            at[(axis + 1 + side % 2) % 3] = static_cast<int>(i / row);
            at[(axis + 2 - side % 2) % 3] = static_cast<int>(i % row);
            const vec3 bump = random.point(roughness);
            const vec3 place = vec3(at[0], at[1], at[2]) * (4.0F / static_cast<float>(cells)) - 2.0F + bump;
            model.positions.push_back(places.try_emplace(at, place).first->second);
            model.normals.emplace_back(0)[axis] = side % 2 == 0 ? -1 : 1;
            model.uvs.push_back(vec2(glm::uvec2(i / row, i % row)) / static_cast<float>(cells));
            model.bounds.add(model.positions.back());
            const std::uint32_t a = first + i;
            if (i / row + 1 < row && i % row + 1 < row)
                model.indices.insert(model.indices.end(), {a, a + 1, a + row + 1, a, a + row + 1, a + row});
        }
    }
    const auto count = static_cast<std::uint32_t>(model.indices.size());
    model.materials.emplace_back();
    model.parts = {{"scan", 0, count, {{0, count, 0}}, model.bounds}};
    return model;
}

struct Simplified {
    ModelPtr model;
    MeshLayout layout = lay_out_mesh(*model);
    MeshLods lods = build_lods(model, layout.indices, std::array{&std::as_const(layout).parts[0][0]}, false);

    std::vector<Chunk> picked(const Camera& camera, const LodTolerance& tolerance) const {
        const LodChoice choice(lods.surfaces.at(0), tolerance, {}, ViewSetup::of(camera, {640, 640}));
        std::vector<Chunk> chunks = lods.surfaces[0].chunks;
        std::erase_if(chunks, [&](const Chunk& chunk) { return !choice.picks(chunk); });
        return chunks;
    }
};

TEST(Lods, EveryViewPicksAClosedSurface) {
    const Simplified cube{std::make_shared<Model>(rough_cube(56, 0.004F))};
    Random random(2);
    int mixed_views = 0;
    for (int i = 0; i < 16; ++i) {
        const Pose pose = random.pose(3);
        const float pixels = random.between(0.5F, 4);
        // An edge that an odd number of triangles share is a crack.
        std::map<std::array<float, 6>, int> edges;
        float volume = 0;
        std::array<bool, 2> levels{};
        for (const Chunk& chunk : cube.picked({pose, {}}, {pixels, INFINITY})) {
            levels[chunk.made_by == 0] = true;
            const auto indices =
                std::span(cube.lods.indices)
                    .subspan(chunk.first_index - cube.layout.indices.size(), chunk.index_count);
            const MeshView mesh{cube.model->positions, indices};
            for (std::size_t number = 0; number < mesh.triangle_count(); ++number) {
                const Triangle t = mesh.triangle(number);
                volume += glm::dot(t.a, t.area_normal()) / 6;
                for (const auto& [a, b] : {std::pair(t.a, t.b), std::pair(t.b, t.c), std::pair(t.c, t.a)}) {
                    ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
                    ++edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
                }
            }
        }
        ASSERT_EQ(std::ranges::count_if(edges, [](const auto& edge) { return edge.second % 2 != 0; }), 0)
            << i;
        ASSERT_NEAR(volume, 64, 1) << "it is covered once";
        mixed_views += levels[0] && levels[1] ? 1 : 0;
    }
    EXPECT_GE(mixed_views, 5);
}

TEST(Lods, TheWallAroundAPortalStaysWhole) {
    const Simplified cube{std::make_shared<Model>(rough_cube(56, 0.004F))};
    const DrawOpening portal{{{{0, 0, 2.005F}}, vec2(0.5F)}};
    const auto simplified_at_portal = [&](std::span<const DrawOpening> openings) {
        return std::ranges::count_if(
            cube.picked(camera_at({0, 0, 30}, vec3(0)), {1, INFINITY, openings}), [&](const Chunk& chunk) {
                return chunk.made_by != 0 &&
                       chunk.bounds.overlaps(portal.opening.box().bounds().grown(0.02F));
            });
    };
    EXPECT_GT(simplified_at_portal({}), 0);
    EXPECT_EQ(simplified_at_portal({&portal, 1}), 0);
}

TEST(Lods, WorkStopsWhenTheModelGoes) {
    const Model model = rough_cube(24, 0);
    const MeshLayout layout = lay_out_mesh(model);
    EXPECT_TRUE(build_lods({}, layout.indices, std::array{&layout.parts[0][0]}, false).surfaces.empty());
}

/// Returns the fraction of the triangles that is drawn with levels of detail.
double expect_same_look(const Frame& frame) {
    constexpr int width = 2 * picture_width;
    constexpr int height = 2 * picture_height;
    const auto draw = [&](Drawing drawing) {
        const RenderStats stats = renderer().draw(frame, width, height, drawing);
        return std::pair(renderer().read_picture(), static_cast<double>(stats.triangles));
    };
    const auto full = draw(Drawing::exact);
    const auto simplified = draw(Drawing::settled);
    EXPECT_LT(count_differences(full.first, simplified.first, 0.04F), width * height / 100);
    EXPECT_LT(count_differences(full.first, simplified.first, 0.25F), width * height / 2000);
    EXPECT_EQ(draw(Drawing::exact).first.rgba, full.first.rgba) << "a screenshot does not depend on the past";
    return simplified.second / full.second;
}

TEST(Lods, ATexturedScanLooksTheSameInsideAndInTheSun) {
    Model model = rough_cube(80, 0.001F);
    Image checks{8, 8};
    for (int i = 0; i < 64; ++i)
        checks.rgba.insert(checks.rgba.end(),
                           {(i + i / 8) % 2 == 0 ? std::uint8_t{250} : std::uint8_t{60}, 120, 90, 255});
    model.materials[0].texture = std::make_shared<Texture>(Texture{.image = checks, .nearest = true});
    Frame frame = frame_from(camera_at({1, 0, 1.5F}, {-2, -1, -2}));
    const ObjectId scan = add_model(frame, model).object;
    const int pixels = coverage_of(frame, scan).pixels;
    EXPECT_LT(expect_same_look(frame), 0.15);
    EXPECT_EQ(coverage_of(frame, scan).pixels, pixels);
    frame.views[0].camera = camera_at({-5, 4, -6}, vec3(0));
    EXPECT_LT(expect_same_look(frame), 0.15);
}

TEST(Lods, WhatIsPaintedOnAFlatWallStays) {
    for (const bool by_uvs : {false, true}) {
        Model model = rough_cube(60, 0);
        Random random(3);
        Image ramp{2, 1, {0, 0, 0, 255, 255, 255, 255, 255}};
        if (by_uvs) model.materials[0].texture = std::make_shared<Texture>(Texture{.image = ramp});
        for (std::size_t i = 0; i < model.positions.size(); ++i) {
            const bool is_spot = random.between(0, 1) < 0.05F && model.positions[i].x < 0;
            if (!by_uvs) model.colors.emplace_back(is_spot ? 0 : 1);
            if (by_uvs && is_spot) model.uvs[i].x += 0.3F;
        }
        Frame frame = frame_from(camera_at({0, 0, 1}, {0, 0, -2}));
        add_model(frame, model);
        EXPECT_LT(expect_same_look(frame), 0.9) << "the plain half is simplified";
    }
}

TEST(Lods, ALiveFrameDoesNotWaitForThem) {
    Frame frame = frame_from(camera_at({0, 0, 12}, vec3(0)));
    add_model(frame, rough_cube(40, 0.001F));
    const auto triangles = [&](Drawing drawing) {
        return renderer().draw(frame, picture_width, picture_height, drawing).triangles;
    };
    EXPECT_EQ(triangles(Drawing::live), 12 * 40 * 40);
    const std::int64_t settled = triangles(Drawing::settled);
    EXPECT_LT(settled, 12 * 40 * 40 / 8);
    EXPECT_EQ(triangles(Drawing::live), settled);
}

}  // namespace
}  // namespace diorama::test
