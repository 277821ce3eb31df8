// The user's own character: how it stands, moves and is kept, and how it is drawn.
#include <gmock/gmock.h>

#include "core/skinning.h"
#include "formats/model_file.h"
#include "modes/hero/look/clip_names.h"
#include "render/staged.h"
#include "support/walker_file.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class OwnCharacter : public testing::Test, public Staged {
protected:
    OwnCharacter() { run("mode follow on\nbox ground at=0,-0.5,0 size=200,1,200"); }

    Json choose(const std::filesystem::path& file) { return run("character {}", as_word(path_text(file))); }
    Json choose(const Walker& walker) { return choose(write_walker(folder, walker)); }
    std::string word(const std::filesystem::path& name) const {
        return as_word(path_text(folder.path() / name));
    }

    /// Of the parts whose names begin so, as they are drawn.
    Aabb bounds_of(std::string_view part = "") const {
        Aabb bounds;
        for (const DrawItem& item : frame().items) {
            if (!item.skin || !item.model->parts[item.part].name.starts_with(part)) continue;
            for (const std::uint32_t index : item.model->mesh(item.model->parts[item.part]).indices)
                bounds.add(
                    item.pose.point(skinned((*item.skin->vertices)[index], item.skin->bones) * item.scale));
        }
        return bounds;
    }

    ScratchFolder folder;
};

TEST_F(OwnCharacter, StandsOnTheGroundAtItsHeightAndFacesForward) {
    for (int i = 0; i < 16; ++i) {
        SCOPED_TRACE(i);
        const float height = i % 3 == 0 ? 1.2F : 1.75F;
        run("set hero.height {}\nmove hero at=3,0,4 rot=90,0,0", height);
        choose({.unit = i < 8 ? 1.0F : 90.0F,
                .yaw_degrees = 90 * static_cast<float>(i % 4),
                .names_sides = i % 8 < 4});
        EXPECT_NEAR(bounds_of().min.y, 0, 1e-3);
        EXPECT_NEAR(bounds_of().max.y, height, 1e-3);
        EXPECT_TRUE(close_to(level_part(bounds_of("nose").center()), {3 - 0.125F * height, 0, 4}, 1e-3F));
    }
    run("character turn=180");
    EXPECT_GT(bounds_of("nose").center().x, 3.1);
}

TEST_F(OwnCharacter, APlantedFootStaysPutAtAnySpeed) {
    run("set hero.trot_after 60");
    for (const bool root_motion : {false, true}) {
        choose({.root_motion = root_motion});
        for (const float stick : {0.45F, 0.7F, 1.0F}) {
            SCOPED_TRACE(fmt::format("{} {}", root_motion, stick));
            run("move hero at=0,0,0\ninput move=0,{}\nstep 60", stick);
            int planted = 0;
            int still = 0;
            for (int tick = 0; tick < 120; ++tick) {
                const Aabb before = bounds_of("foot.L");
                run("step");
                ASSERT_TRUE(
                    close_to(level_part(bounds_of("trunk").center() - position("hero")), vec3(0), 0.01F));
                if (std::max(before.min.y, bounds_of("foot.L").min.y) > 0.005F) continue;
                ++planted;
                still += glm::distance(before.center(), bounds_of("foot.L").center()) <
                                 0.05F * 2 * stick * tick_seconds
                             ? 1
                             : 0;
            }
            EXPECT_GT(planted, 30);
            EXPECT_GE(still, planted - 6);  // It touches down and lifts off within a tick, up to three times.
        }
    }
}

TEST_F(OwnCharacter, NoPartJumpsFromOneClipToTheNext) {
    choose(Walker{});
    for (const char* input : {"move=0,1", "run=1", "jump=1", "move=0,0 jump=0"}) {
        run("input {}", input);
        for (int tick = 0; tick < 70; ++tick) {
            const vec3 before = bounds_of("foot.R").center() - position("hero");
            run("step");
            ASSERT_LT(glm::distance(before, bounds_of("foot.R").center() - position("hero")), 0.16)
                << input << " " << tick;
        }
    }
}

TEST(ClipNames, AreMatchedAsAnimatorsWriteThem) {
    using Names = std::vector<std::string>;
    const std::vector<std::pair<Names, Names>> cases{
        {{"Sit_Idle", "Idle", "Walk_Back", "Walk_B", "Walk_A", "RunLeft", "Running", "Jump_Start",
          "Jump_Loop", "Jump_Land"},
         {"Idle", "Walk_B", "", "Running", "Jump_Loop", "Jump_Land"}},
        {{"Runner|IDLE", "Runner|Jog_Fwd_Loop", "Runner|Sprint_Loop", "Runner|Death"},
         {"Runner|IDLE", "", "Runner|Jog_Fwd_Loop", "Runner|Sprint_Loop", "", ""}},
        {{"run", "sprint", "fall", "Standing", "WalkJump"},
         {"Standing", "", "run", "sprint", "WalkJump", ""}},
        {{"Sword And Shield Idle", "Standard Walk", "Standard Run", "Stand Up"},
         {"Sword And Shield Idle", "Standard Walk", "", "Standard Run", "", ""}},
        {{"Standing Run Forward", "Hero_Runner_Walk"},
         {"", "Hero_Runner_Walk", "", "Standing Run Forward", "", ""}},
        {{"playeridle", "WalkBackpack", "playerjump"},
         {"playeridle", "WalkBackpack", "", "", "playerjump", ""}},
        {{"Take 001"}, {"", "", "", "", "", ""}}};
    for (const auto& [names, expected] : cases) {
        Names found;
        for (const auto& index : match_clip_names(names)) found.push_back(index ? names[*index] : "");
        EXPECT_EQ(found, expected);
    }
}

TEST_F(OwnCharacter, AMissingClipFallsBackAndAnyCanBeChosen) {
    const Json clips = choose(Walker{})["clips"];
    EXPECT_EQ(
        clips,
        Json::parse(
            R"({"idle": "Idle", "walk": "Walk", "trot": "Walk", "run": "Walk", "jump": "Walk", "land": null})"));
    EXPECT_EQ(choose({.idle = "Take 2", .walk = "Take 1"})["clips"]["walk"], "Take 1");
    EXPECT_EQ(run("character run=\"Take 2\"")["clips"]["run"], "Take 2");
    EXPECT_THAT(error_of("character run=\"Take 3\""), HasSubstr("has no clip named 'Take 3'"));
    EXPECT_EQ(run("character run=auto")["clips"]["run"], "Take 1");
    EXPECT_EQ(choose({.idle = ""})["clips"]["idle"], "Walk");
    EXPECT_EQ(run("character builtin")["clips"]["idle"], nullptr);
    EXPECT_TRUE(bounds_of().empty());
}

TEST_F(OwnCharacter, AMeshWithNoRigGlides) {
    EXPECT_EQ(choose(folder.write("chair.obj", chair().obj_text()))["clips"]["walk"], nullptr);
    const vec3 size = bounds_of().size();
    EXPECT_NEAR(size.y, 1.75, 1e-3);
    run("input move=0,1\nstep 60");
    EXPECT_TRUE(close_to(bounds_of().size(), size, 1e-3F));
    EXPECT_LT(bounds_of().max.z, -1);
}

TEST_F(OwnCharacter, IsPartOfTheLevelAndChangesOnlyThePicture) {
    const Json hash = run("hash");
    choose(Walker{});
    const Json chosen = run("character idle=Walk turn=90");
    EXPECT_EQ(run("hash"), hash);
    EXPECT_THAT(error_of("character " + word("absent.glb")), HasSubstr("absent.glb"));
    EXPECT_EQ(run("restart\ncharacter"), chosen);
    EXPECT_TRUE((run("undo\nundo"), bounds_of().empty()));
    EXPECT_EQ(run("redo\nredo\ncharacter"), chosen);
    EXPECT_EQ(
        run("save {0}\npack {1}\ncharacter builtin\nload {0}\ncharacter", word("a.json"), word("a.zip")),
        chosen);
    load_mesh(box_room());
    EXPECT_EQ(run("character"), chosen);

    std::filesystem::remove(path_from_text(chosen["file"].get<std::string>()));
    EXPECT_EQ(run("load {}\ncharacter", word("a.zip"))["clips"], chosen["clips"]);
    EXPECT_THAT(run("load {}", word("a.json"))["warnings"].dump(),
                HasSubstr("the built-in character stands in"));
    run("save {}", word("b.json"));
    EXPECT_EQ(Json::parse(read_bytes(folder.path() / "b.json"))["character"]["turn"], 90);
    EXPECT_EQ(run("level")["missing"], Json::array({chosen["file"]}));
    EXPECT_EQ(run("character")["clips"]["idle"], nullptr);
    run("relink {} {}", as_word(chosen["file"].get<std::string>()), as_word(path_text(write_walker(folder))));
    EXPECT_EQ(run("character")["clips"], chosen["clips"]);
    EXPECT_EQ(choose(Walker{})["clips"]["idle"], "Idle");
}

TEST_F(OwnCharacter, ARecordingPlaysOnWithoutItsFile) {
    const auto file = write_walker(folder);
    run("record {}", word("run.jsonl"));
    choose(file);
    run("character idle=Walk\ninput move=0,1\nstep 50\nrecord off");
    const Aabb foot = bounds_of("foot.L");
    EXPECT_EQ((run("seek 10\nseek 50"), bounds_of("foot.L").min), foot.min);
    std::filesystem::remove(file);
    Sandbox other;
    EXPECT_EQ(other.run("replay {}\nseek", word("run.jsonl"))["differs"], nullptr);
    EXPECT_EQ(other.position("hero"), position("hero"));
}

TEST_F(OwnCharacter, IsDrawnAndShadowedAsItsPosedMeshWouldBe) {
    choose(Walker{});
    run("input move=1,0\nstep 47");
    Frame posed = frame();
    for (DrawItem& item : posed.items) {
        if (!item.skin) continue;
        Model model = *item.model;
        for (std::size_t i = 0; i < model.positions.size(); ++i) {
            const SkinVertex& vertex = (*item.skin->vertices)[i];
            model.positions[i] = skinned(vertex, item.skin->bones);
            model.normals[i] = glm::normalize(
                glm::inverse(glm::transpose(mat3(item.skin->bones[vertex.bones.x]))) * vertex.normal);
        }
        fit_bounds(model);
        item.model = std::make_shared<const Model>(std::move(model));
        item.skin = nullptr;
    }
    const int pixels = coverage_of(frame(), simulation.hero().id()).pixels;
    EXPECT_GT(pixels, 150);
    EXPECT_NEAR(coverage_of(posed, simulation.hero().id()).pixels, pixels, 2);
    Frame skinned_on_gpu = frame();
    const auto shadow_pixels = [](Frame drawn) {
        const Image with = picture_of(drawn);
        for (DrawItem& item : drawn.items) item.casts_shadow = item.fixed;
        return count_differences(with, picture_of(drawn), 0.15F);
    };
    EXPECT_GT(shadow_pixels(posed), 40);
    EXPECT_NEAR(shadow_pixels(skinned_on_gpu), shadow_pixels(posed), 0.25 * shadow_pixels(posed));
    skinned_on_gpu.settings.shadows = posed.settings.shadows = false;
    EXPECT_LE(count_differences(picture_of(skinned_on_gpu), picture_of(posed), 0.02F), 4);
}

TEST_F(OwnCharacter, HasASlicedCloneInAPortal) {
    choose(Walker{});
    run("remove ground");
    build_room({8, 3, 8});
    run("mode portals on\nportal blue from=0,1.05,0 dir=0,0,-1\nportal orange from=0,1.05,1 dir=1,0,0\nmove "
        "hero at=0,0,-3 rot=0,0,0\ninput move=0,0.3");
    while (position("hero").z > -3.95F) run("step");
    const auto seen_from = [&](vec3 eye, vec3 target) {
        Frame drawn = frame(camera_at(eye, target));
        drawn.views.resize(1);
        drawn.hole.reset();
        return coverage_of(drawn, simulation.hero().id()).pixels;
    };
    EXPECT_GT(seen_from({0, 1, -1}, {0, 1, -4}), 100);
    EXPECT_GT(seen_from({1, 1, 1}, {4, 1, 1}), 100);
    EXPECT_EQ(seen_from({0, 1, -7}, {0, 1, -4}), 0);
}

TEST_F(OwnCharacter, OtherPeoplesCharactersStandAndFindTheirClips) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const auto& [file, walk, jump] : {std::tuple{"knight/Knight.glb", "Walking_A", "Jump_Idle"},
                                           {"mannequin/mannequiny.glb", "run_root.001", "air_jump_root.001"},
                                           {"soldier/character-soldier.glb", "walk", "jump"}}) {
        SCOPED_TRACE(file);
        const Json clips = choose(shared_folder() / "characters" / file)["clips"];
        EXPECT_EQ(clips["walk"], walk);
        EXPECT_EQ(clips["jump"], jump);
        EXPECT_NEAR(bounds_of().size().y, 1.75, 0.02);
        // All three face +Z in their files, and so are turned right round.
        const RiggedFigure& figure = *simulation.hero().look().figure();
        const Rig& rig = figure.source().rig;
        const mat4 in_file =
            bone_matrices(rig, sample_clip(rig, *figure.clip_for(ClipRole::idle), 0), mat4(1))[0];
        const mat4 turn = frame().items.back().skin->bones[0] * glm::inverse(in_file);
        EXPECT_TRUE(close_to(glm::normalize(vec3(turn[2])), {0, 0, -1}, 0.02F));
    }
}

}  // namespace
}  // namespace diorama::test
