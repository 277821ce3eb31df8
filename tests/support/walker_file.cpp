#include "support/walker_file.h"

#include "core/json.h"

namespace diorama::test {
namespace {

class FloatBuffer {
public:
    explicit FloatBuffer(Json& root) : root_(root) {}

    /// Gives the accessor's number.
    std::size_t add(const std::vector<float>& numbers, std::size_t width) {
        const std::size_t index = root_["accessors"].size();
        const std::size_t size = numbers.size() * sizeof(float);
        root_["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", size}});
        root_["accessors"].push_back({{"bufferView", index},
                                      {"type", width == 1 ? "SCALAR" : "VEC3"},
                                      {"count", numbers.size() / width},
                                      {"componentType", 5126}});
        bytes.append(reinterpret_cast<const char*>(numbers.data()), size);
        return index;
    }

    std::string bytes;

private:
    Json& root_;
};

std::vector<float> unit_cube() {
    std::vector<float> numbers;
    for (int face = 0; face < 6; ++face) {
        for (const int corner : {0, 1, 3, 0, 3, 2}) {
            vec3 point;
            point[face % 3] = face < 3 ? -0.5F : 0.5F;
            point[(face + 1) % 3] = corner % 2 == 0 ? -0.5F : 0.5F;
            point[(face + 2) % 3] = corner < 2 ? -0.5F : 0.5F;
            numbers.insert(numbers.end(), {point.x, point.y, point.z});
        }
    }
    return numbers;
}

}  // namespace

std::filesystem::path write_walker(const ScratchFolder& folder, const Walker& walker) {
    Json root = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1]}, {"name": "hips", "children": [2, 3, 4, 5]},
            {"name": "trunk", "mesh": 0, "translation": [0, 1.2, 0], "scale": [0.5, 1.6, 0.3]},
            {"name": "nose", "mesh": 0, "translation": [0, 1.7, 0.25], "scale": [0.1, 0.1, 0.2]},
            {"name": "one", "mesh": 0, "translation": [0.15, 0.05, 0], "scale": [0.1, 0.1, 0.2]},
            {"name": "other", "mesh": 0, "translation": [-0.15, 0.05, 0], "scale": [0.1, 0.1, 0.2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}}]})");
    Json& nodes = root["nodes"];
    nodes[0]["scale"] = json_of(vec3(walker.unit));
    nodes[0]["rotation"] = json_of(yaw_pitch_roll(glm::radians(walker.yaw_degrees)));
    if (walker.names_sides) std::tie(nodes[4]["name"], nodes[5]["name"]) = std::pair("foot.L", "foot.R");
    FloatBuffer buffer(root);
    buffer.add(unit_cube(), 3);
    const std::size_t times = buffer.add({0, 0.25F, 0.5F, 0.75F, 1}, 1);
    const auto add_clip = [&](const std::string& name,
                              const std::vector<std::pair<int, std::vector<float>>>& moves) {
        if (name.empty()) return;
        Json clip{{"name", name}, {"channels", Json::array()}, {"samplers", Json::array()}};
        for (const auto& [node, keys] : moves) {
            clip["channels"].push_back({{"sampler", clip["samplers"].size()},
                                        {"target", {{"node", node}, {"path", "translation"}}}});
            clip["samplers"].push_back({{"input", times}, {"output", buffer.add(keys, 3)}});
        }
        root["animations"].push_back(clip);
    };
    add_clip(walker.idle, {{3, {0, 1.7, 0.25, 0, 1.8, 0.25, 0, 1.9, 0.25, 0, 1.8, 0.25, 0, 1.7, 0.25}}});
    // A planted foot goes back 0.8 in half a second.
    const float step = walker.root_motion ? 0.4F : 0;
    add_clip(walker.walk,
             {{1, {0, 0, 0, 0, 0, step, 0, 0, 2 * step, 0, 0, 3 * step, 0, 0, 4 * step}},
              {4, {0.15, 0.05, 0.4, 0.15, 0.05, 0, 0.15, 0.05, -0.4, 0.15, 0.3, 0, 0.15, 0.05, 0.4}},
              {5, {-0.15, 0.05, -0.4, -0.15, 0.3, 0, -0.15, 0.05, 0.4, -0.15, 0.05, 0, -0.15, 0.05, -0.4}}});
    static int written = 0;
    const std::string name = fmt::format("walker{}", ++written);
    root["buffers"] = Json::array({{{"uri", name + ".bin"}, {"byteLength", buffer.bytes.size()}}});
    folder.write(name + ".bin", buffer.bytes);
    return folder.write(name + ".gltf", root.dump());
}

}  // namespace diorama::test
