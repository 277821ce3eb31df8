#include "formats/furniture_library.h"
#include "formats/reading.h"
#include "formats/text_file.h"
#include "support/geometry.h"
#include "support/zip_builder.h"

namespace diorama::test {

using Pixels = std::vector<std::uint8_t>;

TEST(Mtl, ReadsColours) {
    const std::pair<std::string_view, vec3> cases[] = {{"Kd 0.5", vec3(0.5)},
                                                       {"kd 0.25 0.5 1 1", {0.25, 0.5, 1}},
                                                       {"Kd 255 51 0", {1, 0.2, 0}},
                                                       {"Kd 1.2 -1 0", {1, 0, 0}},
                                                       {"Ka 1 0 0", vec3(0.8)}};
    const ObjFolder folder;
    for (const auto& [lines, color] : cases) {
        EXPECT_TRUE(close_to(folder.load_painted(lines).model.materials[0].color, color, 1e-6F)) << lines;
    }
    EXPECT_EQ(folder.load_painted("Ke 17 12 4").model.materials[0].emission, vec3(17, 12, 4));
}

TEST(Mtl, AHighlightOrPbrStatementsGiveTheFinish) {
    const ObjFolder folder;
    folder.write_image("normals.png", {128, 128, 255, 255});
    folder.write_image("heights.png", {90, 90, 90, 255});
    const auto painted = [&](std::string_view lines) {
        return folder.load_painted(lines).model.materials[0];
    };
    for (const char* matte : {"Ns 900", "Ks 1", "illum 1\nKs 1\nNs 900"})
        EXPECT_EQ(painted(matte).roughness, 1) << matte;
    EXPECT_LT(painted("Ks 0.5\nNs 96").roughness, painted("Ks 0.5\nNs 10").roughness);
    EXPECT_LT(painted("Ks 0.5\nNs 96").roughness, painted("Ks 0.05\nNs 96").roughness);
    const Material metal = painted("Ks 1\nNs 900\nPr 0.75\nPm 0.5\nmap_Bump -bm 2 normals.png");
    EXPECT_TRUE(metal.roughness == 0.75F && metal.metallic == 0.5F && metal.normal_map &&
                metal.normal_strength == 2);
    EXPECT_FALSE(painted("bump heights.png").normal_map);
    EXPECT_EQ(painted("map_Pr heights.png").roughness_metal_map->image.pixels()->rgba,
              (std::vector<std::uint8_t>{255, 90, 255, 255}));
}

TEST(Mtl, ColorsAreAsTheirToolShowedThem) {
    const ObjFolder folder;
    folder.write_image("wall.png", {51, 102, 153, 255});
    const auto from = [&](std::string_view tool, std::string_view lines) {
        folder.write("room.mtl", fmt::format("# {}\nnewmtl paint\n{}\n", tool, lines));
        return folder.load_floor("mtllib room.mtl\nusemtl paint").model.materials[0];
    };
    constexpr std::string_view blender = "Blender 3.4.1 MTL File: 'None'";
    EXPECT_TRUE(close_to(from(blender, "Kd 0.5").color, vec3(0.73536F), 1e-4F));
    EXPECT_TRUE(close_to(from(blender, "Ke 0.5").emission, vec3(0.73536F), 1e-4F));
    const Material screen = from(blender, "map_Ke wall.png");
    EXPECT_TRUE(screen.emission == vec3(1) && screen.emission_map && !screen.texture);
    for (const std::string_view tool : {blender, std::string_view("Exported with Sweet Home 3D")})
        EXPECT_EQ(from(tool, "Kd 0.5\nmap_Kd wall.png").color, vec3(1));
    EXPECT_EQ(from("", "Kd 0.5\nmap_Kd wall.png").color, vec3(0.5));
    EXPECT_EQ(from("Maya", "Kd 0\nmap_Kd wall.png").color, vec3(1));
    EXPECT_EQ(from("SketchUp", "Kd 0.2 0.4 0.6\nmap_Kd wall.png").color, vec3(1));
}

TEST(Mtl, APieceOfALibraryLooksAsInSweetHome3D) {
    const ObjFolder folder;
    const std::string library = zip_of(
        {{"PluginFurnitureCatalog.properties", "name#1=a\nmodel#1=a/a.obj\nwidth#1=9\ndepth#1=9\nheight#1=9"},
         {"a/a.obj",
          fmt::format("mtllib a.mtl\n{0}usemtl plain\n{1}usemtl wood\n{1}", floor_vertices, floor_face)},
         {"a/a.mtl", "# Blender MTL File\nnewmtl plain\nKd 0.5\nnewmtl wood\nKd 0.5\nmap_Kd a.png"},
         {"a/a.png", read_bytes(folder.write_image("a.png"))}});
    const std::filesystem::path file = folder.write("a.sh3f", library);
    const Model piece = read_library_piece(file / read_furniture_library(file)->pieces.at(0).key)->model;
    EXPECT_TRUE(piece.materials.at(0).color == vec3(0.5) && piece.materials.at(1).color == vec3(1));
}

TEST(Mtl, AModelThatIsBlackAllOverIsClay) {
    const ObjFolder folder;
    const LoadedModel black = folder.load_painted("Kd 0");
    EXPECT_TRUE(black.model.materials[0].color == vec3(0.8F) && mentions(all_warnings(black), "clay"));
    EXPECT_EQ(folder.load_painted("Kd 0\nKe 1").model.materials[0].color, vec3(0));
}

TEST(Mtl, ReadsOpacityAsEachToolWritesIt) {
    const std::pair<std::string_view, float> cases[] = {
        {"d 0.25", 0.25F},        {"Tr 0.25", 0.75F},     {"d 1\nTr 1", 1},
        {"Tr 1\nd 0.5", 0.5F},    {"d -halo 0.5", 0.5F},  {"illum 4\nTf 0.25 0.25 0.25", 0.25F},
        {"illum 4\nTf 0 0 0", 1}, {"illum 2\nTf 0.5", 1}, {"Tr 0.25 0.25 0.25", 0.75F}};
    const ObjFolder folder;
    for (const auto& [lines, opacity] : cases) {
        EXPECT_EQ(folder.load_painted(lines).model.materials[0].opacity, opacity) << lines;
    }
}

TEST(Mtl, ARoomIsNeverWhollyInvisible) {
    const ObjFolder folder;
    const LoadedModel alone = folder.load_painted("d 0");
    EXPECT_EQ(alone.model.materials[0].opacity, 1);
    EXPECT_TRUE(mentions(all_warnings(alone), "invisible"));
    const LoadedModel one_of_two = folder.load_floor("mtllib room.mtl\nf 1 2 3\nusemtl paint");
    EXPECT_EQ(one_of_two.model.materials.at(1).opacity, 0);
}

TEST(Mtl, ABadLineIsAWarningAndTheRestIsRead) {
    const ObjFolder folder;
    folder.write("broken.png", "\x89PNG and no more");
    for (const std::string_view line :
         {"Kd red", "Kd 1 0", "Kd nan 0 0", "Kd spectral sun.rfl", "d", "gloss 3", "map_Kd",
          "map_Kd absent.png", "map_Kd broken.png", "map_Kd ."}) {
        const LoadedModel obj = folder.load_painted(fmt::format("Kd 0 1 0\n{}\nKe 1 1 1", line));
        EXPECT_TRUE(mentions(all_warnings(obj), "room.mtl:3: ")) << line;
        const Material& paint = obj.model.materials[0];
        EXPECT_TRUE(paint.color == vec3(0, 1, 0) && paint.emission == vec3(1) && !paint.texture) << line;
    }
}

TEST(Mtl, MatchesNamesAsTheyAreMeant) {
    const std::pair<std::string_view, std::string_view> used_and_defined[] = {
        {"old paint", "old paint"},
        {"Material #25", "Material #25"},
        {"\"old paint\"", "old paint"},
        {"Old_Paint", "old paint"},
        {"gr\xFCn", "grün"},
        {"ΤΟΊΧΟΣ", "τοίχος"}};
    const ObjFolder folder;
    for (const auto& [used, defined] : used_and_defined) {
        folder.write("room.mtl",
                     fmt::format("newmtl old\nKd 0\nnewmtl Material #2\nKd 0\nnewmtl {}\nKd 1", defined));
        const LoadedModel obj = folder.load_floor(fmt::format("usemtl {}\nmtllib room.mtl", used));
        EXPECT_TRUE(obj.model.materials.size() == 1 && obj.model.materials[0].color == vec3(1)) << defined;
    }
    EXPECT_TRUE(mentions(all_warnings(folder.load_floor("mtllib room.mtl\nusemtl new")),
                         "room.obj:2: material 'new'"));
}

// Too few letters to tell their code page, and other ones in each file.
TEST(Mtl, TheSameBytesAreTheSameNameInAnyCodePage) {
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        std::string names[] = {"a", "b", "c"};
        for (std::string& name : names) {
            for (int i = 0; i < 2 + round % 3 * 2; ++i) name += static_cast<char>(random.between(0xA1, 0xFE));
            name += "_\xF8z";  // So that it is never UTF-8 by chance.
        }
        const ObjFolder folder;
        folder.write("room.mtl", fmt::format("newmtl {}\nKd 0\nnewmtl {}\nKd 1\nmap_Kd {}.png", names[1],
                                             names[0], names[0]));
#ifdef __linux__  // Elsewhere the name of a file has to be Unicode.
        folder.write_image(names[0] + ".png");
#endif
        const LoadedModel obj =
            folder.load_floor(fmt::format("mtllib room.mtl\no {}\nusemtl {}", names[2], names[0]));
        EXPECT_TRUE(obj.model.materials.at(0).color == vec3(1)) << round;
#ifdef __linux__
        EXPECT_EQ(all_warnings(obj), "") << round;
#endif
    }
}

TEST(MtlSearch, FindsTheLibraryHoweverItIsNamed) {
    const std::pair<std::string_view, std::string_view> written_and_on_disk[] = {
        {"my paints.mtl", "my paints.mtl"},
        {"\"my paints.mtl\"", "my paints.mtl"},
        {"'my paints.mtl'", "my paints.mtl"},
        {"my%20paints.mtl", "my paints.mtl"},
        {"my_paints.mtl", "my paints.mtl"},
        {"PAINTS.MTL", "paints.mtl"},
        {"paints", "paints.mtl"},
        {".\\Sub\\paints.mtl", "sub/paints.mtl"},
        {"C:\\Users\\Ann Lee\\paints.mtl", "paints.mtl"},
        {"/Users/ann/sub/paints.mtl", "sub/paints.mtl"},
        {"first.mtl my paints.mtl", "my paints.mtl"},
        {"k\xFC\x63he.mtl", "küche.mtl"},
        {"ku\xCC\x88\x63he.mtl", "küche.mtl"}};
    for (const auto& [written, on_disk] : written_and_on_disk) {
        const ObjFolder folder;
        folder.write("first.mtl", "newmtl other\n");
        const std::filesystem::path library = folder.write(path_from_text(on_disk), "newmtl paint\nKd 1");
        const LoadedModel obj = folder.load_floor(fmt::format("mtllib {}\nusemtl paint", written));
        EXPECT_EQ(all_warnings(obj), "");
        EXPECT_TRUE(std::filesystem::equivalent(obj.sources.back(), library)) << written;
    }
}

TEST(MtlSearch, ARenamedLibraryStandsInButNotAnotherModels) {
    const ObjFolder folder;
    folder.write("chair.obj", "");
    folder.write("chair.mtl", "newmtl paint\nKd 0");
    const auto grey = [&] {
        const LoadedModel obj = folder.load_floor("mtllib gone.mtl\nusemtl paint");
        EXPECT_TRUE(mentions(all_warnings(obj), "room.obj:1: material file 'gone.mtl' was not found"));
        return obj.model.materials[0].color.r;
    };
    EXPECT_EQ(grey(), 0.8F);
    folder.write("renamed.mtl", "newmtl paint\nKd 0.25");
    EXPECT_EQ(grey(), 0.25F);
    folder.write("room.mtl", "newmtl paint\nKd 0.5");
    EXPECT_EQ(grey(), 0.5F);
}

TEST(ImageSearch, FindsTheImageHoweverItIsNamed) {
    const std::pair<std::string_view, std::string_view> written_and_on_disk[] = {
        {"TEX\\\\Wall.PNG", "tex/wall.png"},
        {"D:\\Work\\tex\\old wall.png", "tex/old wall.png"},
        {"/home/ann/wall.png", "Textures/wall.png"},
        {"file:///C:/My%20Maps/old%20wall%20%281%29.png", "old wall (1).png"},
        {"../maps/wall.png", "wall.png"},
        {"wall.tif", "wall.png"},
        {"-bm 0.5 -clamp on -imfchan r 1 wall.png", "1 wall.png"},
        {"-s 2 2 2.png", "2.png"},
        {"wall.png -s 2 2 2", "wall.png"},
        {"-blendu off \"wall #2.png\" # brick", "wall #2.png"},
        {"wall # 2.png", "wall # 2.png"},
        {"\xF1\xF2\xE5\xED\xE0.png", "Стена.png"},
        {"\x83}\x83\x65\x83\x8A\x83\x41\x83\x8B\\\x83\\\x83t\x83@.png", "マテリアル/ソファ.png"}};
    for (const auto& [written, on_disk] : written_and_on_disk) {
        const ObjFolder folder;
        const std::filesystem::path image = folder.write_image(path_from_text(on_disk));
        const LoadedModel obj = folder.load_painted(fmt::format("map_Kd {}", written));
        EXPECT_EQ(all_warnings(obj), "");
        const auto texture = obj.model.materials[0].texture;
        EXPECT_TRUE(texture && std::filesystem::equivalent(texture->file, image)) << written;
    }
}

TEST(ImageSearch, TheExactNameWinsAndTheLibrarysFolderComesFirst) {
    const ObjFolder folder;
    folder.write("sub/paints.mtl", "newmtl paint\nmap_Kd old_wall.png");
    folder.write_image("old_wall.png");
    folder.write_image("sub/old wall.png");
    const std::filesystem::path meant = folder.write_image("sub/old_wall.png");
    const auto texture = folder.load_floor("mtllib sub/paints.mtl\nusemtl paint").model.materials[0].texture;
    EXPECT_TRUE(texture && texture->file == meant);
}

TEST(ImageSearch, AnImageOfTheModelsNameStandsInForALostLibrary) {
    const ObjFolder folder;
    folder.write_image("room.png");
    const Material material = folder.load_floor("mtllib room.mtl\nusemtl baked").model.materials[0];
    EXPECT_TRUE(material.texture && material.color == vec3(1));
    EXPECT_FALSE(folder.load_painted("Kd 1 0 0").model.materials[0].texture);
}

TEST(Textures, TakeTheirAlphaFromTheImageOrFromAMask) {
    const ObjFolder folder;
    folder.write_image("solid.png");
    folder.write_image("leaf.png", {1, 2, 3, 99});
    folder.write_image("mask.png", {0, 0, 0, 255, 255, 255, 255, 255});
    const std::pair<std::string_view, Pixels> cases[] = {
        {"map_Kd solid.png\nmap_d solid.png", {10, 20, 30, 255}},
        {"map_Kd leaf.png", {1, 2, 3, 99}},
        {"map_Kd solid.png\nmap_d mask.png", {10, 20, 30, 0, 10, 20, 30, 255}}};
    for (const auto& [lines, pixels] : cases) {
        const auto texture = folder.load_painted(lines).model.materials[0].texture;
        ASSERT_TRUE(texture) << lines;
        EXPECT_EQ(texture->image.pixels()->rgba, pixels);
        EXPECT_TRUE(close_to(texture->mean_color * 255.0F, vec3(pixels[0], pixels[1], pixels[2]), 1e-4F));
        EXPECT_EQ(texture->has_alpha, pixels[3] != 255);
    }
}

TEST(Textures, AnImageOverTheLimitIsLeftOutByName) {
    const ObjFolder folder;
    folder.write_image("fits.png", Pixels(std::size_t{4} * max_image_side, 255));
    folder.write_image("wide.png", Pixels(std::size_t{4} * (max_image_side + 1), 255));
    EXPECT_TRUE(folder.load_painted("map_Kd fits.png").model.materials[0].texture);
    EXPECT_TRUE(mentions(all_warnings(folder.load_painted("map_Kd wide.png")), "over the limit of 16,384"));
}

}  // namespace diorama::test
