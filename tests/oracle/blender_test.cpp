// Blender as the oracle: one scene that it exports in every format, and our own export as it imports it.
#include <cstdlib>

#include <glm/gtc/color_space.hpp>

#include "formats/posing.h"
#include "formats/reading.h"
#include "program/process.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using Points = std::vector<vec3>;

vec3 point_of(const Json& value) {
    return {value.at(0).get<float>(), value.at(1).get<float>(), value.at(2).get<float>()};
}

Points points_of(const Json& list) {
    Points points;
    for (const Json& point : list) points.push_back(point_of(point));
    return points;
}

Points corners_of(std::span<const vec3> positions, std::span<const std::uint32_t> indices) {
    Points points;
    for (const std::uint32_t index : indices) points.push_back(positions[index]);
    return points;
}

/// The Hausdorff distance: how far a point of either may be from the nearest of the other.
float gap_between(const Points& a, const Points& b) {
    float gap = 0;
    for (const auto& [from, to] : {std::tie(a, b), std::tie(b, a)}) {
        for (const vec3 point : from) {
            float nearest = 1e9F;
            for (const vec3 other : to) nearest = std::min(nearest, glm::distance(point, other));
            gap = std::max(gap, nearest);
        }
    }
    return gap;
}

template <typename Entry>
const Entry& named(const std::vector<Entry>& list, const std::string& name) {
    const auto found = std::ranges::find(list, name, &Entry::name);
    if (found == list.end()) throw std::runtime_error("nothing is named " + name);
    return *found;
}

class BlenderScene : public testing::Test {
protected:
    void SetUp() override {
        if (Process({"sh", "-c", "command -v blender && command -v assimp && command -v gltfpack"})
                .finish()
                .status != 0)
            GTEST_SKIP() << "blender, assimp or gltfpack is not installed";
        seen = ask_blender("build");
    }

    static void run(const Words& command) {
        const Outcome outcome = Process(command).finish();
        ASSERT_EQ(outcome.status, 0) << outcome.output << outcome.errors;
    }

    Json ask_blender(const std::string& task) const {
        run({"blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python",
             source_folder() / "tests/oracle/blender_scene.py", "--", task, folder.path()});
        return Json::parse(read_bytes(file("seen.json")));
    }

    fs::path file(std::string_view name) const { return folder.path() / name; }

    Image picture_of(const fs::path& room) const {
        const Outcome outcome = run_diorama(
            {room, "--headless", "--size", "240x135", "--script", "-"},
            "spawn at=0,0,2 yaw=0\nrestart\nscreenshot " + as_word(file("shot.png").string()) + '\n');
        EXPECT_EQ(outcome.status, 0) << outcome.output << outcome.errors;
        return *read_image(file("shot.png"));
    }

    void expect_the_room(const Model& model, float tolerance) const {
        Points all;
        for (const Json& corners : seen["objects"])
            std::ranges::copy(points_of(corners), std::back_inserter(all));
        EXPECT_LT(gap_between(model.positions, all), tolerance);
        EXPECT_EQ(model.mesh().triangle_count(), 12U + 3 * 4 + 2 + 20);
    }

    void expect_the_parts(const Model& model) const {
        EXPECT_EQ(model.parts.size(), seen["objects"].size());
        for (const auto& [name, corners] : seen["objects"].items())
            EXPECT_LT(gap_between(corners_of(model.positions, model.mesh(named(model.parts, name)).indices),
                                  points_of(corners)),
                      1e-4F)
                << name;
        for (const char* name : {"wedge", "mirrored"}) {
            const MeshView mesh = model.mesh(named(model.parts, name));
            float volume = 0;
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                const auto corner = [&](std::size_t slot) { return mesh.positions[mesh.indices[i + slot]]; };
                volume += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
            }
            EXPECT_GT(volume, 0) << name << " is wound inside out";
        }
    }

    void expect_the_colors(const Model& model) const {
        for (const auto& [name, looks] : seen["materials"].items()) {
            const Material& material = named(model.materials, name);
            const bool textured = looks == "texture";
            EXPECT_EQ(material.texture != nullptr, textured) << name;
            EXPECT_TRUE(close_to(material.color,
                                 textured ? vec3(1) : glm::convertLinearToSRGB(point_of(looks)), 2e-3F))
                << name;
        }
    }

    void expect_the_rig(const fs::path& source) const {
        const Result<RawModel> raw = read_model(source);
        ASSERT_TRUE(raw && raw->rig && !raw->rig->clips.empty());
        const auto in_metres = [&](Points points) {
            for (vec3& point : points)
                point =
                    with_y_up(point * static_cast<float>(raw->stated.unit.value()), raw->stated.up.value());
            return points;
        };
        EXPECT_LT(gap_between(in_metres(posed(*raw->rig)),
                              in_metres({raw->positions.begin(), raw->positions.end()})),
                  1e-4F);
        // Blender also bakes a clip for each object that stands still.
        const Clip& clip =
            source.extension() == ".glb" ? named(raw->rig->clips, "bow") : raw->rig->clips.front();
        // assimp's COLLADA exporter writes milliseconds for seconds.
        EXPECT_NEAR(clip.seconds / (source.extension() == ".dae" ? 1000 : 1), 1, 1e-3);
        const Points bowed = in_metres(posed(*raw->rig, clip, clip.seconds));
        EXPECT_LT(gap_between(corners_of(bowed, raw->model.mesh(named(raw->model.parts, "figure")).indices),
                              points_of(seen["bowed"])),
                  1e-3F);
    }

    static void expect_alike(const Image& a, const Image& b) {
        int differing = 0;
        for (std::size_t i = 0; i < a.rgba.size(); ++i)
            differing += std::abs(a.rgba[i] - b.rgba.at(i)) > 6 ? 1 : 0;
        EXPECT_LT(differing, a.rgba.size() / 200);
    }

    ScratchFolder folder;
    Json seen;
};

TEST_F(BlenderScene, EveryFormatGivesOneRoomAndOnePicture) {
    // Debian builds Blender without COLLADA.
    run({"assimp", "export", file("room.gltf"), file("room.dae")});
    const Image reference = picture_of(file("room.glb"));
    int yellow = 0;
    for (std::size_t i = 0; i < reference.rgba.size(); i += 4)
        yellow += std::min(reference.rgba[i], reference.rgba[i + 1]) > reference.rgba[i + 2] + 80 ? 1 : 0;
    EXPECT_GT(yellow, 50) << "the picture on the wall is not in view";

    for (const std::string ending : {"glb", "gltf", "fbx", "dae", "obj", "ply", "stl"}) {
        SCOPED_TRACE(ending);
        const LoadedModel room = must_read(file("room." + ending), {});
        EXPECT_EQ(all_warnings(room), "");
        expect_the_room(room.model, 1e-4F);
        if (ending == "ply" || ending == "stl") continue;
        expect_the_parts(room.model);
        expect_the_colors(room.model);
        expect_alike(picture_of(file("room." + ending)), reference);
        if (ending != "obj") expect_the_rig(file("room." + ending));
    }

    const Light lamp = must_read(file("lit.glb"), {}).model.lights.at(0);
    EXPECT_TRUE(close_to(lamp.position, point_of(seen["lights"][0]), 1e-5F));
    const Light same = must_read(file("lit.fbx"), {}).model.lights.at(0);
    EXPECT_TRUE(close_to(same.position, lamp.position, 1e-5F) && close_to(same.color, lamp.color, 1e-4F));
    EXPECT_NEAR(same.intensity / lamp.intensity, 1, 1e-3);

    for (const char* compression : {"-noq", "-c", "-cc", "-mi"}) {
        SCOPED_TRACE(compression);
        run({"gltfpack", "-i", file("room.glb"), "-o", file("packed.glb"), "-km", compression});
        const Model packed = must_read(file("packed.glb")).model;
        expect_the_room(packed, 2e-3F);
        expect_the_colors(packed);
        if (compression == std::string_view("-cc")) expect_alike(picture_of(file("packed.glb")), reference);
    }
}

TEST_F(BlenderScene, OurExportIsTheSameSceneInBlenderAndHere) {
    const Outcome outcome =
        run_diorama({file("lit.fbx"), "--headless", "--script", "-"},
                    fmt::format("export {}\nexport {}\n", as_word(file("out.glb").string()),
                                as_word(file("out.obj").string())));
    ASSERT_EQ(outcome.status, 0) << outcome.output << outcome.errors;
    for (const char* name : {"out.glb", "out.obj"}) {
        const Model back = must_read(file(name), {}).model;
        expect_the_parts(back);
        expect_the_colors(back);
    }
    expect_alike(picture_of(file("out.glb")), picture_of(file("lit.glb")));

    const Json imported = ask_blender("read");
    for (const auto& [name, corners] : seen["objects"].items())
        EXPECT_LT(gap_between(points_of(imported["objects"].at(name)), points_of(corners)), 1e-4F) << name;
    for (const auto& [name, looks] : seen["materials"].items()) {
        const Json& other = imported["materials"].at(name);
        EXPECT_TRUE(looks.is_string() ? other == looks : close_to(point_of(other), point_of(looks), 1e-3F))
            << name;
    }
    EXPECT_LT(gap_between(points_of(imported["lights"]), points_of(seen["lights"])), 1e-4F);
}

TEST_F(BlenderScene, EachFormatIsAnItemOfOneSizeAndTravelsInAPack) {
    std::string script = "mode placement on\n";
    const std::array names{"room.gltf", "room.fbx", "room.ply", "room.stl"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        script += fmt::format("pick {} from={},9,0 dir=0,-1,0\nplace\n", as_word(file(names.at(i)).string()),
                              10 * i + 10);
    }
    const ScratchFolder elsewhere;
    const std::string pack = elsewhere.path() / "level.zip";
    const std::string out = elsewhere.path() / "out.glb";
    const std::string ground = folder.write("ground.obj", box_room_obj(100, 10, 20));
    const Outcome packing = run_diorama({ground, "--unit", "m", "--up", "y", "--headless", "--script", "-"},
                                        script + "pack " + as_word(pack) + '\n');
    ASSERT_EQ(packing.status, 0) << packing.output << packing.errors;
    for (const char* name : {"room.gltf", "room.bin", "quarters.png", "room.fbx", "room.ply", "room.stl"})
        fs::remove(file(name));

    const Outcome opening =
        run_diorama({pack, "--headless", "--script", "-"}, "export " + as_word(out) + '\n',
                    {{"XDG_CONFIG_HOME", elsewhere.path()}});
    ASSERT_EQ(opening.status, 0) << opening.output;
    EXPECT_EQ(opening.errors, "");
    const Model level = must_read(out).model;
    const auto is_item = [](const Part& part) {
        return close_to(part.bounds.size(), vec3(8, 2.7, 6), 1e-3F);
    };
    EXPECT_EQ(std::ranges::count_if(level.parts,
                                    [&](const Part& part) { return static_cast<bool>(is_item(part)); }),
              4);
    EXPECT_TRUE(named(level.materials, "print").texture);
}

}  // namespace
}  // namespace diorama::test
