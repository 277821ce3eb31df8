#include "formats/file_kind.h"

#include <algorithm>

namespace diorama {
namespace {

using namespace std::string_view_literals;

struct FileSignature {
    std::string_view bytes;
    std::string_view kind;
    std::size_t offset = 0;
};

constexpr FileSignature file_signatures[] = {
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
    {"GIF87a", "a GIF image"},
    {"GIF89a", "a GIF image"},
    {"II*\0"sv, "a TIFF image"},
    {"MM\0*"sv, "a TIFF image"},
    {"WEBPVP8", "a WebP image", 8},
    {"ftypheic", "a HEIC image", 4},
    {"ftypavif", "an AVIF image", 4},
    {"DDS |\0"sv, "a DDS image"},
    {"\xABKTX 20", "a KTX2 (Basis Universal) image"},
    {"\xABKTX", "a KTX image"},
    {"v/1\x01", "an OpenEXR image"},
    {"8BPS\0"sv, "a Photoshop image"},
    {"%PDF-", "a PDF document"},
    {"PK\x03\x04", "a ZIP archive"},
    {"\x1F\x8B", "a gzip archive"},
    {"7z\xBC\xAF", "a 7-Zip archive"},
    {"Rar!\x1A", "a RAR archive"},
    {"\x28\xB5\x2F\xFD", "a Zstandard archive or a compressed Blender file"},
    {"version https://git-lfs", "a Git LFS pointer (`git lfs pull` fetches the real file)"},
    {"Kaydara FBX Binary", "an FBX model"},
    {"; FBX ", "an FBX model"},
    {"glTF\x02\0"sv, "a glTF model"},
    {"glTF\x01\0"sv, "a glTF model"},
    {"BLENDER-v", "a Blender file"},
    {"BLENDER_v", "a Blender file"},
    {"ply\n", "a PLY model"},
    {"ply\r", "a PLY model"},
    {"PXR-USDC", "a USD model"},
    {"#usda ", "a USD model"},
    {"#VRML V", "a VRML model"},
    {"ISO-10303-21", "an IFC or STEP model"},
    {"3D Geometry File Format", "a Rhino model"},
    {"S\0k\0e\0t\0c\0h\0U\0p"sv, "a SketchUp model", 4},
    {"//Maya ASCII", "a Maya scene"},
    {"VOX \x96\0"sv, "a MagicaVoxel model"},
    {"VOX \xC8\0"sv, "a MagicaVoxel model"},
    {"\xD0\xCF\x11\xE0", "a 3ds Max, Revit or Office file"},
    {"\0\x05\x16\x07"sv, "a macOS resource file (the real one has no `._` before its name)"},
    {"\177ELF", "a program or a compiler's object file"},
    {"\x64\x86", "a compiler's object file"},
    {"{\\rtf", "a rich text document"},
    {"<!DOCTYPE html", "a web page"},
    {"<!doctype html", "a web page"},
    {"<html", "a web page"},
    {"<?xml", "an XML document"},
};

}  // namespace

std::optional<std::string_view> known_file_kind(std::string_view first_bytes) {
    const std::string_view head = first_bytes.substr(0, 1024);
    const std::string_view text = head.substr(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
    const auto holds = [&](std::string_view word) { return head.find(word) != std::string_view::npos; };
    if (text.starts_with('<') && holds("<COLLADA")) return "a COLLADA model";
    if (text.starts_with("solid") && holds("facet normal")) return "an STL model";
    for (const FileSignature& signature : file_signatures) {
        const std::string_view rest = head.substr(std::min(signature.offset, head.size()));
        if ((signature.bytes.front() == '<' ? text : rest).starts_with(signature.bytes))
            return signature.kind;
    }
    return std::nullopt;
}

}  // namespace diorama
