// Routes, the audit, placement and visibility in two shut rooms that only a fixed pair joins.
#include <sstream>

#include <gmock/gmock.h>

#include "modes/visibility/visible_set.h"
#include "render/pictures.h"
#include "sim/audit/audit.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

constexpr vec3 annex_middle{150, 0, 20};

/// A room of 4 by 4 m with a portal on its north wall, and an annex that is `scale` times as large with one
/// on its east wall.
std::string two_rooms(float scale) {
    std::string script;
    for (const bool is_annex : {false, true}) {
        const char* name = is_annex ? "annex" : "hall";
        const float k = is_annex ? scale : 1;
        const vec3 middle = is_annex ? annex_middle : vec3(0);
        for (int side = 0; side < 6; ++side) {
            vec3 at(0, 1.5, 0);
            vec3 size(4.4, 3.4, 4.4);
            at[side / 2] += (side % 2 == 0 ? -0.5F : 0.5F) * (size[side / 2] - 0.2F);
            size[side / 2] = 0.2F;
            script += fmt::format("box {}_{} at={} size={}\n", name, side, as_word(middle + at * k),
                                  as_word(size * k));
        }
    }
    return script +
           fmt::format(
               "spawn at=0,0,1\nmode portals on\nadd_portal door at=0,1.1,-2 rot=180,0,0 size=1.2,2.2\n"
               "add_portal back at={} rot=90,0,0 size={},{}\nlink door back",
               as_word(annex_middle + vec3(2, 1.1, 0) * scale), 1.2F * scale, 2.2F * scale);
}

/// Where a point is that would lie behind the hall's north wall, if the pair were a doorway.
vec3 in_annex(vec3 point, float scale) {
    return annex_middle + vec3(point.z + 4, point.y, -point.x) * scale;
}

class DrawnCoverage : public NoPictures {
public:
    Result<Coverage> coverage(const Frame& frame, std::span<const ObjectId> objects, glm::ivec2) override {
        return coverage_of(frame, objects.front());
    }
};

/// For a test of the walk alone.
class FullCoverage : public NoPictures {
public:
    Result<Coverage> coverage(const Frame&, std::span<const ObjectId>, glm::ivec2) override {
        return Coverage{1, 0, 1};
    }
};

struct Audited {
    Audited(Pictures& pictures, const std::string& script, std::optional<float> seconds = std::nullopt)
        : session(source_folder() / "assets", pictures, {1280, 720}), audit(session, {seconds}) {
        std::istringstream lines(script);
        for (std::string line; std::getline(lines, line);) EXPECT_TRUE(session.execute(line)) << line;
        while (!audit.done()) {
            if (const Status status = audit.advance(); !status)
                throw std::runtime_error(status.error().message);
        }
        report = audit.report();
    }

    int crossings() { return session.simulation().stage().world.find("hero")->teleports; }
    /// The moves that were no walk: through a portal, or by being put somewhere.
    int leaps() const {
        const std::span<const vec3> trail = audit.trail();
        int count = 0;
        for (std::size_t i = 1; i < trail.size(); ++i)
            count += glm::distance(trail[i - 1], trail[i]) > 0.2F ? 1 : 0;
        return count;
    }
    bool came_near(vec3 point, float reach) const {
        return std::ranges::any_of(audit.trail(),
                                   [&](vec3 feet) { return glm::distance(feet, point) < reach; });
    }

    Session session;
    Audit audit;
    AuditReport report;
};

class ThroughAPair : public testing::TestWithParam<float>, public Sandbox {
protected:
    ThroughAPair() { run("{}\nmode placement on", two_rooms(scale_)); }

    float scale_ = GetParam();
};

TEST_P(ThroughAPair, TheAuditWalksBothRooms) {
    FullCoverage pictures;
    Audited walk(pictures, two_rooms(scale_));
    const float area = 16 * (1 + scale_ * scale_);
    EXPECT_NEAR(walk.report.walkable_area, area, 0.03F * area);
    EXPECT_EQ(walk.report.stuck, 0);
    EXPECT_GE(walk.crossings(), 1);
    EXPECT_EQ(walk.leaps(), walk.crossings());
    for (const vec3 corner : {vec3(-1, 0, -1), vec3(1, 0, -1), vec3(-1, 0, 1), vec3(1, 0, 1)}) {
        EXPECT_TRUE(walk.came_near(corner * 1.5F, 1.5F));
        EXPECT_TRUE(walk.came_near(annex_middle + corner * 1.5F * scale_, 1.5F * scale_));
    }
}

TEST_P(ThroughAPair, FurnitureBeforeItCutsOffTheRoomBehind) {
    run("pick sideboard\nplace board from=1,2,1 dir=0,-1,0\nput_away");
    EXPECT_EQ(run("routes")["cut_off"], Json::array());
    EXPECT_EQ(run("misfits")["misfits"], Json::array());
    run("move board at=0,0,-1.7");
    const Json cut_off = run("routes")["cut_off"];
    ASSERT_EQ(cut_off.size(), 1U);
    EXPECT_EQ(cut_off[0]["blocker"], "board");
    EXPECT_NEAR(cut_off[0]["area"].get<float>(), 16 * scale_ * scale_, 1.6F * scale_ * scale_);
    EXPECT_EQ(run("misfits")["misfits"], Json::array({"board blocks a portal"}));
    run("mode portals off");
    EXPECT_EQ(run("misfits")["misfits"], Json::array({"board blocks a portal"}));
    run("mode portals on\nunlink door");
    EXPECT_EQ(run("routes")["cut_off"], Json::array());
    EXPECT_EQ(run("misfits")["misfits"], Json::array());
}

TEST_P(ThroughAPair, TheWarningBesideTheGameFollowsTheLink) {
    const auto marks_in_annex = [&] {
        run("step 400");
        return std::ranges::count_if(simulation.frame({.overlays = true}).lines, [](const DebugLine& line) {
            return line.from.x > 100 && line.from.y < 0.05F && line.from.y > 0.01F;
        });
    };
    run("unlink door\npick sideboard\nplace board from=0,2,-1.7 dir=0,-1,0\nput_away");
    const auto unlinked = marks_in_annex();
    run("link door back");
    EXPECT_GT(marks_in_annex(), unlinked + 200);
}

TEST_P(ThroughAPair, AnItemIsPlacedWhereItIsAimedAndKeepsItsSize) {
    const vec3 target(0.25, 0, -4.5);
    const vec3 eye(0, 1.6, 0);
    run("set place.grid 0\npick stool");
    ASSERT_EQ(run("place stool from={} dir={}", as_word(eye), as_word(target - eye))["placed"], true);
    EXPECT_LT(glm::distance(position("stool"), in_annex(target, scale_)), 0.002F);
    EXPECT_NEAR(world().bounds(world().find("stool")->id).size().y, 0.62, 0.001);
    const Json refused = run("place other from=0,1.6,0 dir=0,-1.6,-2.1");
    EXPECT_EQ(refused["placed"], false);
    EXPECT_THAT(refused["reason"].get<std::string>(), HasSubstr("block a portal"));
}

TEST_P(ThroughAPair, ThePointerBacksAnItemToTheFarRoomsWall) {
    run("pick nightstand");
    ASSERT_EQ(run("place stand from=0,1.6,0 dir=0,-1.6,-5.9 assist=on")["placed"], true);
    const Object& stand = *world().find("stand");
    EXPECT_NEAR(world().bounds(stand.id).min.x, annex_middle.x - 2 * scale_, 0.002);
    EXPECT_NEAR(stand.pose.forward().x, 1, 1e-4);
}

TEST_P(ThroughAPair, WhatADoorwayWouldShowCountsAsSeen) {
    // From 2 m before an opening 1.2 m wide, 5 m away 1.5 m is seen to each side.
    for (const auto& [name, x] : {std::pair{"within", 1.4F}, {"beside", 1.6F}})
        run("box {} at={} size={}", name, as_word(in_annex({x, 1.1, -5}, scale_)),
            as_word(vec3(0.1F * scale_)));
    run("camera at=0,1.1,0 look=0,1.1,-1 fov=70 far=20\nevents\nmode visibility on\nstep");
    const auto seen = [&](std::string_view name) {
        return visible_set(world(), simulation.stage().camera.now).at(world().find(name)->id);
    };
    EXPECT_EQ(seen("within"), Seen::through_gate);
    EXPECT_EQ(seen("beside"), Seen::not_at_all);

    // Seen from 0.5 m to one side of it, what shows 3 m behind it shifts by 0.75 m to the other.
    run("add_stop door by=0.5,0,0 wait=5\nstep 130");
    EXPECT_EQ(seen("beside"), Seen::through_gate);
    run("set_stop door 2 by=-1,0,0\nstep 130");
    EXPECT_EQ(seen("within"), Seen::not_at_all);
}

INSTANTIATE_TEST_SUITE_P(Scales, ThroughAPair, testing::Values(1.0F, 0.5F, 2.0F));

TEST(AuditThroughPortals, ShotAndMovingPairsLeadNowhere) {
    for (const char* change : {"\nunlink door\nremove door\nremove back\nportal blue from=0,1,0 dir=0,0,-1\n"
                               "portal orange from=150,1,20 dir=1,0,0",
                               "\nadd_stop door by=1,0,0"}) {
        FullCoverage pictures;
        EXPECT_NEAR(Audited(pictures, two_rooms(1) + change, 0.1F).report.walkable_area, 16, 0.5) << change;
    }
}

TEST(AuditThroughPortals, WalksRoundAPortalThatStandsFreeWithItsBackToTheStart) {
    FullCoverage pictures;
    Audited walk(pictures, two_rooms(1) + "\nspawn at=0,0,1.5\nmove door at=0,1.1,0.3 rot=0,0,0");
    EXPECT_NEAR(walk.report.walkable_area, 32, 1);
    EXPECT_TRUE(walk.came_near(annex_middle, 1.5F));
    EXPECT_EQ(walk.leaps(), walk.crossings());
}

TEST(AuditThroughPortals, CountsFloorOnceThatIsWalkedAtSeveralSizes) {
    FullCoverage pictures;
    const Audited walk(pictures, two_rooms(0.5F) + "\nmove back at=2,0.55,0");
    EXPECT_NEAR(walk.report.walkable_area, 16, 0.5);
    EXPECT_EQ(walk.report.frames, 20 * ticks_per_second);
}

TEST(AuditThroughPortals, SeesTheCharacterWhileThePortalIsBetweenItAndTheCamera) {
    DrawnCoverage pictures;
    Audited walk(pictures, two_rooms(1));
    ASSERT_GE(walk.crossings(), 1);
    ASSERT_GE(walk.session.simulation().stage().camera.teleports, 1);
    for (const TroubleSpot& spot : walk.report.trouble)
        EXPECT_GT(glm::distance(spot.feet, annex_middle + vec3(2, 0, 0)), 1) << describe(spot);
}

}  // namespace
}  // namespace diorama::test
