// Loads OBJ and MTL text from a scratch folder, and measures models without the reader's help.
#pragma once

#include <string>
#include <vector>

#include "formats/image_file.h"
#include "formats/model_file.h"
#include "support/files.h"

namespace diorama::test {

inline const RoomUnits as_written{1.0, UpAxis::y};

/// Four lines, and a face over them that has an area of 12.
inline constexpr std::string_view floor_vertices = "v 0 0 0\nv 4 0 0\nv 4 0 3\nv 0 0 3\n";
inline constexpr std::string_view floor_face = "f 1 2 3 4\n";

inline double area_of(MeshView mesh) {
    double area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t slot) { return dvec3(mesh.positions[mesh.indices[i + slot]]); };
        area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    return area;
}

inline std::vector<std::string> part_names(const Model& model) {
    std::vector<std::string> names(model.parts.size());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = model.parts[i].name;
    return names;
}

inline std::string all_warnings(const LoadedModel& obj) {
    std::string text;
    for (const std::string& warning : obj.warnings) text += warning + '\n';
    return text;
}

inline testing::AssertionResult mentions(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "'" << text << "' lacks '" << part << "'";
}

/// A refusal ends the test.
inline LoadedModel must_read(const std::filesystem::path& file, const RoomUnits& units = as_written) {
    Result<LoadedModel> obj = load_model(file, units);
    if (!obj) throw std::runtime_error(obj.error().message);
    return std::move(*obj);
}

inline std::string refusal_of(const std::filesystem::path& file) {
    const Result<LoadedModel> obj = load_model(file, as_written);
    return obj ? "it was read" : obj.error().message;
}

class ObjFolder : public ScratchFolder {
public:
    LoadedModel load(std::string_view text, const RoomUnits& units = as_written) const {
        return must_read(write("room.obj", text), units);
    }
    std::string refusal(std::string_view text) const { return refusal_of(write("room.obj", text)); }

    /// The floor, after these lines.
    LoadedModel load_floor(std::string_view head) const {
        return load(fmt::format("{}\n{}vt 0 0\nf 1/1 2/1 3/1 4/1\n", head, floor_vertices));
    }
    /// The floor in a material that has these lines, the first of which is line 2.
    LoadedModel load_painted(std::string_view lines) const {
        write("room.mtl", fmt::format("newmtl paint\n{}\n", lines));
        return load_floor("mtllib room.mtl\nusemtl paint");
    }
    /// A PNG of one row of pixels.
    std::filesystem::path write_image(const std::filesystem::path& name,
                                      std::vector<std::uint8_t> rgba = {10, 20, 30, 255}) const {
        const int width = static_cast<int>(rgba.size() / 4);
        return write(name, *encode_png({width, 1, std::move(rgba)}));
    }
};

}  // namespace diorama::test
