// `diorama audit`, with the character counted in real pixels.
#include "sim/audit/audit.h"

#include <gmock/gmock.h>

#include "formats/image_file.h"
#include "program/process.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

const Aabb audited_room{{-2.5F, 0, -2}, {2.5F, 2.5F, 2}};

/// How far a point is beyond the nearest wall, floor or ceiling. Negative in the room.
float beyond_audited_room(vec3 point) {
    const vec3 beyond = glm::max(audited_room.min - point, point - audited_room.max);
    return std::max({beyond.x, beyond.y, beyond.z});
}

/// One frame of the walk. All else follows from the manual's figures: the camera is 3.5 m behind the feet and
/// 2 m above them, and looks at the point 1.5 m above them.
struct WalkedFrame {
    static inline const float full_boom = std::hypot(3.5F, 2 - 1.5F);
    static constexpr float near_distance = 0.05F;

    vec3 feet{0};
    float camera_yaw = 0;

    vec3 pivot() const { return feet + 1.5F * world_up; }
    quat view() const { return yaw_pitch_roll(camera_yaw, -std::atan2(2 - 1.5F, 3.5F)); }
    vec3 eye() const { return pivot() + view() * vec3(0, 0, full_boom); }

    /// Of the eye and the corners of the near plane, which spans 60 degrees upward at 16:9.
    float lens_beyond_room() const {
        const vec2 half = near_distance * std::tan(glm::radians(30.0F)) * vec2(16.0F / 9, 1);
        float beyond = beyond_audited_room(eye());
        for (const vec2 side : {vec2(-1, -1), vec2(-1, 1), vec2(1, -1), vec2(1, 1)}) {
            const vec3 corner = eye() + view() * vec3(side * half, -near_distance);
            beyond = std::max(beyond, beyond_audited_room(corner));
        }
        return beyond;
    }

    /// How far along the boom the sphere of `follow.pull_radius` stays in the room.
    float free_boom() const {
        const Aabb space = audited_room.grown(-0.15F);
        const vec3 along = view() * vec3(0, 0, 1);
        float length = full_boom;
        for (int axis = 0; axis < 3; ++axis) {
            const float gap = (along[axis] > 0 ? space.max : space.min)[axis] - pivot()[axis];
            if (along[axis] != 0) length = std::min(length, gap / along[axis]);
        }
        return length;
    }
};

/// The boom shortens at once, and closes the gap to its free length at `damping` a second.
float median_pulled_boom(std::span<const WalkedFrame> walk, float damping) {
    float boom = walk.front().free_boom();
    std::vector<float> booms;
    for (const WalkedFrame& frame : walk.subspan(1)) {
        const float free = frame.free_boom();
        boom = std::min(free, free - (free - boom) * std::exp(-damping * tick_seconds));
        booms.push_back(boom);
    }
    std::ranges::sort(booms);
    return booms[booms.size() / 2];
}

/// Where the character walks does not depend on what the pictures show.
struct BlankPictures : NoPictures {
    Result<Coverage> coverage(const Frame&, std::span<const ObjectId>, glm::ivec2) override {
        return Coverage{};
    }
};

class AuditCommand : public testing::Test {
protected:
    ScratchFolder folder;
    std::string room = folder.write(
        "room.obj", box_room_obj(audited_room.size().x, audited_room.size().y, audited_room.size().z));

    /// The walk that `audit` takes: where it starts, and then each of its frames.
    std::vector<WalkedFrame> walk(std::string_view strategy) const {
        BlankPictures pictures;
        Session session(source_folder() / "assets", pictures, {1280, 720});
        const Simulation& simulation = session.simulation();
        EXPECT_TRUE(session.execute("load " + as_word(room)));
        EXPECT_TRUE(session.execute(fmt::format("set follow.occlusion {}", strategy)));
        Audit walker(session, {.seconds = 5});
        std::vector<WalkedFrame> frames;
        while (!walker.done()) {
            if (const Status status = walker.advance(); !status)
                throw std::runtime_error(status.error().message);
            frames.resize(walker.trail().size() + 1);
            frames.back() = {simulation.hero().character().feet,
                             yaw_of(simulation.stage().camera.now.pose.forward())};
        }
        return frames;
    }

    Outcome audit(const std::string& strategy, Words more = {}) const {
        more.insert(more.begin(),
                    {"audit", room, "--json", "--seconds", "5", "--set", "follow.occlusion=" + strategy});
        return run_diorama(more);
    }
};

TEST_F(AuditCommand, AutoStaysInTheRoomAndKeepsTheCharacterInSight) {
    const Outcome outcome = audit("auto", {"--fail-below", "0.95"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const Json report = outcome.answers().at(0);
    EXPECT_NEAR(report["walkable_area"].get<double>(), 20, 0.4);
    EXPECT_EQ(report["frames"], 300);
    EXPECT_EQ(report["hero_visible"], 1);
    EXPECT_EQ(report["jolts"], 0);
    EXPECT_EQ(report["trouble"], Json::array());
    EXPECT_THAT(outcome.errors, testing::HasSubstr("100%"));
    EXPECT_THAT(audit("cutout", {"--fail-below", "0.95"}).errors, testing::HasSubstr("own_room is"));
}

TEST_F(AuditCommand, AutoNeverLosesTheCharacterInTheApartment) {
    const Json report = run_diorama({"audit", "--json"}).answers().at(0);
    EXPECT_GT(report["walkable_area"], 200);
    EXPECT_EQ(report["visited"], 1);
    EXPECT_GE(report["hero_visible"], 0.99);
    EXPECT_GE(report["own_room"], 0.95);
    EXPECT_GE(report["well_framed"], 0.97);
    EXPECT_EQ(report["jolts"], 0);
    EXPECT_LT(report["longest_hidden"], 0.15);
    EXPECT_EQ(report["stuck"], 0);

    const Json& storeys = report["storeys"];
    ASSERT_EQ(storeys.size(), 2U);
    EXPECT_NEAR(storeys[1]["floor_y"].get<double>(), 3.06, 0.01);
    EXPECT_GT(storeys[1]["walkable_area"], 25);
    EXPECT_NEAR(storeys[0]["walkable_area"].get<double>() + storeys[1]["walkable_area"].get<double>(),
                report["walkable_area"].get<double>(), 0.01);
}

TEST_F(AuditCommand, TheShareThatCountsAsVisibleIsAParameter) {
    const Json lenient = audit("fade", {"--set", "follow.visible_share=0.2"}).answers().at(0);
    EXPECT_GT(lenient["hero_visible"], audit("fade").answers().at(0)["hero_visible"]);
}

TEST_F(AuditCommand, PullKeepsTheLensClear) {
    const auto median_boom = [&](const Words& settings) {
        const Json report = audit("pull", settings).answers().at(0);
        EXPECT_EQ(report["lens_in_geometry"], 0);
        return report["median_boom"].get<float>();
    };
    // With no pause the boom grows at `follow.pull_damping`. With one as long as the walk it never grows.
    const std::vector<WalkedFrame> frames = walk("pull");
    const float longest = median_pulled_boom(frames, 4);
    const float shortest = median_pulled_boom(frames, 0);
    ASSERT_LT(longest, WalkedFrame::full_boom - 0.001F) << "the room is too large to show pulling";
    EXPECT_NEAR(median_boom({"--set", "follow.pull_hold=0"}), longest, 0.001F);
    EXPECT_NEAR(median_boom({"--set", "follow.pull_hold=5"}), shortest, 0.001F);
    // The default pause lies between the two.
    EXPECT_THAT(median_boom({}),
                testing::AllOf(testing::Ge(shortest - 0.001F), testing::Le(longest + 0.001F)));
}

TEST_F(AuditCommand, NoneLosesTheCharacterJustWhileTheCameraIsOutOfTheRoom) {
    const std::vector<WalkedFrame> with_start = walk("none");
    const auto frames = std::span(with_start).subspan(1);
    const Json report = audit("none").answers().at(0);
    ASSERT_EQ(report["frames"], frames.size());

    const auto lens_out = [](const WalkedFrame& frame) { return frame.lens_beyond_room() > 0; };
    EXPECT_EQ(report["lens_in_geometry"], std::ranges::count_if(frames, lens_out));

    // The room is convex, so from inside all of the character shows, and from outside none of it. Only a wall
    // that is nearer than the near plane's corners, under twice its distance, may be clipped away.
    int inside = 0;
    int at_wall = 0;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const float beyond =
            beyond_audited_room(frames[i - i % 3].eye());  // A picture stands for three frames.
        inside += beyond <= 0;
        at_wall += beyond > 0 && beyond < 2 * WalkedFrame::near_distance;
    }
    ASSERT_GT(inside, 0) << "the room is too small to show both";
    ASSERT_LT(inside + at_wall, std::ssize(frames)) << "the room is too large to show both";
    EXPECT_THAT(std::lround(report["hero_visible"].get<double>() * report["frames"].get<double>()),
                testing::AllOf(testing::Ge(inside), testing::Le(inside + at_wall)));
}

TEST_F(AuditCommand, NoneFailsAndItsTroubleIsMappedAndCanBeVisited) {
    const std::string map = folder.path() / "map.png";
    const Outcome outcome = audit("none", {"--fail-below", "0.99", "--map", map});
    EXPECT_EQ(outcome.status, 1);
    const Json report = outcome.answers().at(0);
    const Json& worst = report["trouble"].at(0);
    EXPECT_GE(worst["frames"], report["trouble"].back()["frames"]);

    const std::string script =
        fmt::format("move hero at={},{},{} rot={},0,0\ncoverage hero\n", worst["pos"][0].dump(),
                    worst["pos"][1].dump(), worst["pos"][2].dump(), worst["yaw"].dump());
    const Outcome visit = run_diorama({room, "--headless", "--mode", "follow", "--set",
                                       "follow.occlusion=none", "--size", "160x90", "--script", "-"},
                                      script);
    EXPECT_LT(visit.answers().at(1)["unoccluded"], 0.8);

    const auto image = read_image(map);
    ASSERT_TRUE(image);
    int red = 0;
    for (std::size_t i = 0; i < image->rgba.size(); i += 4)
        red += image->rgba[i] > 200 && image->rgba[i + 1] < 80 ? 1 : 0;
    EXPECT_GT(red, 200);
}

TEST_F(AuditCommand, TheSeedChoosesTheRoute) {
    const std::string first = audit("none", {"--seed", "4"}).output;
    EXPECT_EQ(audit("none", {"--seed", "4"}).output, first);
    EXPECT_NE(audit("none", {"--seed", "5"}).output, first);
}

TEST_F(AuditCommand, BadUsageEndsWithTwoAndABadFileWithOne) {
    for (const Words& words : {Words{"audit", "--seconds", "-1"},
                               {"audit", "--seconds", "nan"},
                               {"audit", "--seed", "1.5"},
                               {"audit", "--set", "follow.distanse=2"},
                               {"audit", "--mode", "follow"}}) {
        EXPECT_EQ(run_diorama(words).status, 2) << words.back();
    }
    EXPECT_EQ(run_diorama({"audit", room + ".missing"}).status, 1);
}

}  // namespace
}  // namespace diorama::test
