#include "techniques/geometry/detail/triangulate.h"

#include <algorithm>
#include <set>

#include "support/geometry.h"

namespace diorama::test {
namespace {

using Outline = std::vector<glm::dvec2>;

/// Triangles that overlap or stick out have more area together than the shoelace formula gives.
testing::AssertionResult is_tiled(const Outline& outline, const glm::dmat3& turn = glm::dmat3(1)) {
    double expected = 0;
    std::vector<dvec3> corners(outline.size());
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 next = outline[(i + 1) % outline.size()];
        expected += (outline[i].x * next.y - next.x * outline[i].y) / 2;
        corners[i] = turn * dvec3(outline[i], 7);
    }
    std::vector<std::uint32_t> indices;
    triangulate(corners, indices);
    double area = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const glm::dvec2 u = outline.at(indices[i + 1]) - outline.at(indices[i]);
        const glm::dvec2 v = outline.at(indices[i + 2]) - outline.at(indices[i]);
        area += std::abs(u.x * v.y - u.y * v.x) / 2;
    }
    if (indices.size() == 3 * (outline.size() - 2) && std::abs(area / std::abs(expected) - 1) < 1e-7) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << indices.size() / 3 << " triangles cover " << area << ", not " << expected;
}

/// From any first corner, either way round, on the axes and off them.
void expect_tiled_every_way(Outline outline, Random& random) {
    for (std::size_t i = 0; i < 2 * outline.size(); ++i) {
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
        if (i == outline.size()) std::reverse(outline.begin(), outline.end());
        ASSERT_TRUE(is_tiled(outline)) << "start " << i;
        ASSERT_TRUE(is_tiled(outline, glm::mat3_cast(random.rotation()))) << "turned, start " << i;
    }
}

template <typename Radius>
Outline star_outline(int corners, Radius radius) {
    Outline outline(corners);
    for (int i = 0; i < corners; ++i) {
        const double angle = glm::two_pi<double>() * i / corners;
        outline[i] = glm::dvec2(std::cos(angle), std::sin(angle)) * static_cast<double>(radius(i));
    }
    return outline;
}

/// Each window is reached by a cut up from the floor.
Outline wall_with_windows(int windows) {
    Outline outline{{0, 0}};
    for (int i = 0; i < windows; ++i) {
        const double x = 1 + 2 * i;
        outline.insert(outline.end(), {{x, 0}, {x, 1}, {x, 2}, {x + 1, 2}, {x + 1, 1}, {x, 1}, {x, 0}});
    }
    outline.insert(outline.end(), {{1 + 2 * windows, 0}, {1 + 2 * windows, 3}, {0, 3}});
    return outline;
}

/// Grown cell by cell on a grid, so that it meets itself at corners, along cuts and around holes.
Outline grown_outline(Random& random, int cells, double jitter) {
    using Cell = std::pair<int, int>;
    std::vector<glm::ivec2> ring{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    std::set<Cell> filled{{0, 0}};
    while (std::ssize(filled) < cells) {
        const auto i = static_cast<std::ptrdiff_t>(random.between(0, ring.size() - 0.01F));
        const glm::ivec2 from = ring[i];
        const glm::ivec2 to = ring[(i + 1) % ring.size()];
        const glm::ivec2 out(to.y - from.y, from.x - to.x);
        const glm::ivec2 cell = glm::min(from, to + out);
        if (filled.emplace(cell.x, cell.y).second) ring.insert(ring.begin() + i + 1, {from + out, to + out});
    }
    Outline outline(ring.size());
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 at = ring[i];
        outline[i] = at + jitter * glm::sin(glm::dvec2(17 * at.x + 31 * at.y, 23 * at.x - 7 * at.y));
    }
    return outline;
}

}  // namespace

TEST(Triangulate, TilesOutlinesThatMeetThemselves) {
    Random random(4);
    for (int round = 0; round < 3000; ++round) {
        const Outline outline = grown_outline(random, 2 + round % 60, round % 7 < 3 ? 0 : 0.2);
        ASSERT_TRUE(is_tiled(outline)) << round;
        ASSERT_TRUE(is_tiled(outline, glm::mat3_cast(random.rotation()))) << "turned, " << round;
    }
}

TEST(Triangulate, TilesTheFacesOfBuildings) {
    const std::pair<const char*, Outline> faces[] = {
        {"dart", {{0, 0}, {4, 0}, {1, 1}, {0, 3}}},
        {"door", {{0, 0}, {1, 0}, {1, 2}, {2, 2}, {2, 0}, {4, 0}, {4, 3}, {0, 3}}},
        {"corners in a row", {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}}},
        {"repeated corners", {{0, 0}, {0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}}},
        {"spike", {{0, 0}, {2, 0}, {2, 1}, {5, 1}, {2, 1}, {2, 2}, {0, 2}}},
        {"keyhole", {{0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}, {0, 0}, {3, 0}, {3, 3}, {0, 3}}},
        {"hole that touches", {{0, 0}, {2, 0}, {1, 1}, {2, 2}, {3, 1}, {2, 0}, {4, 0}, {4, 3}, {0, 3}}},
        {"chained holes",
         {{0, 0},
          {1, 1},
          {1, 2},
          {2, 2},
          {3, 2},
          {4, 2},
          {4, 1},
          {3, 1},
          {3, 2},
          {2, 2},
          {2, 1},
          {1, 1},
          {0, 0},
          {5, 0},
          {5, 3},
          {0, 3}}},
        {"windows", wall_with_windows(4)}};
    Random random(1);
    for (const auto& [name, outline] : faces) {
        SCOPED_TRACE(name);
        expect_tiled_every_way(outline, random);
    }
}

TEST(Triangulate, TilesRandomStars) {
    Random random(2);
    for (int corners = 4; corners < 60; ++corners) {
        expect_tiled_every_way(star_outline(corners, [&](int) { return random.between(0.05F, 1); }), random);
    }
}

TEST(Triangulate, TilesFacesOfAHundredThousandCorners) {
    EXPECT_TRUE(is_tiled(star_outline(100'000, [](int) { return 2; })));
    EXPECT_TRUE(is_tiled(star_outline(100'000, [](int i) { return 2 + i % 2; })));
    EXPECT_TRUE(is_tiled(wall_with_windows(15'000)));
}

TEST(Triangulate, AnOutlineThatIsNoPolygonStillGetsItsTriangles) {
    Random random(3);
    for (const vec3 spread : {vec3(1), vec3(1, 0, 0), vec3(0)}) {
        std::vector<dvec3> corners(2000);
        for (dvec3& corner : corners) corner = random.point(1) * spread;
        std::vector<std::uint32_t> indices;
        triangulate(corners, indices);
        ASSERT_EQ(indices.size(), 3 * (corners.size() - 2));
        EXPECT_EQ(*std::max_element(indices.begin(), indices.end()), corners.size() - 1);
    }
}

}  // namespace diorama::test
