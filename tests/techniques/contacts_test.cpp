#include "support/geometry.h"
#include "techniques/contacts/triangle_contacts.h"
#include "techniques/portal/cut.h"
#include "techniques/portal/free_place.h"

namespace diorama::test {
namespace {

std::vector<Contact> contacts_on_tiles(const Obb& box) {
    std::vector<Contact> contacts;
    for (int tile = 0; tile < 400; ++tile) {
        const vec3 corner = vec3(tile % 20 - 10, 0, tile / 20 - 10) * 0.1F;
        const vec3 across = corner + vec3(0.1F, 0, 0.1F);
        add_contacts(box, {corner, corner + vec3(0.1F, 0, 0), across}, {}, contacts);
        add_contacts(box, {corner, corner + vec3(0, 0, 0.1F), across}, {}, contacts);
    }
    reduce_contacts(contacts);
    return contacts;
}

TEST(Contacts, ABoxOnTilesOfEitherWindingFeelsOneFlatFloor) {
    Random random(1);
    for (int i = 0; i < 50; ++i) {
        const Pose pose{random.between({-0.3F, 0.099F, -0.3F}, {0.3F, 0.099F, 0.3F}),
                        yaw_pitch_roll(random.between(0, 7))};
        const std::vector<Contact> contacts = contacts_on_tiles({pose, {0.3F, 0.1F, 0.2F}});
        ASSERT_EQ(contacts.size(), 4U);
        for (const Contact& contact : contacts) {
            EXPECT_TRUE(close_to(contact.normal, world_up, 1e-5F));
            EXPECT_NEAR(contact.gap, -0.001F, 1e-5F);
        }
    }
}

TEST(Contacts, EveningOutKeepsForceAndTorque) {
    const std::array<Contact, 4> legs{
        {{{-1, 0, -2}, world_up}, {{1, 0, 2}, world_up}, {{1, 0, -2}, world_up}, {{-1, 0, 2}, world_up}}};
    std::array<float, 4> loads{6, 2, 0, 0};
    even_out(legs, loads);
    EXPECT_EQ(loads, (std::array<float, 4>{4, 0, 2, 2}));
}

TEST(Cut, TakesJustTheOpeningOutOfAWall) {
    Random random(2);
    for (int i = 0; i < 100; ++i) {
        const Pose wall = random.pose(5);
        const Opening opening{
            wall * Pose{{vec2(random.point(0.5F)), 0}, yaw_pitch_roll(0, 0, random.between(0, 7))},
            {0.6F, 1.05F}};
        std::vector<Triangle> left;
        cut_open(opening, wall * Triangle{{-2, -2, 0}, {2, -2, 0}, {2, 2, 0}}, left);
        cut_open(opening, wall * Triangle{{-2, -2, 0}, {2, 2, 0}, {-2, 2, 0}}, left);
        cut_open(opening, wall * Triangle{{-2, -2, -0.2F}, {2, 2, -0.2F}, {-2, 2, -0.2F}}, left);
        float area = 0;
        for (const Triangle& triangle : left) area += glm::length(triangle.area_normal()) / 2;
        EXPECT_NEAR(area, 16 - 1.2F * 2.1F, 0.005F);
    }
}

TEST(FreePlace, UncoveredAreJustTheTrianglesThatAMeshLacks) {
    constexpr int cells = 60;
    const auto area_of = [](const Polygon& polygon) {
        float area = 0;
        polygon.for_each_triangle([&](const Triangle& part) { area += glm::length(part.area_normal()) / 2; });
        return area;
    };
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
            const Rect& rect =
                blocks.emplace_back(Rect::around(random.point(1.5F), random.between(vec3(0), vec3(0.3F))));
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

}  // namespace
}  // namespace diorama::test
