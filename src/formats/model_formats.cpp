#include "formats/model_formats.h"

#include "formats/encoding.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

struct ForeignFormat {
    std::string_view endings;  ///< Each between spaces.
    std::string_view kind;
    std::string_view advice = "open it in Blender, and export it as glTF (.glb)";
};

constexpr std::string_view export_as_fbx = "export it from its program as FBX";

constexpr ForeignFormat foreign_formats[] = {
    {" .blend .blend1 ", "a Blender file", "in Blender, export it as glTF (.glb)"},
    {" .usd .usda .usdc .usdz ", "a USD model"},
    {" .3ds ", "a 3D Studio model"},
    {" .abc ", "an Alembic model"},
    {" .x3d .wrl ", "an X3D or VRML model"},
    {" .skp ", "a SketchUp model", "in SketchUp, export it as COLLADA (.dae) or glTF (.glb)"},
    {" .max ", "a 3ds Max scene", export_as_fbx},
    {" .ma .mb ", "a Maya scene", export_as_fbx},
    {" .c4d ", "a Cinema 4D scene", export_as_fbx},
    {" .3dm ", "a Rhino model", export_as_fbx},
    {" .rvt ", "a Revit model", export_as_fbx},
    {" .unity .prefab .unitypackage ", "a Unity file", "export it with Unity's FBX Exporter"},
    {" .umap .uasset ", "an Unreal file", "in Unreal, export it as glTF (.glb) or FBX"},
    {" .tscn .scn ", "a Godot scene", "in Godot, export the scene as glTF (.glb)"},
    {" .vox ", "a MagicaVoxel model", "in MagicaVoxel, export it as OBJ"},
    {" .sh3d ", "a Sweet Home 3D home", "in Sweet Home 3D, export the 3D view as OBJ"},
    {" .bsp .vmf .ogz .wad ", "a game's own level", "export it from its editor as OBJ"},
    {" .dwg .dxf .ifc .step .stp .iges .igs .3mf ", "a CAD model",
     "export it from its program as glTF (.glb), OBJ or STL"},
    {" .las .laz .e57 .pcd .pts .xyz .splat .spz ", "a point cloud",
     "export a mesh, as glTF (.glb), OBJ or PLY"},
    {" .kmz .zae ", "a zipped COLLADA model", "unzip it, and open the .dae file"},
    {" .drc ", "a bare Draco mesh", "export it as glTF (.glb), with or without Draco"},
    {" .vrm ", "a VRM avatar", "it is glTF inside, so rename it to .glb"},
};

}  // namespace

std::optional<ModelFormat> model_format_of(const std::filesystem::path& file) {
    constexpr std::pair<std::string_view, ModelFormat> formats[] = {
        {".obj", ModelFormat::obj}, {".glb", ModelFormat::gltf},    {".gltf", ModelFormat::gltf},
        {".fbx", ModelFormat::fbx}, {".dae", ModelFormat::collada}, {".ply", ModelFormat::ply},
        {".stl", ModelFormat::stl}};
    const std::string ending = loose_key(path_text(file.extension()));
    for (const auto& [known, format] : formats) {
        if (ending == known) return format;
    }
    return std::nullopt;
}

Status check_model_format(const std::filesystem::path& file) {
    const std::string ending = fmt::format(" {} ", loose_key(path_text(file.extension())));
    for (const ForeignFormat& format : foreign_formats) {
        std::error_code ignored;
        if (format.endings.find(ending) != std::string_view::npos && is_regular_file(file, ignored))
            return fail("{}: this is {}, which cannot be read; {}", path_text(file), format.kind,
                        format.advice);
    }
    return {};
}

}  // namespace diorama
