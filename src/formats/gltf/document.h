// A glTF or GLB file as tinygltf parses it, with checked access to its data. Faults are thrown as
// `DraftFault`.
#pragma once

#include <tiny_gltf.h>

#include "formats/model/isolation.h"

namespace diorama::gltf {

/// tinygltf rejects indices without a buffer view, and Draco's have none. They are passed as this attribute
/// instead.
inline const std::string indices_attribute = "_DIORAMA_INDICES";

/// The elements of an accessor, whatever their type, stride and compression.
struct Elements {
    const unsigned char* data = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;
    int width = 0;
    int component_type = 0;
    bool normalized = false;

    double at(std::size_t element, int component = 0) const;
    /// Missing components are 0.
    vec4 vector(std::size_t element) const;
};

struct ImageSource {
    std::string name;
    std::string uri;
    int buffer_view = -1;
};

class GltfDocument {
public:
    GltfDocument(const std::filesystem::path& file, const Allowance& allow, SceneDraft& draft);

    const tinygltf::Model& model() const { return model_; }
    /// Refuses an accessor with fewer components than `width`.
    Elements elements(int accessor, int width);
    std::string_view view(int index);
    DraftImage image(int index);

private:
    struct BufferSource {
        std::string uri;
        std::optional<std::string> bytes;
    };

    std::string_view buffer(int index);
    std::string_view stretch(int buffer_index, double offset, double length, int view_index);
    Elements in_view(Elements shape, int view_index, std::size_t offset, int accessor);
    std::string densified(const Elements& base, int accessor);

    std::filesystem::path file_;
    const Allowance& allow_;
    SceneDraft& draft_;
    std::string bytes_;
    std::string_view binary_chunk_;
    tinygltf::Model model_;
    std::vector<BufferSource> buffers_;
    std::vector<ImageSource> images_;
    std::map<int, std::string> decoded_views_;
    std::map<int, std::string> dense_accessors_;
};

/// Returns `list[index]`, or throws a `DraftFault` if the index is out of range.
template <typename List>
auto& entry_of(List& list, int index, std::string_view what) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size())
        refuse_draft("{} {} is named, but the file has {}", what, index, list.size());
    return list[index];
}

/// `member` and `extension` return a null value if the key is absent.
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key);
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name);
double number_or(const tinygltf::Value& value, double fallback);
int index_in(const tinygltf::Value& value);
vec4 vector_or(const tinygltf::Value& list, vec4 fallback);
glm::dvec4 vector_or(const std::vector<double>& list, glm::dvec4 fallback);

}  // namespace diorama::gltf
