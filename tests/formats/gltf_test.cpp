// glTF files that are written here, each with one feature or one fault.
#include <numbers>

#include "core/json.h"
#include "formats/gltf/glb_writer.h"
#include "formats/item_model.h"
#include "formats/posing.h"
#include "formats/reading.h"
#include "formats/recording/model_json.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

/// At first a floor of 4 by 3, as a fan. Its accessors are 0 for positions, and 1 and 2 for two UV sets.
class GltfFolder : public ObjFolder {
public:
    GltfFolder() {
        add<float>("VEC3", {0, 0, 0, 0, 0, 3, 4, 0, 3, 4, 0, 0});
        add<float>("VEC2", {0, 0, 0, 1, 1, 1, 1, 0});
        add<float>("VEC2", {0.5, 0.25, 0, 0, 0, 0, 0, 0});
        write_image("a b.png", {128, 128, 255, 100});
    }

    /// Adds an accessor, with a buffer view of the same number.
    template <typename Number>
    int add(const std::string& type, std::vector<Number> numbers) {
        const std::size_t size = numbers.size() * sizeof(Number);
        const std::size_t width = type == "SCALAR" ? 1 : type.back() - '0';
        root["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", size}});
        buffer.append(reinterpret_cast<const char*>(numbers.data()), size);
        const int index = static_cast<int>(root["accessors"].size());
        root["accessors"].push_back({{"bufferView", index},
                                     {"type", type},
                                     {"count", numbers.size() / width},
                                     {"componentType", sizeof(Number) == 4 ? 5126 : 5123}});
        return index;
    }

    GltfFolder& set(const std::string& pointer, std::string_view json) {
        root[Json::json_pointer(pointer)] = Json::parse(json);
        return *this;
    }
    GltfFolder& paint(std::string_view material) {
        return set("/materials/0", material).set("/meshes/0/primitives/0/material", "0");
    }

    std::filesystem::path file() const {
        write("data.bin", buffer);
        return write("room.GLTF", root.dump(1));
    }
    LoadedModel read() const { return must_read(file()); }
    Material material() const { return read().model.materials.at(0); }

    std::string buffer;
    Json root =
        Json::parse(R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "data.bin", "byteLength": 1}],
        "scenes": [{"nodes": [0]}], "nodes": [{"name": "floor", "mesh": 0}], "accessors": [],
        "meshes": [{"primitives": [{"mode": 6, "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}}]}],
        "images": [{"uri": "a%20b.png"}], "samplers": [{"magFilter": 9728}], "textures": [{"source": 0, "sampler": 0}]})");
};

constexpr std::string_view rich_material = R"({"name": "rich", "alphaMode": "MASK", "alphaCutoff": 0.25,
    "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 1, 1], "baseColorTexture": {"index": 0},
        "metallicRoughnessTexture": {"index": 0}, "metallicFactor": 0.25, "roughnessFactor": 0.75},
    "normalTexture": {"index": 0, "scale": 2}, "emissiveFactor": [1, 0.5, 0],
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})";

void expect_rich(const Material& material) {
    EXPECT_TRUE(close_to(material.color, vec3(188 / 255.0F, 0, 1), 2e-3F));
    EXPECT_TRUE(close_to(material.emission, 4.0F * vec3(1, 188 / 255.0F, 0), 1e-2F));
    EXPECT_TRUE(material.alpha_mode == AlphaMode::mask && material.alpha_cutoff == 0.25F);
    EXPECT_TRUE(material.metallic == 0.25F && material.roughness == 0.75F && material.normal_strength == 2);
    ASSERT_TRUE(material.texture && material.normal_map && material.roughness_metal_map &&
                material.emission_map);
    EXPECT_TRUE(material.texture->nearest && material.texture->has_alpha);
    EXPECT_EQ(material.emission_map->mean_color, vec3(1)) << "the glow is even, and not that of the texture";
}

}  // namespace

TEST(Gltf, StripsFansAndSparseAccessorsGiveTheirFaces) {
    EXPECT_EQ(GltfFolder().read().area, 12);
    GltfFolder strip;
    strip.add<std::uint16_t>("SCALAR", {0, 1, 3, 2, 2});
    const LoadedModel floor =
        strip.set("/meshes/0/primitives/0/mode", "5").set("/meshes/0/primitives/0/indices", "3").read();
    EXPECT_TRUE(floor.area == 12 && floor.model.mesh().triangle_count() == 2);
    for (const vec3 normal : floor.model.normals) EXPECT_EQ(normal, world_up);

    GltfFolder sparse;
    sparse.add<std::uint16_t>("SCALAR", {2, 3});
    sparse.add<float>("VEC3", {8, 0, 3, 8, 0, 0});
    sparse.set(
        "/accessors/0/sparse",
        R"({"count": 2, "indices": {"bufferView": 3, "componentType": 5123}, "values": {"bufferView": 4}})");
    EXPECT_EQ(sparse.read().area, 24);
}

TEST(Gltf, NodesPlaceNameAndRepeatTheirMeshes) {
    GltfFolder folder;
    folder.add<float>("VEC3", {0, 1, 0, 0, 2, 0, 0, 3, 0});
    folder.set(
        "/nodes",
        R"([{"name": "a\nb", "translation": [10, 0, 0], "children": [1, 2]}, {"mesh": 0, "scale": [-2, 1, 1]},
        {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 3}}}}, {"name": "in no scene", "mesh": 0}])");
    const LoadedModel read = folder.read();
    EXPECT_EQ(part_names(read.model), (std::vector<std::string>{"a b", "a b_2"}));
    EXPECT_EQ(read.area, 24 + 3 * 12);
    EXPECT_TRUE(read.model.bounds.min == vec3(2, 0, 0) && read.model.bounds.max == vec3(14, 3, 3));
    for (const vec3 normal : read.model.normals) EXPECT_EQ(normal, world_up);
}

TEST(Gltf, AToonOutlineIsLeftOutButARoomIsNot) {
    const auto triangles = [](std::string_view material, std::vector<std::uint16_t> indices) {
        GltfFolder folder;
        folder.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1});
        folder.add("SCALAR", std::move(indices));
        folder.set("/meshes/0/primitives/1",
                   R"({"attributes": {"POSITION": 3}, "indices": 4, "material": 0})");
        return folder.set("/materials/0/name", material).read().model.mesh().triangle_count();
    };
    const std::vector<std::uint16_t> inward{0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    EXPECT_EQ(triangles(R"("Outline")", inward), 2U);
    EXPECT_EQ(triangles(R"("Outline")", {inward.rbegin(), inward.rend()}), 6U);
    EXPECT_EQ(triangles(R"("Walls")", inward), 6U);
}

TEST(Gltf, ATextureKeepsItsUvSetAndTransform) {
    GltfFolder folder;
    folder.paint(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}})");
    EXPECT_EQ(folder.read().model.uvs.at(0), vec2(0.5, 0.75));
    // As the extension's own example has it: a quarter turn takes +u to -v.
    folder.set(
        "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
        fmt::format(R"({{"scale": [2, 8], "rotation": {}, "offset": [10, 20]}})", std::numbers::pi / 2));
    EXPECT_LT(glm::distance(folder.read().model.uvs.at(0), vec2(12, 1 - 19)), 1e-5F);
}

TEST(Gltf, MaterialsAndLightsOutlastAnExportAndARecording) {
    GltfFolder folder;
    folder.paint(rich_material).set("/nodes/0/children", "[1]");
    folder.set(
        "/nodes/1",
        R"({"translation": [1, 2, 3], "rotation": [0, 1, 0, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}})");
    folder.set("/extensions/KHR_lights_punctual/lights",
               R"([{"type": "spot", "intensity": 70, "spot": {"outerConeAngle": 0.5}}])");
    const auto model = std::make_shared<const Model>(folder.read().model);
    ASSERT_TRUE(
        write_glb(folder.path() / "out.glb", std::vector<ExportedPart>{{"floor", model}}, model->lights));
    const Json recorded = model_to_json(*model);
    for (const Model& each :
         {*model, must_read(folder.path() / "out.glb").model, *model_from_json({recorded, ""})}) {
        expect_rich(each.materials.at(0));
        EXPECT_EQ(each.uvs, model->uvs);
        const Light& light = each.lights.at(0);
        EXPECT_TRUE(light.kind == Light::Kind::spot && light.intensity == 70 && light.cone == 0.5F);
        EXPECT_TRUE(light.position == vec3(1, 2, 3) && close_to(light.direction, vec3(0, 0, 1), 1e-6F));
    }
}

TEST(Gltf, MaterialExtensionsAreTranslated) {
    EXPECT_TRUE(GltfFolder().paint(R"({"extensions": {"KHR_materials_unlit": {}}})").material().unlit);
    EXPECT_EQ(GltfFolder()
                  .paint(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}})")
                  .material()
                  .opacity,
              1);
    EXPECT_LT(GltfFolder()
                  .paint(R"({"pbrMetallicRoughness": {"metallicFactor": 0},
        "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})")
                  .material()
                  .opacity,
              0.3F);
    const Material older =
        GltfFolder()
            .paint(R"({"alphaMode": "BLEND", "extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [1, 0, 0, 0.5], "diffuseTexture": {"index": 0}, "glossinessFactor": 0.75}}})")
            .material();
    EXPECT_TRUE(older.color == vec3(1, 0, 0) && older.opacity == 0.5F && older.texture);
    EXPECT_TRUE(older.roughness == 0.25F && older.metallic == 0);
}

TEST(Gltf, ImagesMayBeWebPAndThoseThatCannotBeReadAreWarnings) {
    const auto with_image = [](std::string_view uri) {
        GltfFolder folder;
        folder.write("basis.ktx2", "\xABKTX 20\xBB\r\n\x1A\n");
        folder.paint(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
        folder.set("/textures/0", R"({"extensions": {"EXT_texture_webp": {"source": 0}}})")
            .root["images"][0]["uri"] = uri;
        return folder.read();
    };
    const LoadedModel webp =
        with_image("data:image/webp;base64,UklGRh4AAABXRUJQVlA4TBEAAAAvAAAAAAdQiirUo/+BiOh/AAA=");
    ASSERT_TRUE(webp.model.materials[0].texture) << all_warnings(webp);
    EXPECT_EQ(webp.model.materials[0].texture->image.pixels()->rgba,
              (std::vector<std::uint8_t>{10, 20, 30, 255}));
    EXPECT_TRUE(mentions(all_warnings(with_image("gone.png")), "image 'gone.png' was not found"));
    EXPECT_TRUE(mentions(all_warnings(with_image("basis.ktx2")), "KTX2"));
    EXPECT_TRUE(mentions(all_warnings(with_image("https://example.invalid/x.png")), "is not a local file"));
}

TEST(Gltf, ASplineIsResampledAndARigidMeshFollowsItsNode) {
    GltfFolder folder;
    folder.add<float>("SCALAR", {2, 4});
    // y = t³, with its tangents.
    folder.add<float>("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 0, 0});
    folder.set("/animations/0",
               R"({"name": "rise", "samplers": [{"input": 3, "output": 4, "interpolation": "CUBICSPLINE"}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}, {"sampler": 0, "target": {"path": "pointer"}}]})");
    const Result<RawModel> raw = read_model(folder.file());
    ASSERT_TRUE(raw && raw->rig);
    const Clip& clip = raw->rig->clips.at(0);
    EXPECT_TRUE(clip.name == "rise" && clip.seconds == 2);
    for (const float t : {0.0F, 0.3F, 1.1F, 2.0F})
        EXPECT_NEAR(posed(*raw->rig, clip, t).at(0).y, t * t * t, 0.01);
    EXPECT_EQ(raw->sources.back().filename(), "data.bin");
}

TEST(Gltf, AFaultIsNamed) {
    const std::array<std::string_view, 3> cases[] = {
        {"/asset/version", R"("1.0")", "this is glTF 1.0"},
        {"/extensionsRequired", R"(["ACME_voxels"])", "needs the extension 'ACME_voxels'"},
        {"/buffers/0/uri", R"("gone.bin")", "'gone.bin' was not found"},
        {"/buffers/0/uri", R"("https://example.invalid/x.bin")", "is not a local file"},
        {"/bufferViews/0/byteLength", "999", "'data.bin' is cut short"},
        {"/accessors/0/count", "5", "accessor 0 runs past the end"},
        {"/accessors/0/count", "4000000000", "20 million triangles"},
        {"/accessors/0/type", R"("VEC2")", "2 components where 3"},
        {"/accessors/1/count", "3", "3 values of TEXCOORD_0 for 4 vertices"},
        {"/meshes/0/primitives/0/indices", "0", "vertex index 4 is out of range"},
        {"/meshes/0/primitives/0/mode", "0", "point cloud"},
        {"/meshes/0/primitives/0/material", "7", "material 7 is named, but the file has 0"},
        {"/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression", R"({"bufferView": 0})",
         "Draco data"},
        {"/bufferViews/0/extensions/EXT_meshopt_compression",
         R"({"buffer": 0, "byteLength": 40, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES"})",
         "meshopt data"},
        {"/bufferViews/0/extensions/EXT_meshopt_compression",
         R"({"buffer": 0, "byteLength": 40, "byteStride": 12, "count": 2000000000})", "limit of 2 GiB"},
        {"/nodes/0/children", "[0]", "loop"},
        {"/nodes/0/mesh", "3", "mesh 3 is named"},
        {"/nodes/0/scale", "[1e308, 1, 1]", "not a finite number"}};
    for (const auto& [pointer, value, cause] : cases)
        EXPECT_TRUE(mentions(refusal_of(GltfFolder().set(std::string(pointer), value).file()), cause));
    const ScratchFolder folder;
    EXPECT_TRUE(
        mentions(refusal_of(folder.write("a.gltf", "{\n\"asset\": {\n,}}")), "a.gltf:3: not valid JSON"));
    EXPECT_TRUE(mentions(refusal_of(folder.write("a.glb", "Kaydara FBX Binary  ")), "this is an FBX model"));
    EXPECT_TRUE(mentions(refusal_of(folder.write("a.glb", "")), "the file is empty"));
}

TEST(Gltf, AFileThatIsCutAnywhereIsRefused) {
    GltfFolder folder;
    const auto model = std::make_shared<const Model>(folder.read().model);
    ASSERT_TRUE(write_glb(folder.path() / "out.glb", std::vector<ExportedPart>{{"floor", model}}));
    const std::string whole = read_bytes(folder.path() / "out.glb");
    for (std::size_t size = 4; size < whole.size(); size += 7)
        EXPECT_TRUE(mentions(refusal_of(folder.write("cut.glb", whole.substr(0, size))), "cut short"))
            << size;
}

}  // namespace diorama::test
