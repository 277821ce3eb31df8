#include <algorithm>
#include <array>
#include <clocale>

#include "formats/obj/header.h"
#include "formats/reading.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string widened(std::string_view ascii, std::size_t unit_bytes, bool big_endian) {
    std::string bytes(ascii.size() * unit_bytes, '\0');
    for (std::size_t i = 0; i < ascii.size(); ++i)
        bytes[i * unit_bytes + (big_endian ? unit_bytes - 1 : 0)] = ascii[i];
    return bytes;
}

/// Other ways to save the same OBJ or MTL text.
std::vector<std::pair<std::string_view, std::string>> respellings(const std::string& text) {
    return {
        {"CRLF", replaced(text, "\n", "\r\n")},
        {"CR", replaced(text, "\n", "\r")},
        {"CRLF twice over", replaced(text, "\n", "\r\r\n")},
        {"BOM", "\xEF\xBB\xBF" + text},
        {"BOMs of joined files", replaced(text, "\n", "\n\xEF\xBB\xBF")},
        {"UTF-16LE", "\xFF\xFE" + widened(text, 2, false)},
        {"UTF-16BE", "\xFE\xFF" + widened(text, 2, true)},
        {"UTF-16 without a BOM", widened(text, 2, false)},
        {"UTF-32", widened(text, 4, false)},
        {"Latin-1 comment", "# K\xFC\x63he\n" + text},
        {"DOS end mark", text + "\x1A"},
        {"no last line end", text.substr(0, text.size() - 1)},
        {"tabs", replaced(text, " ", "\t")},
        {"many spaces", replaced(replaced(text, " ", "   "), "\n", "  \n\n \t")},
        {"no-break spaces", replaced(text, " ", "\xC2\xA0")},
        {"no-break space at line ends", replaced(text, "\n", "\xC2\xA0\n")},
        {"comments", replaced(text, "\n", " # note 1 2 3\n")},
        {"tight comments", replaced(text, "\n", " #note\n")},
        {"comments that end in a backslash", replaced(text, "\n", "\n# C:\\rooms\\\n")},
        {"continued lines", replaced(text, " ", " \\\n")},
        {"decimal commas", replaced(text, ".5", ",5")},
        {"exponents", replaced(text, ".5", ".50E+000")},
        {"Fortran exponents", replaced(text, ".5", ".5D+00")},
        {"no leading zero", replaced(text, "0.5", ".5")},
        {"plus signs", replaced(text, " 0", " +0")},
        {"typographic minus", replaced(text, "-0",
                                       "\xE2\x88\x92"
                                       "0")},
        {"capitals", replaced(replaced(replaced(text, "v ", "V "), "usemtl", "UseMtl"), "Kd", "KD")},
    };
}

const std::string plain_obj =
    "mtllib room.mtl\no slab\nv -0.5 0 0\nv 3.5 0 0\nv 3.5 0 2.5\nv -0.5 0 2.5\nvt 0.5 1\nvn 0 1 0\n"
    "usemtl paint\nf 1/1/1 2/1/1 3/1/1 4/1/1\n";
const std::string plain_mtl = "newmtl paint\nKd 1 0.5 0\nd 0.5\nmap_Kd -s 2.5 3 -o -0.5 0 wall.png\n";

void expect_the_plain_slab(const LoadedModel& obj) {
    EXPECT_EQ(all_warnings(obj), "");
    EXPECT_DOUBLE_EQ(obj.area, 10);
    EXPECT_EQ(part_names(obj.model), std::vector<std::string>{"slab"});
    EXPECT_TRUE(obj.model.bounds.min == vec3(-0.5, 0, 0) && obj.model.bounds.max == vec3(3.5, 0, 2.5));
    EXPECT_TRUE(obj.model.uvs.at(0) == vec2(0.5, 1));
    const Material& paint = obj.model.materials.at(0);
    EXPECT_EQ(paint.name, "paint");
    EXPECT_TRUE(paint.color == vec3(1, 0.5, 0) && paint.opacity == 0.5F);
    EXPECT_TRUE(paint.texture && paint.texture_scale == vec2(2.5, 3) &&
                paint.texture_offset == vec2(-0.5, 0));
}

/// A strip of unit squares, long enough to be parsed in several blocks.
std::string long_strip(int squares) {
    std::string text = "v 0 0 0\nv 0 0 1\n";
    for (int i = 1; i <= squares; ++i) text += fmt::format("v {0} 0 0\nv {0} 0 1\nf -4 -3 \\\n -1 -2\n", i);
    return text;
}

}  // namespace

TEST(ObjSpelling, EverySpellingOfTheObjAndOfTheMtlReadsAlike) {
    const ObjFolder folder;
    folder.write_image("wall.png");
    folder.write("room.mtl", plain_mtl);
    for (const auto& [kind, text] : respellings(plain_obj)) {
        SCOPED_TRACE(fmt::format("OBJ: {}", kind));
        EXPECT_NO_THROW(expect_the_plain_slab(folder.load(text)));
    }
    for (const auto& [kind, text] : respellings(plain_mtl)) {
        SCOPED_TRACE(fmt::format("MTL: {}", kind));
        folder.write("room.mtl", text);
        expect_the_plain_slab(folder.load(plain_obj));
    }
}

TEST(ObjSpelling, TheLocaleChangesNothing) {
    struct CommaMarks : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const ObjFolder folder;
    folder.write_image("wall.png");
    folder.write("room.mtl", plain_mtl);
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new CommaMarks));
    std::setlocale(LC_ALL, "de_DE.UTF-8");  // Where it is installed.
    const Result<LoadedModel> obj = load_model(folder.write("room.obj", plain_obj), as_written);
    std::locale::global(before);
    ASSERT_TRUE(obj);
    expect_the_plain_slab(*obj);
}

TEST(ObjSpelling, NumbersHaveTheirValues) {
    const std::pair<std::string_view, float> numbers[] = {
        {"2.", 2},       {"-.25", -0.25F},
        {"+.25", 0.25F}, {"1.e1", 10},
        {"25e-1", 2.5F}, {"007", 7},
        {"-1,5e1", -15}, {"1e-400", 0},
        {".5E1", 5},     {"0.1000000000000000055511151231257827", 0.1F}};
    const ObjFolder folder;
    for (const auto& [word, value] : numbers) {
        EXPECT_EQ(folder.load(fmt::format("v 0 {} 0\nv 1 0 0\nv 0 0 1\nf 1 2 3", word)).model.positions[0].y,
                  value)
            << word;
    }
}

TEST(ObjFaces, EveryFormOfAFaceGivesTheFloor) {
    const std::pair<std::string_view, bool> faces_and_warns[] = {
        {"f -4 -3 -2 -1", false},
        {"f 1/ 2/ 3/ 4/", false},
        {"f 1// 2// 3// 4//", false},
        {"f +1 02 3 4#floor", false},
        {"f 1 2\\\n3 4", false},
        {"fo 1 2 3 4", false},
        {"f 1.0 2.0 3.000000 4.", false},
        {"f 1, 2, 3, 4", false},
        {"f 1//1 2//1 3//1 4//1\nvn 0 1 0", false},
        {"l 1 2\np 3\nvp 0.5\nf 1 2 3 4", false},
        {"f 1/0 2/0 3/0 4/0", true},
        {"f 1/7/7 2/7/7 3/7/7 4/7/7", true},
        {"vn -nan(ind) 1.#QNAN inf\nf 1//1 2//1 3//1 4//1", true},
        {"surf 0 1 0 1 1 2 3 4\nend\nf 1 2 3 4", true},
        {"Exported by hand\nf 1 2 3 4", true}};
    const ObjFolder folder;
    for (const auto& [faces, warns] : faces_and_warns) {
        SCOPED_TRACE(faces);
        const LoadedModel obj = folder.load(fmt::format("{}{}\n", floor_vertices, faces));
        EXPECT_EQ(area_of(obj.model.mesh()), 12);
        EXPECT_EQ(!obj.warnings.empty(), warns) << all_warnings(obj);
        for (const vec3 normal : obj.model.normals) EXPECT_EQ(std::abs(normal.y), 1);
    }
    EXPECT_EQ(folder.load(fmt::format("{}{}", floor_face, floor_vertices)).area, 12);
}

TEST(ObjFaces, IndicesAndLineNumbersHoldThroughALongFile) {
    const ObjFolder folder;
    const std::string strip = long_strip(30'000);
    const LoadedModel obj = folder.load(strip, {0.01, UpAxis::y});
    EXPECT_NEAR(obj.area, 3, 1e-9);
    EXPECT_EQ(obj.model.positions.size(), 60'002U);
    EXPECT_TRUE(
        mentions(folder.refusal(strip + "v 1\n" + strip + "v 2\n"), "room.obj:120003: a vertex needs"));
}

TEST(ObjFaces, CutsAConcaveFaceOfThreeHundredCorners) {
    std::string text = "v 297 1 0\nv 297 -1 0\nv 0 -1 0\n";
    for (int i = 0; i < 297; ++i) text += fmt::format("v {} {} 0\n", i, i % 2);
    text += 'f';
    for (int i = 1; i <= 300; ++i) text += fmt::format(" {}", i);
    const LoadedModel obj = ObjFolder().load(text);
    EXPECT_EQ(obj.model.mesh().triangle_count(), 298U);
    EXPECT_EQ(area_of(obj.model.mesh()), 297 * 1.5);
}

TEST(ObjRefusal, NamesTheLineAndTheCause) {
    const std::pair<std::string_view, std::string_view> faults[] = {
        {"f 1 2 5", "vertex index 5 is out of range"},
        {"f 0 1 2", "vertex index 0 is out of range"},
        {"f -5 1 2", "vertex index -5 is out of range"},
        {"f 1 2 4294967299", "'4294967299' is not a vertex index"},
        {"f 1 2 3.5", "'3.5' is not a vertex index"},
        {"f 1 2 1,003", "'1,003' is not a vertex index"},
        {"f 1 2 3/1/1/1", "'3/1/1/1' is not a vertex index"},
        {"f 1 \\\n2", "a face needs at least 3 vertices, but has 2"},
        {"f", "a face needs at least 3 vertices, but has 0"},
        {"v 1 2", "a vertex needs 3 numbers"},
        {"v 1 2 nan", "'nan' is not a finite number"},
        {"v 1 2 -1.#IND", "'-1.#IND' is not a finite number"},
        {"v 1 2 1e999", "a coordinate is too large"},
        {"v 1 2 three", "'three' is not a number"},
        {"v 1 2 3e", "'3e' is not a number"},
        {"v 1,234.5 2 3", "'1,234.5' is not a number"},
        {"v 1,234 2.5 3", "'1,234' has a comma"},
        {"v 1 2 3v 4 5 6", "'3v' is not a number"},
        {"v1 2 3", "'v1' needs a space"},
        {"2.5 3", "the line starts with '2.5'"},
        {"vn 0 1", "a normal needs 3 numbers"},
        {"vt u v", "'u' is not a number"}};
    const ObjFolder folder;
    for (const auto& [line, cause] : faults) {
        const std::string text = fmt::format("{}{}{}\n{}", floor_vertices, floor_face, line, floor_face);
        const std::string expected = fmt::format("room.obj:6: {}", cause);
        EXPECT_TRUE(mentions(folder.refusal(text), expected));
        EXPECT_TRUE(mentions(folder.refusal(replaced(text, "\n", "\r\n")), expected));
    }
}

TEST(ObjRefusal, SaysWhatAFileIsInstead) {
    const ObjFolder folder;
    const std::pair<std::string, std::string_view> files[] = {
        {"", "empty"},
        {std::string(floor_vertices), "point cloud"},
        {std::string(floor_vertices) + "l 1 2\n", "only lines"},
        {std::string(floor_vertices) + "surf 0 1 0 1 1 2 3 4\n", "NURBS"},
        {"v 1 1 1\nf 1 1 1\n", "no face has any area"},
        {read_bytes(folder.write_image("wall.png")), "a PNG image"},
        {"version https://git-lfs.github.com/spec/v1\nsize 12\n", "Git LFS pointer"},
        {"Kaydara FBX Binary  ", "an FBX model"},
        {"solid room\n facet normal 0 1 0\n", "an STL model"},
        {"\n<!DOCTYPE html>\n", "a web page"},
        {"{\n\"asset\": {}}", "a glTF model"},
        {"# paints\nnewmtl paint\n", "an MTL file"},
        {std::string("\x01\x02\0\x90\x03\x04\x05", 7), "binary data"},
        {long_strip(100) + std::string(64, '\0'), "room.obj:403: a zero byte"}};
    for (const auto& [bytes, cause] : files) EXPECT_TRUE(mentions(folder.refusal(bytes), cause));
    EXPECT_TRUE(mentions(refusal_of(folder.path()), "a folder"));
    EXPECT_TRUE(mentions(refusal_of(folder.path() / "absent.obj"), "no such file"));
    if (std::filesystem::exists("/dev/zero")) {
        EXPECT_TRUE(mentions(refusal_of("/dev/zero"), "not a regular file"));
    }
}

TEST(ObjRefusal, NamesTheLimits) {
    const ObjFolder folder;
    const std::filesystem::path sparse = folder.write("huge.obj", floor_vertices);
    std::filesystem::resize_file(sparse, (std::uintmax_t{2} << 30U) + 1);
    EXPECT_TRUE(mentions(refusal_of(sparse), "over the limit of 2 GiB"));

    const std::string face = replaced("f" + std::string(1002, '.') + "\n", ".", " 1");
    std::string text(floor_vertices);
    for (int i = 0; i <= 20'000; ++i) text += face;
    EXPECT_TRUE(mentions(folder.refusal(text), "over the limit of 20 million triangles"));

    EXPECT_TRUE(
        mentions(folder.refusal("v 0 0 0\nv 1e20 0 0\nv 0 0 1\nf 1 2 3"), "over the limit of 1,000 km"));
    EXPECT_FALSE(load_model(folder.write("room.obj", long_strip(1)), {0.0, UpAxis::y}));
}

TEST(ObjRefusal, ADamagedFileIsRefusedOrGivesASoundModel) {
    const ObjFolder folder;
    Random random(5);
    const auto pick = [&](std::size_t count) {
        return static_cast<std::size_t>(random.between(0, count - 0.01F));
    };
    constexpr std::string_view damage = "0123456789-+.,/e \n\\#\"vf\xFF\xC2";
    int loaded = 0;
    for (int round = 0; round < 600; ++round) {
        std::string texts[] = {plain_obj + "g top\ns 1\nf 1 2 3 4 2 -1\n", plain_mtl};
        for (std::string& text : texts) text[pick(text.size())] = damage[pick(damage.size())];
        texts[round % 2].resize(texts[round % 2].size() - pick(30));
        folder.write("room.mtl", texts[1]);
        const Result<LoadedModel> obj = load_model(folder.write("room.obj", texts[0]), as_written);
        if (!obj) {
            ASSERT_TRUE(mentions(obj.error().message, "room.obj:"));
            continue;
        }
        ++loaded;
        for (const std::uint32_t index : obj->model.indices) {
            ASSERT_NEAR(glm::length(obj->model.normals.at(index)), 1, 1e-5) << texts[0];
        }
        ASSERT_NEAR(area_of(obj->model.mesh()), obj->area, 1e-4 * obj->area) << texts[0];
    }
    EXPECT_GT(loaded, 100);
}

TEST(ObjProgress, ReportsStagesAndCanBeCancelled) {
    const ObjFolder folder;
    const std::filesystem::path file = folder.write("room.obj", long_strip(10));
    Progress progress;
    EXPECT_TRUE(load_model(file, as_written, &progress));
    EXPECT_STRNE(progress.stage, "");
    EXPECT_EQ(progress.fraction, 1);
    progress.cancelled = true;
    const Result<LoadedModel> obj = load_model(file, as_written, &progress);
    ASSERT_FALSE(obj);
    EXPECT_TRUE(mentions(obj.error().message, "cancelled"));
}

// The text is checked before its values are, and vertices with a colour are read apart from the rest.
TEST(ObjRefusal, TheFirstFaultOfAnyKindIsTheOneNamed) {
    std::array<std::string_view, 4> faults{"f 1 2 99", "v 0 0 0 1e99 0 0", "v 1 2", "v 1e99 0 0"};
    const ObjFolder folder;
    do {
        std::string text = fmt::format("{}{}", floor_vertices, floor_face);
        for (const std::string_view line : faults) text.append(line) += '\n';
        EXPECT_TRUE(mentions(folder.refusal(text), "room.obj:6: ")) << text;
    } while (std::ranges::next_permutation(faults).found);
}

TEST(ObjWarnings, ComeInTheOrderOfTheirLines) {
    const LoadedModel obj = ObjFolder().load_floor("v 0 0 1 2\nshade 1\nvn 1e99 0 0\nvn nan 0 0");
    ASSERT_EQ(obj.warnings.size(), 3U);
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(mentions(obj.warnings[i], fmt::format("room.obj:{}: ", i + 1)));
}

TEST(ObjWarnings, RepeatsAreFolded) {
    const LoadedModel obj = ObjFolder().load_floor("shade 1\nshade 2\nshade 3");
    ASSERT_EQ(obj.warnings.size(), 1U);
    EXPECT_TRUE(mentions(obj.warnings[0], "room.obj:1: 'shade'"));
    EXPECT_TRUE(mentions(obj.warnings[0], "(3 times)"));
}

TEST(ObjUnits, AppliesUnitAndUpAxisAndKeepsTheOrigin) {
    const LoadedModel obj =
        ObjFolder().load("v 100 200 300\nv 200 200 300\nv 100 300 300\nf 1 2 3", {0.01, UpAxis::z});
    EXPECT_TRUE(close_to(obj.model.positions[0], {1, 3, -2}, 1e-6F));
    EXPECT_TRUE(close_to(obj.model.normals[0], {0, 1, 0}, 1e-6F));
    EXPECT_DOUBLE_EQ(obj.area, 0.5);
}

TEST(ObjUnits, AModelThatIsReadOnceTakesAnyUnit) {
    const ObjFolder folder;
    const Result<RawModel> raw =
        read_model(folder.write("room.obj", fmt::format("{}{}", floor_vertices, floor_face)));
    ASSERT_TRUE(raw);
    EXPECT_TRUE(raw->high == dvec3(4, 0, 3));
    for (const double unit : {0.5, 2.0})
        EXPECT_EQ(apply_units(*raw, {unit, UpAxis::y})->area, 12 * unit * unit);
}

TEST(ObjUnits, CentresSurveyCoordinatesWithoutLosingMillimetres) {
    const LoadedModel obj = ObjFolder().load(
        "v 0 0 0\nv 5400000.001 9 700000\nv 5400004.003 9 700000\n"
        "v 5400000.001 9 700003\nf 2 3 4");
    EXPECT_TRUE(close_to(obj.model.bounds.max, {2.001F, 0, 1.5F}, 1e-6F));
}

TEST(ObjUnits, TheHeaderGivesAHint) {
    const std::pair<std::string_view, RoomUnits> headers[] = {
        {"#\n# Generated by Sweet Home 3D 7.0\n", {0.01, UpAxis::y}},
        {"# Exported from SketchUp\n# File units = inches\n", {0.0254, UpAxis::y}},
        {"# This file uses centimeters as units for non-parametric coordinates.\n", {0.01, {}}},
        {"# Blender v2.93 OBJ File: 'rhino.blend'\n", {1.0, UpAxis::y}},
        {"# Rhino\n", {{}, UpAxis::z}},
        {"o blender\n", {}}};
    for (const auto& [text, expected] : headers) {
        const RoomUnits hint = obj::read_header(text).hint;
        EXPECT_TRUE(hint.unit == expected.unit && hint.up == expected.up) << text;
    }
}

TEST(ObjParts, AreTheFacesUnderOneName) {
    const std::pair<std::string_view, std::vector<std::string>> cases[] = {
        {"F", {"default"}},
        {"o a|F|o b|F|o a|F|o unused", {"a", "b"}},
        {"F|g Mesh1  Model|F|g|F", {"default", "Mesh1 Model"}},
        {"o Box|g Box_Mesh|F", {"Box"}},
        {"o house|g wall|F|g roof|F", {"wall", "roof"}},
        {"o a|g x|F|g y|F|o b|g x|F|g z|F", {"a_x", "y", "b_x", "z"}},
        {"o \"two words\" # note|F|o Object #1|F|o Object #2|F", {"two words", "Object #1", "Object #2"}},
        {"o K\xFC\x63he|F|o 厨房|F", {"Küche", "厨房"}},
        {"o \xD1\xF2\xE5\xED\xE0|F", {"Стена"}},
        {"o \x83}\x83\x65\x83\x8A\x83\x41\x83\x8B|F", {"マテリアル"}}};
    const ObjFolder folder;
    for (const auto& [script, names] : cases) {
        const std::string text = replaced(replaced(std::string(script), "F", floor_face), "|", "\n");
        const Model model = folder.load(std::string(floor_vertices) + text).model;
        EXPECT_EQ(part_names(model), names);
        std::uint32_t next = 0;
        for (const Part& part : model.parts)
            EXPECT_EQ(std::exchange(next, next + part.index_count), part.first_index);
        EXPECT_EQ(next, model.indices.size());
    }
}

TEST(ObjNormals, SmoothingGroupsDecideWhereARidgeIsRound) {
    const auto ridge_is_round = [](std::string_view left, std::string_view right) {
        const Model model =
            ObjFolder()
                .load(
                    fmt::format("v 0 1 0\nv 0 1 1\nv -1 0 0\nv 1 0 0\n{}\nf 1 3 2\n{}\nf 1 2 4", left, right))
                .model;
        return static_cast<bool>(close_to(model.normals[0], world_up, 1e-5F));
    };
    EXPECT_TRUE(ridge_is_round("s 1", ""));
    EXPECT_FALSE(ridge_is_round("s 1", "s 2"));
    EXPECT_FALSE(ridge_is_round("s off", ""));
    EXPECT_FALSE(ridge_is_round("", ""));
}

TEST(ObjColors, VertexColoursAreReadInBothRanges) {
    const ObjFolder folder;
    for (const std::string_view color : {"1 0.2 0", "255 51 0", "1 0.2 0 1"}) {
        const Model model = folder.load(fmt::format("v 0 0 0 {}\nv 1 0 0\nv 0 0 1\nf 1 2 3", color)).model;
        EXPECT_TRUE(close_to(model.colors.at(0), {1, 0.2F, 0}, 1e-6F));
        EXPECT_TRUE(model.colors.at(1) == vec3(1) && model.materials.at(0).color == vec3(1));
    }
}

TEST(ObjColors, EachStaysWithItsVertexThroughALongFile) {
    const auto color_at = [](int x) { return x % 3 == 0 ? vec3(1) : vec3(x % 2, x % 5 / 4.0F, 0.5F); };
    std::string text;
    for (int x = 0; x < 20'000; ++x) {
        const vec3 color = color_at(x);
        text += fmt::format("v {} {} 0", x, x % 2);
        if (x % 3 != 0) text += fmt::format(" {} {} {}", color.r, color.g, color.b);
        text += x < 2 ? "\n" : "\nvn 0 0 1\nf -3//-1 -2//-1 -1//-1\n";
    }
    const Model model = ObjFolder().load(text, {1.0 / 64, UpAxis::y}).model;
    ASSERT_EQ(model.colors.size(), model.positions.size());
    for (std::size_t i = 0; i < model.positions.size(); ++i) {
        ASSERT_TRUE(model.colors[i] == color_at(static_cast<int>(model.positions[i].x * 64))) << i;
        ASSERT_TRUE(model.normals[i] == vec3(0, 0, 1)) << i;
    }
}

}  // namespace diorama::test
