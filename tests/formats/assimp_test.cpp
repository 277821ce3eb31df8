// FBX, COLLADA, PLY and STL files that are written here, and formats that are not read.
#include <cmath>

#include "formats/item_model.h"
#include "formats/model/isolation.h"
#include "formats/posing.h"
#include "formats/reading.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

/// As Mixamo's joints do, its node has a pre-rotation. A clip adds a second quarter turn.
constexpr std::string_view turning_fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "UnitScaleFactor", "double", "Number", "",2.54
} }
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 { a: 10,0,0,0,0,0,0,0,20
        }
        PolygonVertexIndex: *3 { a: 0,1,-3
        }
    }
    Model: 2, "Model::vane", "Mesh" {
        Version: 232
        Properties70: {
            P: "PreRotation", "Vector3D", "Vector", "",0,0,90
            P: "Lcl Translation", "Lcl Translation", "", "A",100,0,0
        }
    }
    AnimationStack: 3, "AnimStack::turn", "" {
    }
    AnimationLayer: 4, "AnimLayer::base", "" {
    }
    AnimationCurveNode: 5, "AnimCurveNode::R", "" {
    }
    AnimationCurve: 6, "AnimCurve::", "" {
        KeyTime: *2 { a: 0,46186158000
        }
        KeyValueFloat: *2 { a: 0,90
        }
    }
    AnimationCurve: 7, "AnimCurve::", "" {
        KeyTime: *2 { a: 0,46186158000
        }
        KeyValueFloat: *2 { a: 0,0
        }
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
    C: "OO",4,3
    C: "OO",5,4
    C: "OP",5,2, "Lcl Rotation"
    C: "OP",7,5, "d|X"
    C: "OP",7,5, "d|Y"
    C: "OP",6,5, "d|Z"
}
)";

/// A wall of 400 by 300 cm, as one polygon with a doorway of 100 by 200.
std::string collada_wall(std::string_view up, std::string_view nodes = "") {
    return fmt::format(R"(<?xml version="1.0"?><COLLADA version="1.4.1">
<asset><unit meter="0.01"/><up_axis>{}</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="24">0 0 0 100 0 0 100 0 200 200 0 200 200 0 0 400 0 0 400 0 300 0 0 300</float_array>
<technique_common><accessor source="#a" count="8" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<polylist count="1"><input semantic="VERTEX" source="#v" offset="0"/><vcount>8</vcount><p>0 1 2 3 4 5 6 7</p></polylist>
</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">
<node id="n" name="north wall"><instance_geometry url="#g"/>{}</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                       up, nodes);
}

std::string ply_header(std::string_view format, int faces) {
    return fmt::format(
        "ply\nformat {} 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\n"
        "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
        format, faces);
}

constexpr std::string_view ply_vertices = "0 0 0 255 0 51\n4 0 0 0 0 0\n0 0 3 0 0 0\n";

/// Its data starts with this byte.
std::string binary_ply(char first_byte) {
    std::string body;
    for (const vec3 position : {vec3(0, 0, 0), vec3(4, 0, 0), vec3(0, 0, 3)})
        body.append(reinterpret_cast<const char*>(&position), sizeof position).append("\xFF\xFF\xFF");
    body[0] = first_byte;
    return ply_header("binary_little_endian", 1) + body + std::string("\3\0\0\0\0\1\0\0\0\2\0\0\0", 13);
}

}  // namespace

TEST(Fbx, APreRotationCountsOnceAtRestAndInAClip) {
    const Result<RawModel> raw = read_model(ScratchFolder().write("vane.FBX", turning_fbx));
    ASSERT_TRUE(raw) << raw.error().message;
    EXPECT_TRUE(raw->stated == (RoomUnits{0.0254, UpAxis::z}));
    EXPECT_EQ(part_names(raw->model), std::vector<std::string>{"vane"});
    EXPECT_TRUE(close_to(vec3(raw->positions[0]), vec3(100, 10, 0), 1e-4F));
    ASSERT_TRUE(raw->rig);
    const Clip& clip = raw->rig->clips.at(0);
    EXPECT_EQ(clip.seconds, 1);
    EXPECT_TRUE(close_to(posed(*raw->rig, clip, 0)[0], vec3(100, 10, 0), 1e-4F));
    EXPECT_TRUE(close_to(posed(*raw->rig, clip, 1)[0], vec3(90, 0, 0), 1e-4F));
}

TEST(Collada, StatesItsUnitsAndKeepsADoorwayOpen) {
    const ScratchFolder folder;
    for (const auto& [name, up] : {std::pair{"X_UP", UpAxis::x}, {"Y_UP", UpAxis::y}, {"Z_UP", UpAxis::z}})
        EXPECT_TRUE(read_model(folder.write("wall.DAE", collada_wall(name)))->stated == (RoomUnits{0.01, up}))
            << name;
    const Result<LoadedModel> item = read_item_model(folder.path() / "wall.DAE");
    EXPECT_EQ(item->area, 400 * 300 - 100 * 200);
    EXPECT_EQ(item->model.bounds.size(), vec3(400, 300, 0));
    EXPECT_EQ(item->model.stated_unit, 0.01);
    EXPECT_EQ(part_names(item->model), std::vector<std::string>{"north wall"});
}

TEST(Ply, ReadsTextAndBinaryWithTheirColors) {
    const ScratchFolder folder;
    const LoadedModel text =
        must_read(folder.write("a.ply", fmt::format("{}{}3 0 1 2", ply_header("ascii", 1), ply_vertices)));
    EXPECT_EQ(text.area, 6);
    EXPECT_TRUE(close_to(text.model.colors.at(0), vec3(1, 0, 0.2), 1e-6F) &&
                text.model.materials[0].color == vec3(1));
    for (const char first_byte : {'\0', '\n', '\r', ' '}) {
        for (const char* header_end :
             {"end_header\n", "end_header\r\n", "element edge 0\nproperty int vertex1\nend_header\n"}) {
            std::string bytes = binary_ply(first_byte);
            bytes.replace(bytes.find("end_header"), 11, header_end);
            EXPECT_NEAR(must_read(folder.write("a.ply", bytes)).area, 6, 1e-6)
                << int{first_byte} << header_end;
        }
    }
}

TEST(ModelFormats, TextMayHaveAnyEncodingAndLineEnds) {
    const std::pair<const char*, std::string> files[] = {
        {"a.fbx", std::string(turning_fbx)},
        {"a.dae", collada_wall("Z_UP")},
        {"a.ply", fmt::format("{}{}\n3 0 1 2\n", ply_header("ascii", 1), ply_vertices)},
        {"a.stl",
         "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 3 "
         "0\nendloop\nendfacet\nendsolid"}};
    const ScratchFolder folder;
    for (const auto& [name, text] : files) {
        std::string windows = "\xEF\xBB\xBF";
        std::string wide = "\xFF\xFE";
        for (const char letter : text) {
            windows += letter == '\n' ? "\r\n" : std::string{letter};
            wide += {letter, '\0'};
        }
        const double area = must_read(folder.write(name, text)).area;
        for (const std::string& spelling : {windows, wide})
            EXPECT_EQ(must_read(folder.write(name, spelling)).area, area) << name;
    }
}

TEST(ModelFormats, AFaultOrAForeignFormatIsNamed) {
    const std::string ply = binary_ply(0);
    const std::array<std::string, 3> cases[] = {
        {"a.ply", ply_header("ascii", 0).append(ply_vertices), "point cloud"},
        {"a.ply", ply_header("ascii", 2).append(ply_vertices) + "3 0 1 2\n", "cut short"},
        {"a.ply", ply_header("ascii", 1).append(ply_vertices) + "3 0 1 7\n",
         "vertex index 7 is out of range"},
        {"a.ply", ply_header("ascii", 2'000'000'000), "20 million triangles"},
        {"a.ply", ply.substr(0, ply.size() - 6), "cut short"},
        {"a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0", "cut short"},
        {"a.stl", std::string(80, '\0') + "\7" + std::string(60, '\0'), "cut short"},
        {"a.fbx", "; FBX 6.1.0 project file\nFBXHeaderExtension: { FBXVersion: 6100\n}\n", "FBX 6 or older"},
        {"a.fbx", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"a.dae", collada_wall("Y_UP").substr(0, 500), "cannot be read as COLLADA"},
        {"a.BLEND", "BLENDER-v304", "a Blender file, which cannot be read; in Blender, export it as glTF"},
        {"a.usdz", "PK\3\4", "a USD model, which cannot be read"},
        {"a.skp", "?", "export it as COLLADA"}};
    const ScratchFolder folder;
    for (const auto& [name, bytes, cause] : cases)
        EXPECT_TRUE(mentions(refusal_of(folder.write(name, bytes)), cause));
}

#ifndef _WIN32
TEST(ModelFormats, AReaderThatCrashesOrNeverEndsDoesNotTakeTheProgramWithIt) {
    // assimp follows this node into itself until its stack is full.
    const std::string loop = collada_wall("Y_UP", R"(<instance_node url="#n"/>)");
    EXPECT_TRUE(mentions(refusal_of(ScratchFolder().write("a.dae", loop)), "a.dae: the file is damaged"));

    const DraftReader endless = [](const std::filesystem::path&, const Allowance& allow) -> SceneDraft {
        for (;;) allow(0);
    };
    Progress progress;
    progress.cancelled = true;
    EXPECT_TRUE(mentions(read_isolated(endless, "a.fbx", progress).error().message, "cancelled"));
    progress.cancelled = false;
    EXPECT_TRUE(
        mentions(read_isolated(endless, "a.fbx", progress).error().message, "does not come to an end"));
}
#endif

}  // namespace diorama::test
