#include "formats/obj_writer.h"

#include <set>

#include "formats/reading.h"
#include "formats/text_file.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

ModelPtr shared_model(LoadedModel obj) {
    return std::make_shared<Model>(std::move(obj.model));
}

LoadedModel exported(const std::filesystem::path& file, const std::vector<ExportedPart>& parts) {
    if (const Status written = write_obj(file, parts); !written)
        throw std::runtime_error(written.error().message);
    LoadedModel obj = must_read(file);
    EXPECT_EQ(all_warnings(obj), "");
    return obj;
}

}  // namespace

TEST(ObjWriter, PlacesEveryCornerExactlyAndKeepsFacesFacingTheirNormals) {
    const ObjFolder folder;
    const ModelPtr model =
        shared_model(folder.load("v 0 0 0 1 0 0\nv 1 2 0 0 1 0\nv 0 1 3 0 0 1\nvt 0.1 7\nf 1/1 2/1 3/1"));
    Random random(3);
    std::vector<ExportedPart> parts(20);
    for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i] = {fmt::format("{}", i), model, 0, random.pose(50), random.point(3)};

    const Model back = exported(folder.path() / "out.obj", parts).model;
    ASSERT_EQ(back.parts.size(), parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const MeshView mesh = back.mesh(back.parts[i]);
        const auto corner = [&](std::size_t slot) { return mesh.positions[mesh.indices[slot]]; };
        const vec3 facing = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        for (const std::uint32_t index : mesh.indices) {
            const vec3 color = back.colors.at(index);
            const auto source = static_cast<std::size_t>(color.g + 2 * color.b);
            EXPECT_TRUE(back.positions[index] ==
                        parts[i].pose.point(model->positions[source] * parts[i].scale));
            EXPECT_TRUE(close_to(back.normals[index], facing, 1e-3F));
            EXPECT_TRUE(back.uvs.at(index) == vec2(0.1F, 7));
        }
    }
}

// f3d drops every texture of a file in which some faces have no UVs.
TEST(ObjWriter, EveryFaceHasUvsIfAnyHas) {
    const ObjFolder folder;
    const std::string corners = "v 0 0 0\nv 1 2 0\nv 0 1 3\n";
    const ModelPtr plain = shared_model(folder.load(corners + "f 1 2 3"));
    const ModelPtr mapped = shared_model(folder.load(corners + "vt 0.1 7\nf 1/1 2/1 3/1"));
    const auto has_face_without_uvs = [&](const ModelPtr& first, const ModelPtr& second) {
        exported(folder.path() / "out.obj", {{"a", first}, {"b", second}});
        return read_bytes(folder.path() / "out.obj").find("//") != std::string::npos;
    };
    EXPECT_FALSE(has_face_without_uvs(plain, mapped));
    EXPECT_FALSE(has_face_without_uvs(mapped, plain));
    EXPECT_TRUE(has_face_without_uvs(plain, plain));
}

TEST(ObjWriter, MaterialsAndImagesOutliveTheirSources) {
    const ScratchFolder target;
    std::vector<ExportedPart> parts;
    {
        const ObjFolder folder;
        folder.write_image("wall.png");
        folder.write_image("other/wall.png", {9, 9, 9, 255});
        folder.write_image("mask.png", {0, 0, 0, 128});
        for (const std::string_view lines :
             {"Kd 0.1 0.2 0.3\nd 0.4\nKe 5 6 7\nKs 0.8\nNs 9", "map_Kd -s 2 3 -o 0.5 wall.png",
              "map_Kd other/wall.png", "map_Kd wall.png\nmap_d mask.png"}) {
            parts.push_back({fmt::format("{}", parts.size()), shared_model(folder.load_painted(lines))});
        }
    }
    const Model back = exported(target.path() / "out.obj", parts).model;
    ASSERT_EQ(back.materials.size(), parts.size());
    const auto looks = [](const Material& material) {
        return std::tuple(
            material.color, material.opacity, material.emission, material.roughness, material.metallic,
            material.texture_scale, material.texture_offset,
            material.texture ? material.texture->image.pixels()->rgba : std::vector<std::uint8_t>());
    };
    for (std::size_t i = 0; i < parts.size(); ++i) {
        EXPECT_TRUE(looks(back.materials[i]) == looks(parts[i].model->materials[0])) << i;
    }
}

TEST(ObjWriter, OddNamesStayNamesAndStayApart) {
    const ObjFolder folder;
    folder.write_image("wall.png");
    const ModelPtr model = shared_model(folder.load_painted("map_Kd wall.png"));
    std::vector<ExportedPart> parts;
    for (const char* name : {"old chair", "椅子", "old chair", "a\nv 9 9 9", "a # b", "a _ b", "ends \\",
                             "\"a\"", "", " ", "{}%s", "\xFF", "a", "A", "a ", "a\xC2\xA0"}) {
        parts.push_back({name, model, 0, {}, vec3(1), vec3(0, 1, 0)});
    }
    for (const std::string_view file : {"my room.obj", "-s 2 # 房间.obj", "plain"}) {
        const LoadedModel back = exported(folder.path() / path_from_text(file), parts);
        ASSERT_EQ(back.model.parts.size(), parts.size() - 1);
        EXPECT_EQ(back.model.parts[0].name, "old chair");
        EXPECT_EQ(back.model.parts[1].name, "椅子");
        EXPECT_EQ(back.area, 12.0 * parts.size());
        ASSERT_EQ(back.model.materials.size(), 1U);
        EXPECT_TRUE(back.model.materials[0].texture && back.model.materials[0].color == vec3(0, 1, 0));
    }
}

TEST(ObjWriter, AnExportNeedsNoGuessUnlessItWasChanged) {
    const ObjFolder folder;
    const std::vector<ExportedPart> parts{
        {"field", shared_model(folder.load_floor("")), 0, Random(1).pose(9), vec3(100)}};
    const std::filesystem::path file = folder.path() / "out.obj";
    exported(file, parts);
    const RoomGuess guess = must_read(file, {}).guess;
    EXPECT_TRUE(guess.unit == 1 && guess.up == UpAxis::y);
    EXPECT_NE(folder.load(read_bytes(file) + "v 0 900 0\nf 1 2 -1\n", {}).guess.reason, guess.reason);
}

TEST(ObjWriter, AFailureLeavesTheFolderAsItWas) {
    const ObjFolder folder;
    folder.write_image("wall.png");
    const std::vector<ExportedPart> parts{{"floor", shared_model(folder.load_painted("map_Kd wall.png"))}};
    const std::filesystem::path old = folder.write("out.obj", "old");
    const auto listing = [&] {
        return std::set<std::filesystem::path>(std::filesystem::recursive_directory_iterator(folder.path()),
                                               {});
    };
    const auto before = listing();
    EXPECT_FALSE(write_obj(old, parts, [](const std::filesystem::path& file) {
        return file.extension() == ".mtl" ? Status(fail("not this")) : Status();
    }));
    EXPECT_FALSE(write_obj(folder.path() / "absent" / "out.obj", parts));
    EXPECT_FALSE(write_obj(folder.path() / "room.mtl", parts));
    EXPECT_EQ(read_bytes(old), "old");
    EXPECT_TRUE(listing() == before);
}

}  // namespace diorama::test
