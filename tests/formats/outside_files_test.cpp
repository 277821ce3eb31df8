// Other people's files, where they are at hand.
#include <map>

#include "core/json.h"
#include "formats/model_formats.h"
#include "formats/reading.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

vec3 listed_vector(const Json& value) {
    return {value.at(0).get<float>(), value.at(1).get<float>(), value.at(2).get<float>()};
}

void expect_listed_measures(const LoadedModel& obj, const Json& listed, float tolerance) {
    EXPECT_EQ(obj.model.mesh().triangle_count(), listed["triangles"].get<std::size_t>());
    EXPECT_NEAR(obj.area / listed["area"].get<double>(), 1, tolerance);
    EXPECT_TRUE(
        close_to(obj.model.bounds.max - obj.model.bounds.min, listed_vector(listed["size"]), 10 * tolerance));
}

}  // namespace

TEST(OutsideFiles, EverySharedCaseGivesItsListedResult) {
    SKIP_WITHOUT_SHARED_FOLDER();
    const std::filesystem::path folder = shared_folder() / "obj-cases";
    for (const Json& listed : Json::parse(read_bytes(folder / "cases.json"))) {
        const std::filesystem::path file = folder / listed["file"].get<std::string>();
        SCOPED_TRACE(file.string());
        if (listed["expected"] == "error") {
            const std::string line = listed["line"].is_null() ? "" : ":" + listed["line"].dump();
            EXPECT_TRUE(mentions(refusal_of(file), fmt::format("room.obj{}: ", line)));
            continue;
        }
        const LoadedModel obj = must_read(file);
        expect_listed_measures(obj, listed, 1e-6F);
        EXPECT_EQ(!obj.warnings.empty(), listed.value("warn", false)) << all_warnings(obj);
        ASSERT_EQ(obj.model.materials.size(), 1U);
        const Material& material = obj.model.materials[0];
        EXPECT_EQ(material.opacity, listed["opacity"].get<float>());
        EXPECT_TRUE(listed["color"].is_null() || material.color == listed_vector(listed["color"]));
        ASSERT_EQ(material.texture != nullptr, !listed.value("texture", "").empty());
        if (!material.texture) continue;
        EXPECT_TRUE(equivalent(material.texture->file, file.parent_path() / listed.value("texture", "")));
    }
}

TEST(OutsideFiles, EverySharedRoomHasItsListedMeasures) {
    SKIP_WITHOUT_SHARED_FOLDER();
    const std::filesystem::path folder = shared_folder() / "rooms";
    for (const Json& listed : Json::parse(read_bytes(folder / "index.json"))) {
        SCOPED_TRACE(listed["file"].dump());
        const RoomUnits units{listed["unit"].get<double>(), listed["up"] == "z" ? UpAxis::z : UpAxis::y};
        expect_listed_measures(must_read(folder / listed["file"].get<std::string>(), units), listed, 2e-3F);
    }
}

TEST(OutsideFiles, AssimpsModelsLoadOrAreRefusedWithTheirCause) {
    const std::filesystem::path folder = "/usr/share/assimp/models/OBJ";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "assimp-testmodels is not installed";
    const std::map<std::string, std::string_view> causes{{"testpoints", "no faces"},
                                                         {"point_cloud", "point cloud"},
                                                         {"testline", "only lines"},
                                                         {"number_formats", "'3.1+e2' is not a number"}};
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
        if (file.extension() != ".obj") continue;
        const auto cause = causes.find(file.stem().string());
        EXPECT_TRUE(mentions(refusal_of(file), cause == causes.end() ? "it was read" : cause->second));
    }
    for (const auto& [name, cause] : {std::pair{"empty.obj", "the file is empty"},
                                      {"malformed.obj", ":23: vertex index 12"},
                                      {"malformed2.obj", ":23: a face needs"}}) {
        EXPECT_TRUE(mentions(refusal_of(folder / "../invalid" / name), cause));
    }
}

TEST(OutsideFiles, AssimpsModelsOfOtherFormatsLoadOrAreRefusedWithTheirCause) {
    const std::filesystem::path folder = "/usr/share/assimp/models";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "assimp-testmodels is not installed";
    // By the start of the path. The first that fits holds.
    const std::pair<std::string_view, std::string_view> causes[] = {
        {"glTF/", "this is glTF 1"},
        {"glTF2/BoxWithInfinites", "not a finite number"},
        {"glTF2/IndexOutOfRange", "is out of range"},
        {"glTF2/MissingBin", "'BoxTextured0.bin' was not found"},
        {"glTF2/SchemaFailures", "'BoxTextured0.bin' was not found"},
        {"glTF2/RecursiveNodes", "loop"},
        {"glTF2/TestNoRootNode", "holds no mesh"},
        {"glTF2/wrongTypes/badArray", "must be a list"},
        {"FBX/transparentTest", "damaged"},  // Its zero bytes have become spaces.
        {"Collada/cameras", "holds no mesh"},
        {"Collada/lights", "holds no mesh"},
        {"PLY/issue623", "point cloud"},
        {"PLY/points", "point cloud"},
        {"PLY/pond", "point cloud"},
        {"invalid/empty", "empty"}};
    int tried = 0;
    for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(folder)) {
        if (model_format_of(file).value_or(ModelFormat::obj) == ModelFormat::obj) continue;
        const std::string name = file.lexically_relative(folder).generic_string();
        const auto* cause =
            std::ranges::find_if(causes, [&](const auto& each) { return name.starts_with(each.first); });
        std::string_view expected = cause == std::end(causes) ? "it was read" : cause->second;
        if (file.stem().string().starts_with("Mesh_PrimitiveMode") &&
            Json::parse(read_bytes(file))["meshes"][0]["primitives"][0].value("mode", 4) < 4)
            expected = "no faces";
        EXPECT_TRUE(mentions(refusal_of(file), expected)) << name;
        ++tried;
    }
    EXPECT_GT(tried, 100);

    const LoadedModel plain = must_read(folder / "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb");
    const LoadedModel draco = must_read(folder / "glTF2/draco/2CylinderEngine.gltf");
    EXPECT_NEAR(draco.area / plain.area, 1, 1e-3);
    EXPECT_TRUE(close_to(draco.model.bounds.size(), plain.model.bounds.size(), 0.1F));
}

TEST(OutsideFiles, EverySharedLevelHasItsListedTriangles) {
    SKIP_WITHOUT_SHARED_FOLDER();
    const std::filesystem::path folder = shared_folder() / "levels";
    for (const Json& listed : Json::parse(read_bytes(folder / "index.json"))) {
        const std::filesystem::path file = folder / listed["file"].get<std::string>();
        const Model model = must_read(file).model;
        if (file.extension() == ".fbx") {
            // The list counts each of its meshes once. The OBJ file is the same level.
            const Model twin = must_read(std::filesystem::path(file).replace_extension(".obj")).model;
            EXPECT_TRUE(close_to(model.bounds.size(), twin.bounds.size(), 0.01F));
        } else {
            EXPECT_EQ(model.mesh().triangle_count(), listed["triangles"].get<std::size_t>()) << file;
        }
    }
}

}  // namespace diorama::test
