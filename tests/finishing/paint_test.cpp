#include <gmock/gmock.h>

#include "formats/image_file.h"
#include "formats/model_file.h"
#include "render/staged.h"

namespace diorama::test {
namespace {

using ::testing::HasSubstr;

class Painting : public ::testing::Test, public Staged {
protected:
    /// One part with one material: two rooms in a row, whose north walls lie in one plane.
    Painting() {
        RoomMesh rooms;
        rooms.add_box({{-4, 0, -2}, {-0.05F, 2.5F, 2}});
        rooms.add_box({{0.05F, 0, -2}, {4, 2.5F, 2}});
        load_mesh(rooms);
        look({-2, 1.3F, 1.9F}, {-2, 1.2F, -2});
    }

    std::string path(std::string_view name) const { return as_word(path_text(folder.path() / name)); }
    /// Red and green above, blue and yellow below.
    std::string write_quarters(std::string_view name) const {
        Image image{32, 32};
        for (int i = 0; i < 32 * 32; ++i) {
            const vec3 color = std::array{red, green, blue, yellow}[(i / 512) * 2 + (i % 32) / 16];
            for (const float channel : {color.r, color.g, color.b, 1.0F})
                image.rgba.push_back(static_cast<std::uint8_t>(channel * 255));
        }
        EXPECT_TRUE(write_png(folder.path() / name, image));
        return path(name);
    }
    void expect_quarters_on_the_wall() {
        look({-2, 1.3F, 1.9F}, {-2, 1.2F, -2});
        EXPECT_TRUE(has_hue(seen_at({-3, 2, -2}), red));
        EXPECT_TRUE(has_hue(seen_at({-1, 2, -2}), green));
        EXPECT_TRUE(has_hue(seen_at({-3, 0.5F, -2}), blue));
    }

    ScratchFolder folder;
};

TEST_F(Painting, ARayPaintsOneWallOfARoomThatIsOneMesh) {
    const Image before = picture();
    run("paint from=-2,1,0 dir=0,0,-1 color=1,0,0");
    EXPECT_TRUE(has_hue(seen_at({-3.5F, 2, -2}), red));
    EXPECT_FALSE(has_hue(seen_at({-4, 1.2F, -1}), red));
    EXPECT_FALSE(has_hue(seen_at({-2, 0, -1}), red));
    run("paint from=-3,2,0 dir=0,0,-1 color=0,0,1\nrestart");
    look({2, 1.3F, 1.9F}, {2, 1.2F, -2});
    EXPECT_EQ(count_hue(picture(), blue), 0);
    look({-2, 1.3F, 1.9F}, {-2, 1.2F, -2});
    EXPECT_TRUE(has_hue(seen_at({-3.5F, 2, -2}), blue));
    run("undo");
    EXPECT_TRUE(has_hue(seen_at({-3.5F, 2, -2}), red));
    run("paint from=-1,1,0 dir=0,0,-1 strip=on");
    EXPECT_EQ(count_differences(picture(), before, 0.02F), 0);
}

TEST_F(Painting, OtherUsersOfAMaterialKeepTheirs) {
    run("mode placement on\npick armchair\nplace a from=-2.8,2,-1 dir=0,-1,0\nplace b from=-1.2,2,-1 "
        "dir=0,-1,0");
    run("mode placement off");
    const Json hit = run("paint from=-2.8,2,-1 dir=0,-1,0 color=1,0,1");
    EXPECT_EQ(hit["name"], "a");
    ASSERT_GT(hit["materials"].size(), 1U);
    const int one_material = count_hue(picture(), magenta);
    EXPECT_GT(one_material, 50);
    EXPECT_FALSE(has_hue(seen_at({-1.2F, 0.5F, -1}), magenta));
    run("paint b color=1,0,1 material={}", as_word(hit["material"].get<std::string>()));
    EXPECT_NEAR(count_hue(picture(), magenta), 2 * one_material, one_material / 4.0);
    EXPECT_THAT(error_of("paint a color=1,0,0 material=lava"), HasSubstr(hit["material"].get<std::string>()));
    EXPECT_THAT(error_of("paint a"), HasSubstr("color="));

    run("undo\nexport {}", path("out.glb"));
    const auto exported = read_model(folder.path() / "out.glb");
    ASSERT_TRUE(exported);
    for (const Part& part : exported->model.parts) {
        const auto painted = std::ranges::count_if(part.surfaces, [&](const Surface& surface) {
            return glm::distance(exported->model.materials[surface.material].color, magenta) < 0.01F;
        });
        EXPECT_EQ(painted > 0, part.name == "a") << part.name;
        EXPECT_LT(painted, std::ssize(part.surfaces));
    }
}

TEST_F(Painting, AnImageIsUprightAndTravelsWithTheLevel) {
    run("paint from=-2,1,0 dir=0,0,-1 image={} tile=0", write_quarters("paper.png"));
    expect_quarters_on_the_wall();
    EXPECT_THAT(error_of("screenshot " + path("paper.png")), HasSubstr("made from this file"));
    run("record {0}\nstep 2\nrecord off\nreplay {0}", path("run.jsonl"));
    expect_quarters_on_the_wall();
    run("save {} as=level\npack {}", path("level.json"), path("level.zip"));
    run("load {}", path("level.json"));
    expect_quarters_on_the_wall();

    std::filesystem::rename(folder.path() / "paper.png", folder.path() / "moved.png");
    run("load {}", path("level.zip"));
    expect_quarters_on_the_wall();
    EXPECT_THAT(run("load {}", path("level.json"))["warnings"].dump(), HasSubstr("paper.png"));
    EXPECT_EQ(run("level")["missing"].size(), 1U);
    run("relink paper.png {}", path("moved.png"));
    expect_quarters_on_the_wall();
    EXPECT_TRUE(run("level")["missing"].empty());
    EXPECT_THAT(error_of("paint room image=" + path("paper.png")), HasSubstr("paper.png"));
}

TEST_F(Painting, ATileHasItsSizeInMetresHoweverTheObjectIsStretched) {
    run("box panel at=-2,1,-1 size=1,2,0.1\npaint panel image={} tile=1", write_quarters("tile.png"));
    for (const float width : {2.0F, 3.0F}) {
        run("stretch panel size={},2,0.1", width);
        for (const float x : {-2.75F, -1.75F}) EXPECT_TRUE(has_hue(seen_at({x, 1.75F, -0.95F}), red)) << x;
        EXPECT_TRUE(has_hue(seen_at({-2.25F, 1.75F, -0.95F}), green));
    }
}

TEST_F(Painting, AFloorPlanIsScaledByAKnownLengthAndShowsOnlyInThePlan) {
    run("clear\nbox floor at=0,-0.1,0 size=40,0.2,40\nmode placement on\nunderlay {}",
        write_quarters("plan.png"));
    // Its west edge and its middle are 6 m apart, and should be 4.
    EXPECT_NEAR(run("underlay from=-6,0 to=0,0 length=4")["size"][0].get<float>(), 8, 1e-4F);
    const Camera above{{{0, 10, 0}, yaw_pitch_roll(0, glm::radians(-90.0F))}, {.ortho_half_height = 6}};
    const Frame plan = simulation.frame({.overlays = true, .observer = above});
    const Image image = picture_of(plan);
    EXPECT_TRUE(has_hue(color_at(image, plan, {-2.5F, 0, -2}), red));
    EXPECT_TRUE(has_hue(color_at(image, plan, {-1.5F, 0, -2}), green));
    EXPECT_TRUE(has_hue(color_at(image, plan, {-5.5F, 0, 2}), blue));
    look({0, 3, 6}, vec3(0));
    EXPECT_EQ(count_hue(picture(), red), 0);
    EXPECT_EQ(world().ray({{0, 1, 0}, -world_up}, 2).hit->object, world().find("floor")->id);
}

}  // namespace
}  // namespace diorama::test
