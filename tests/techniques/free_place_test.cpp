#include "techniques/portal/free_place.h"

#include <algorithm>

#include "support/geometry.h"

namespace diorama::test {
namespace {

float area_of(const Polygon& polygon) {
    float area = 0;
    polygon.for_each_triangle([&](const Triangle& part) { area += glm::length(part.area_normal()) / 2; });
    return area;
}

TEST(FreePlace, UncoveredAreJustTheTrianglesThatAMeshLacks) {
    constexpr int cells = 60;
    Random random(4);
    std::vector<vec3> grid;
    grid.reserve((cells + 1) * (cells + 1));
    for (int i = 0; i < (cells + 1) * (cells + 1); ++i)
        grid.push_back((vec3(i % (cells + 1), i / (cells + 1), 0) + random.point(0.2F)) *
                       vec3(0.1F, 0.1F, 0));
    // With two skins, every edge has a twin and the rim is empty.
    for (const int skins : {1, 2}) {
        PolygonList cover;
        float lacking = 0;
        for (int cell = 0; cell < cells * cells; ++cell) {
            const glm::ivec2 at(cell % cells, cell / cells);
            const int first = at.y * (cells + 1) + at.x;
            const bool in_doorway = at.x > 20 && at.x < 40 && at.y > 10 && at.y < 40;
            const bool inner = std::min(at.x, at.y) > 1 && std::max(at.x, at.y) < cells - 2;
            for (const int corner : {first + 1, first + cells + 1}) {
                const Polygon triangle{grid[first], grid[corner], grid[first + cells + 2]};
                if (in_doorway || (inner && random.between(0, 1) < 0.003F)) {
                    lacking += area_of(triangle);
                    continue;
                }
                for (int skin = 0; skin < skins; ++skin) cover.add(triangle);
            }
        }
        float open = 0;
        for (const Polygon& hole : uncovered({vec2(0.1F), vec2(5.9F)}, cover, 1e-4F)) open += area_of(hole);
        EXPECT_NEAR(open, lacking, 1e-3F) << skins;
    }
}

TEST(FreePlace, IsAsNearAsAnyOnAFineGrid) {
    Random random(3);
    const vec2 half(0.3F, 0.5F);
    for (int i = 0; i < 100; ++i) {
        std::vector<Rect> blocks;
        std::vector<Polygon> obstacles;
        for (int block = 0; block < 6; ++block) {
            const vec3 middle = random.point(1.5F);
            const Rect& rect = blocks.emplace_back(Rect::around(middle, random.between(vec3(0), vec3(0.3F))));
            obstacles.push_back(
                {{rect.min, 0}, {rect.max.x, rect.min.y, 0}, {rect.max, 0}, {rect.min.x, rect.max.y, 0}});
        }
        const auto is_free = [&](vec2 center) {
            return std::ranges::all_of(blocks, [&](const Rect& rect) {
                const vec2 gap = glm::max(rect.min - center, center - rect.max) - half;
                return std::max(gap.x, gap.y) > -1e-4F;
            });
        };
        float nearest = 9;
        for (int cell = 0; cell < 101 * 101; ++cell) {
            const vec2 center = vec2(cell % 101 - 50, cell / 101 - 50) / 50.0F;
            if (is_free(center)) nearest = std::min(nearest, glm::length(center));
        }
        const auto place = nearest_free_place(obstacles, half, Rect::around(vec2(0), vec2(1)), vec2(0));
        EXPECT_TRUE(!place || is_free(*place));
        EXPECT_LE(place ? glm::length(*place) : 9, nearest + 1e-3F);
    }
}

TEST(FreePlace, TheHubOfAFanEndsTheSearchWhereNoCrackIsAllowed) {
    constexpr int spokes = 40;
    const vec3 hub(0.3F, 0.3F, 0);
    const auto tip = [&](int spoke) {
        return hub +
               yaw_pitch_roll(0, 0, glm::two_pi<float>() * static_cast<float>(spoke % spokes) / spokes) *
                   vec3(3, 0, 0);
    };
    PolygonList two_skins;
    for (int i = 0; i < 2 * spokes; ++i) two_skins.add({hub, tip(i), tip(i + 1)});
    float open = 0;
    for (const Polygon& hole : uncovered(Rect::around(vec2(0), vec2(1)), two_skins, 0)) open += area_of(hole);
    EXPECT_LT(open, 1e-3F);
}

}  // namespace
}  // namespace diorama::test
