// Fitting boxes to meshes, with no world.
#include "techniques/placement/box_fit.h"

#include "placement/furnishing.h"

namespace diorama::test {
namespace {

TEST(BoxFit, ATableWithRailsKeepsTheRoomForKneesAndACupboardStaysWhole) {
    RoomMesh table;
    table.add_table({{0, 0, 0}, {1.6F, 0.8F, 1}});
    for (const float x : {0.0F, 1.54F}) table.add_box({{x, 0.1F, 0}, {x + 0.06F, 0.2F, 1}});
    table.add_box({{0, 0.1F, 0.47F}, {1.6F, 0.2F, 0.53F}});
    const std::vector<Obb> boxes = fit_boxes(table.view(), 16);
    for (const Aabb& knees :
         {Aabb{{0.2F, 0, 0}, {1.4F, 0.65F, 0.4F}}, Aabb{{0.2F, 0, 0.6F}, {1.4F, 0.65F, 1}}}) {
        for (const Obb& box : boxes) EXPECT_FALSE(box.bounds().overlaps(knees));
    }
    RoomMesh cupboard;
    cupboard.add_box({{0, 0, 0}, {1, 2, 0.6F}});
    EXPECT_EQ(fit_boxes(cupboard.view(), 16).size(), 1U);
}

TEST(BoxFit, SplitBoxesHoldEveryTriangleOfRandomShapesAndKeepTheirBounds) {
    Random random(7);
    for (std::size_t most = 1; most <= 16; most += 3) {
        RoomMesh mesh;
        for (int i = 0; i < 4; ++i) {
            const vec3 center = random.point(1);
            mesh.add_box(Aabb::around(center, random.between(vec3(0), vec3(0.5F))));
            mesh.add(Triangle{random.point(1), random.point(1), random.point(1)});
        }
        const std::vector<Obb> boxes = fit_boxes(mesh.view(), most);
        EXPECT_LE(boxes.size(), most);
        Aabb all;
        for (const Obb& box : boxes) all.add(box.bounds());
        EXPECT_TRUE(close_to(all.size(), mesh.bounds().size(), 1e-5F));
        for (std::size_t i = 0; i < 20 * mesh.view().triangle_count(); ++i) {
            const Triangle triangle = mesh.view().triangle(i / 20);
            const vec3 on_edge = glm::mix(triangle.a, triangle.b, random.between(0, 1));
            ASSERT_TRUE(some_box_holds(boxes, glm::mix(on_edge, triangle.c, random.between(0, 1))));
        }
    }
}

TEST(BoxFit, PastTheLimitSmallMeshesShareBoxesThatStillHoldThem) {
    Random random(6);
    std::vector<RoomMesh> meshes(40);
    std::vector<MeshView> views;
    for (RoomMesh& mesh : meshes) {
        const vec3 center = random.point(1);
        mesh.add_box(Aabb::around(center, random.between(vec3(0), vec3(0.2F))));
        views.push_back(mesh.view());
    }
    const std::vector<Obb> boxes = box_each_mesh(views, random.rotation(), 8);
    EXPECT_EQ(boxes.size(), 8U);
    for (const RoomMesh& mesh : meshes) {
        for (const vec3 corner : mesh.positions) EXPECT_TRUE(some_box_holds(boxes, corner));
    }
}

}  // namespace
}  // namespace diorama::test
