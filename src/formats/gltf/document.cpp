#include "formats/gltf/document.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama::gltf {
namespace {

using Tree = nlohmann::json;

template <typename Number>
Number number_at(const void* bytes) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

template <typename Integer>
double integer_at(const unsigned char* bytes, bool normalized) {
    const auto value = static_cast<double>(number_at<Integer>(bytes));
    return normalized ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
}

[[noreturn]] void refuse_version(std::string_view version) {
    refuse_draft("this is glTF {:.10}, and only glTF 2 can be read; export it again as glTF 2.0", version);
}

/// The JSON chunk of a GLB file, and its binary chunk.
std::pair<std::string_view, std::string_view> split_glb(std::string_view bytes) {
    if (bytes.size() < 20) refuse_draft("the file is cut short, within its header");
    if (const auto version = number_at<std::uint32_t>(&bytes[4]); version != 2)
        refuse_version(std::to_string(version));
    const auto stated_size = number_at<std::uint32_t>(&bytes[8]);
    if (bytes.size() < stated_size)
        refuse_draft("the file is cut short: it has {} of its {} bytes", bytes.size(), stated_size);
    std::pair<std::string_view, std::string_view> chunks;
    for (bytes = bytes.substr(0, std::max(stated_size, 20U)).substr(12); bytes.size() >= 8;) {
        const auto length = number_at<std::uint32_t>(bytes.data());
        if (length > bytes.size() - 8) refuse_draft("the file is damaged: a chunk runs past its end");
        if (bytes.substr(4, 4) == "JSON" && chunks.first.empty()) chunks.first = bytes.substr(8, length);
        if (bytes.substr(4, 3) == "BIN" && chunks.second.empty()) chunks.second = bytes.substr(8, length);
        bytes.remove_prefix(8 + std::size_t{length});
    }
    if (chunks.first.empty()) refuse_draft("the file is damaged: it has no JSON chunk");
    return chunks;
}

Tree parse_tree(std::string_view bytes, bool has_lines) {
    const std::string text = normalize_text(std::string(bytes.substr(0, bytes.find_last_not_of('\0') + 1)) +
                                            (bytes.starts_with("\xFF\xFE") ? std::string(1, '\0') : ""));
    if (const std::size_t first = text.find_first_not_of(" \t\n");
        first == std::string::npos || text[first] != '{')
        refuse_draft("wrong format: this is neither a GLB file nor glTF's JSON");
    try {
        return Tree::parse(text);
    } catch (const Tree::parse_error& error) {
        const std::string_view what = error.what();
        const std::string_view before =
            std::string_view(text).substr(0, std::max<std::size_t>(error.byte, 1) - 1);
        throw DraftFault{fmt::format("not valid JSON: {:.200}", what.substr(what.find(": ") + 2)),
                         has_lines ? 1 + static_cast<std::size_t>(std::ranges::count(before, '\n')) : 0};
    }
}

/// What tools keep in `extras` is of no use here, and may be large.
void prune(Tree& tree, int depth) {
    if (depth > 64) refuse_draft("its JSON is nested more than 64 deep");
    if (tree.is_object()) tree.erase("extras");
    if (!tree.is_structured()) return;
    for (Tree& child : tree) prune(child, depth + 1);
}

/// The objects in the list under a key; none where it is absent.
std::vector<Tree*> objects_in(Tree& owner, const char* key) {
    std::vector<Tree*> objects;
    const auto list = owner.find(key);
    if (list == owner.end()) return objects;
    if (!list->is_array()) refuse_draft("\"{}\" must be a list", key);
    for (Tree& object : *list) {
        if (!object.is_object()) refuse_draft("\"{}\" must be a list of objects", key);
        objects.push_back(&object);
    }
    return objects;
}

std::string take_text(Tree& object, const char* key) {
    Tree& text = object[key];
    return text.is_string() ? std::move(text.get_ref<std::string&>()) : "";
}

void check_version(Tree& root) {
    if (!root["asset"].is_object() && (root["meshes"].is_object() || root["nodes"].is_object()))
        refuse_version("1");
    if (!root["asset"].is_object())
        refuse_draft("wrong format: this is a JSON document, but not glTF: it has no \"asset\"");
    const Tree& version = root["asset"]["version"];
    const std::string text = version.is_string() ? version.get<std::string>() : version.dump();
    if (!text.starts_with('2')) refuse_version(version.is_null() ? "1" : text);
    root["asset"]["version"] = "2.0";
}

/// Others change only the looks, or what is not shown here.
void check_required_extensions(const tinygltf::Model& model) {
    constexpr std::string_view understood[] = {"KHR_draco_mesh_compression",
                                               "EXT_meshopt_compression",
                                               "KHR_meshopt_compression",
                                               "KHR_mesh_quantization",
                                               "EXT_mesh_gpu_instancing",
                                               "KHR_node_",
                                               "KHR_materials_",
                                               "KHR_texture_",
                                               "EXT_texture_",
                                               "MSFT_texture_",
                                               "KHR_lights_",
                                               "EXT_lights_",
                                               "KHR_technique",
                                               "KHR_animation_",
                                               "KHR_xmp",
                                               "KHR_interactivity",
                                               "CESIUM_RTC"};
    for (const std::string& name : model.extensionsRequired) {
        if (std::ranges::none_of(understood, [&](std::string_view start) { return name.starts_with(start); }))
            refuse_draft("it needs the extension {}, which cannot be read; export it without",
                         obj::excerpt(name));
    }
}

/// Respells what glTF allows and tinygltf refuses.
void suit_tinygltf(Tree& root) {
    for (Tree* mesh : objects_in(root, "meshes")) {
        for (Tree* primitive : objects_in(*mesh, "primitives")) {
            if (!primitive->contains("indices") || !(*primitive)["attributes"].is_object()) continue;
            (*primitive)["attributes"][indices_attribute] = (*primitive)["indices"];
            primitive->erase("indices");
        }
    }
    for (Tree* skin : objects_in(root, "skins")) skin->emplace("inverseBindMatrices", -1);
    for (Tree* animation : objects_in(root, "animations")) {
        for (Tree* channel : objects_in(*animation, "channels")) {
            if (Tree& target = (*channel)["target"]; target.is_object()) target.emplace("node", -1);
        }
    }
    for (const char* key : {"buffers", "images", "cameras"}) root.erase(key);
}

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        text += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return text;
}

/// Empty if it is not base64.
std::string bytes_of_data_uri(std::string uri) {
    const std::size_t start = uri.find(";base64,");
    if (start == std::string::npos) return {};
    uri.replace(0, start, "data:application/octet-stream");  // tinygltf knows only a few types.
    std::vector<unsigned char> bytes;
    std::string type;
    tinygltf::DecodeDataURI(&bytes, type, uri, 0, false);
    return {bytes.begin(), bytes.end()};
}

std::string meshopt_decoded(const tinygltf::Value& packing, std::string_view packed, int view) {
    const auto text_of = [&](const char* key) { return member(packing, key).Get<std::string>(); };
    const double stated_count = number_or(member(packing, "count"), 0);
    const double stated_stride = number_or(member(packing, "byteStride"), 0);
    if (!(stated_count >= 1 && stated_stride >= 1 && stated_count * stated_stride <= max_model_bytes))
        refuse_draft("buffer view {} would unpack to nothing, or to over the limit of 2 GiB", view);
    const auto count = static_cast<std::size_t>(stated_count);
    const auto stride = static_cast<std::size_t>(stated_stride);
    const std::string mode = text_of("mode");
    const std::string filter = text_of("filter");
    const auto* data = reinterpret_cast<const unsigned char*>(packed.data());

    std::string bytes(count * stride, '\0');
    int error = -2;
    const bool of_indices = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride % 4 == 0 && stride <= 256)
        error = meshopt_decodeVertexBuffer(bytes.data(), count, stride, data, packed.size());
    if (mode == "TRIANGLES" && of_indices && count % 3 == 0)
        error = meshopt_decodeIndexBuffer(bytes.data(), count, stride, data, packed.size());
    if (mode == "INDICES" && of_indices)
        error = meshopt_decodeIndexSequence(bytes.data(), count, stride, data, packed.size());
    if (error != 0 && packed.starts_with('\xA1'))
        refuse_draft(
            "its meshopt compression is newer than this build's library; pack it with "
            "EXT_meshopt_compression");
    if (error != 0) refuse_draft("the meshopt data of buffer view {} is damaged", view);

    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (!filter.empty() && filter != "NONE") {
        refuse_draft("buffer view {} has the meshopt filter {}, which cannot be read", view,
                     obj::excerpt(filter));
    }
    return bytes;
}

std::size_t element_size(const Elements& shape) {
    return static_cast<std::size_t>(shape.width) * tinygltf::GetComponentSizeInBytes(shape.component_type);
}

}  // namespace

double Elements::at(std::size_t element, int component) const {
    const unsigned char* start = data + element * stride;
    const auto of = [&]<typename Integer>(Integer) {
        return integer_at<Integer>(start + component * sizeof(Integer), normalized);
    };
    switch (component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return of(std::int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return of(std::uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return of(std::int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return of(std::uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_INT:
            return of(std::int32_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return of(std::uint32_t{});
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return number_at<float>(start + component * sizeof(float));
        default:
            return number_at<double>(start + component * sizeof(double));
    }
}

vec4 Elements::vector(std::size_t element) const {
    vec4 value(0);
    for (int i = 0; i < std::min(width, 4); ++i) value[i] = static_cast<float>(at(element, i));
    return value;
}

GltfDocument::GltfDocument(const std::filesystem::path& file, const Allowance& allow, SceneDraft& draft)
    : file_(file), allow_(allow), draft_(draft), bytes_(read_model_bytes(file, "a glTF model", allow)) {
    const bool is_binary = bytes_.starts_with("glTF");
    std::string_view text = bytes_;
    if (is_binary) std::tie(text, binary_chunk_) = split_glb(bytes_);
    Tree root = parse_tree(text, !is_binary);
    check_version(root);
    prune(root, 0);
    // Buffers and images are read here, when they are needed, so tinygltf opens no file.
    for (Tree* buffer : objects_in(root, "buffers")) buffers_.push_back({take_text(*buffer, "uri")});
    for (Tree* image : objects_in(root, "images")) {
        const Tree view = (*image)["bufferView"];
        images_.push_back({take_text(*image, "name"), take_text(*image, "uri"),
                           view.is_number_integer() ? view.get<int>() : -1});
    }
    suit_tinygltf(root);

    const std::string suited = root.dump();
    root = {};
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &error, &warning, suited.data(),
                                                  static_cast<unsigned>(suited.size()), "")) {
        error.erase(error.find_last_not_of(".\n ") + 1);
        refuse_draft("not valid glTF: {:.200}", error.substr(error.rfind('\n') + 1));
    }
    check_required_extensions(model_);
}

std::string_view GltfDocument::buffer(int index) {
    BufferSource& source = entry_of(buffers_, index, "buffer");
    if (source.bytes) return *source.bytes;
    if (source.uri.empty() && (index > 0 || binary_chunk_.empty()))
        refuse_draft("buffer {} has no data", index);
    if (source.uri.empty()) return binary_chunk_;
    if (source.uri.starts_with("data:"))
        return source.bytes.emplace(bytes_of_data_uri(std::move(source.uri)));

    const std::string code_page = "UTF-8";
    FileSearch search(file_.parent_path(), code_page);
    const std::string name = percent_decoded(source.uri);
    const auto found = search.find(name, file_.parent_path());
    if (!found) refuse_draft("its buffer {} {}", obj::excerpt(name), why_not_found(name));
    std::error_code ignored;
    allow_(std::min(std::filesystem::file_size(*found, ignored), max_model_bytes));
    auto bytes = read_binary_file(*found, max_model_bytes);
    if (!bytes) refuse_draft("{}", bytes.error().message);
    draft_.sources.push_back(*found);
    return source.bytes.emplace(std::move(*bytes));
}

std::string_view GltfDocument::stretch(int buffer_index, double offset, double length, int view_index) {
    const std::string_view bytes = buffer(buffer_index);
    if (!(offset >= 0 && length >= 0 && offset + length <= static_cast<double>(bytes.size()))) {
        const std::string& uri = buffers_[buffer_index].uri;
        refuse_draft("buffer {} is cut short: it has {} bytes, and buffer view {} needs {:.0f}",
                     uri.empty() ? std::to_string(buffer_index) : obj::excerpt(uri), bytes.size(), view_index,
                     offset + length);
    }
    return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
}

std::string_view GltfDocument::view(int index) {
    const tinygltf::BufferView& view = entry_of(model_.bufferViews, index, "buffer view");
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const tinygltf::Value& packing = extension(view.extensions, name);
        if (!packing.IsObject()) continue;
        std::string& decoded = decoded_views_[index];
        if (!decoded.empty()) return decoded;
        const std::string_view packed =
            stretch(index_in(member(packing, "buffer")), number_or(member(packing, "byteOffset"), 0),
                    number_or(member(packing, "byteLength"), 0), index);
        return decoded = meshopt_decoded(packing, packed, index);
    }
    return stretch(view.buffer, static_cast<double>(view.byteOffset), static_cast<double>(view.byteLength),
                   index);
}

Elements GltfDocument::in_view(Elements shape, int view_index, std::size_t offset, int accessor) {
    if (tinygltf::GetComponentSizeInBytes(shape.component_type) <= 0)
        refuse_draft("accessor {} has the unknown component type {}", accessor, shape.component_type);
    const std::size_t size = element_size(shape);
    if (shape.count > 3 * max_triangles) check_draft_size(0, max_triangles + 1);
    if (view_index < 0 || shape.count == 0) {
        static constexpr std::array<unsigned char, 16 * sizeof(double)> zeros{};
        shape.data = zeros.data();
        return shape;
    }
    const std::string_view bytes = view(view_index);
    const std::size_t stride = model_.bufferViews[view_index].byteStride;
    shape.stride = stride > 0 ? stride : size;
    if (offset > bytes.size() || (shape.count - 1) * shape.stride + size > bytes.size() - offset)
        refuse_draft("accessor {} runs past the end of buffer view {}", accessor, view_index);
    shape.data = reinterpret_cast<const unsigned char*>(bytes.data()) + offset;
    return shape;
}

std::string GltfDocument::densified(const Elements& base, int accessor) {
    const auto& sparse = model_.accessors[accessor].sparse;
    const auto count = static_cast<std::size_t>(std::max(sparse.count, 0));
    const Elements places =
        in_view({.count = count, .width = 1, .component_type = sparse.indices.componentType},
                sparse.indices.bufferView, sparse.indices.byteOffset, accessor);
    const Elements values =
        in_view({.count = count, .width = base.width, .component_type = base.component_type},
                sparse.values.bufferView, sparse.values.byteOffset, accessor);
    const std::size_t size = element_size(base);
    std::string dense(base.count * size, '\0');
    for (std::size_t i = 0; i < base.count; ++i)
        std::memcpy(&dense[i * size], base.data + i * base.stride, size);
    for (std::size_t i = 0; i < count; ++i) {
        const double place = places.at(i);
        if (!(place >= 0 && place < static_cast<double>(base.count)))
            refuse_draft("sparse accessor {} sets element {}, of only {}", accessor, place, base.count);
        std::memcpy(&dense[static_cast<std::size_t>(place) * size], values.data + i * values.stride, size);
    }
    return dense;
}

Elements GltfDocument::elements(int accessor, int width) {
    const tinygltf::Accessor& given = entry_of(model_.accessors, accessor, "accessor");
    Elements result = in_view({.count = given.count,
                               .width = tinygltf::GetNumComponentsInType(given.type),
                               .component_type = given.componentType,
                               .normalized = given.normalized},
                              given.bufferView, given.byteOffset, accessor);
    if (result.width < width)
        refuse_draft("accessor {} has {} components where {} are needed", accessor, result.width, width);
    if (!given.sparse.isSparse) return result;
    std::string& dense = dense_accessors_[accessor];
    if (dense.empty()) dense = densified(result, accessor);
    result.data = reinterpret_cast<const unsigned char*>(dense.data());
    result.stride = element_size(result);
    return result;
}

DraftImage GltfDocument::image(int index) {
    ImageSource& source = entry_of(images_, index, "image");
    if (!source.uri.empty() && !source.uri.starts_with("data:")) return {percent_decoded(source.uri)};
    DraftImage image{.name = source.name.empty() ? fmt::format("image {}", index) : source.name,
                     .embedded = true};
    image.bytes = source.buffer_view >= 0 ? std::string(view(source.buffer_view))
                                          : bytes_of_data_uri(std::move(source.uri));
    return image;
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
    static const tinygltf::Value none;
    return object.Has(key) ? object.Get(key) : none;
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value none;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : none;
}

double number_or(const tinygltf::Value& value, double fallback) {
    return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

int index_in(const tinygltf::Value& value) {
    return static_cast<int>(std::clamp(number_or(value, -1), -1.0, 2e9));
}

vec4 vector_or(const tinygltf::Value& list, vec4 fallback) {
    for (int i = 0; i < 4 && static_cast<std::size_t>(i) < list.ArrayLen(); ++i)
        fallback[i] = static_cast<float>(number_or(list.Get(i), fallback[i]));
    return fallback;
}

glm::dvec4 vector_or(const std::vector<double>& list, glm::dvec4 fallback) {
    for (int i = 0; i < 4 && static_cast<std::size_t>(i) < list.size(); ++i) fallback[i] = list[i];
    return fallback;
}

}  // namespace diorama::gltf
