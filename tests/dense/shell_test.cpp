// Back-face culling, which must change no picture.
#include "render/pictures.h"
#include "render/shells.h"

namespace diorama::test {
namespace {

std::vector<Triangle> cube_at(vec3 middle, bool inside_out) {
    const Model cube = cube_of({});
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i < cube.mesh().triangle_count(); ++i) {
        const Triangle t = cube.mesh().triangle(i);
        triangles.push_back(
            {t.a + middle, (inside_out ? t.c : t.b) + middle, (inside_out ? t.b : t.c) + middle});
    }
    return triangles;
}

TEST(Shells, OnlyWhatIsClosedAndFacesOutwardIsOne) {
    std::vector<Triangle> triangles = cube_at(vec3(0), false);
    // One that shares an edge with it and is inside out, and one with a hole.
    for (const auto& more : {cube_at({1, 1, 0}, true), cube_at({5, 0, 0}, false)})
        triangles.insert(triangles.end(), more.begin(), more.end());
    triangles.pop_back();
    const std::vector<Aabb> shells = find_shells(triangles);
    for (std::size_t i = 0; i < shells.size(); ++i) EXPECT_EQ(shells[i].empty(), i >= 12) << i;
    EXPECT_EQ(shells[0].size(), vec3(1));
}

TEST(Shells, CullingChangesNoPictureFromInsideOrMirrored) {
    Random random(1);
    for (int i = 0; i < 40; ++i) {
        const vec3 eye = random.point(0.9F);
        const vec3 target = random.point(0.3F);
        Frame frame = frame_from(camera_at(eye, target, {.near_distance = i % 3 == 0 ? 0.3F : 0.02F}));
        frame.settings.shadows = false;
        DrawItem& box = add_box(frame, vec3(0), {i % 2 == 0 ? 1 : -1, 1, 1}, red);
        box.fixed = false;
        const Image culled = picture_of(frame);
        // What a portal slices is drawn with its backs, even if the slice misses it.
        box.slices[0] = Plane{world_up, 100};
        EXPECT_LE(count_differences(culled, picture_of(frame), 0.01F), 2) << i;
    }
}

}  // namespace
}  // namespace diorama::test
