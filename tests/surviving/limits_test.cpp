// Goes past each row of docs/limits.md, with the program under a cap on memory and processor time.
#include <fstream>
#include <set>

#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "program/process.h"
#include "support/sanitizers.h"
#include "support/zip_builder.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t mebibyte = 1U << 20U;
constexpr const char* one_triangle = "v 0 0 0\nv 1 0 0\nv 0 0 1\nvt 0 0\nf 1/1 2/1 3/1\n";

/// `{0}` in the piece is its number, and `{1}` the next.
std::string joined(std::string_view piece, std::size_t count, std::string_view between = "") {
    std::string text;
    for (std::size_t i = 0; i < count; ++i)
        fmt::format_to(std::back_inserter(text.append(i > 0 ? between : "")), fmt::runtime(piece), i, i + 1);
    return text;
}

/// Only the header, since none of these may be decoded.
std::string png_header(unsigned side) {
    const std::string size{0, 0, static_cast<char>(side >> 8U), static_cast<char>(side)};
    return std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16) + size + size + "\x08\x02";
}

class Files : public ScratchFolder {
public:
    std::string word(const char* name, std::string_view bytes) const {
        return as_word(path_text(write(name, bytes)));
    }
    /// The rest is a hole, which takes no room on the disk.
    std::string padded(const char* name, std::string_view start, std::uintmax_t size) const {
        std::string file = word(name, start);
        fs::resize_file(path() / name, size);
        return file;
    }
    std::string load_scene(std::string_view fields) const {
        return "load " +
               word("a.json", fmt::format(R"({{"format":"diorama-scene","version":1,{}}})", fields));
    }
    std::string open_items(std::string_view items) const {
        return "own_items open " +
               word("a.json",
                    fmt::format(R"({{"format":"diorama-catalogue","version":1,"items":[{}]}})", items));
    }
    std::string load_with_materials(std::string_view mtl, std::size_t count = 1) const {
        write("a.mtl", mtl);
        return "load " +
               word("a.obj", "mtllib a.mtl\n" + joined(std::string("usemtl m{0}\n") + one_triangle, count));
    }
    /// Its mesh has so many vertices, all at the origin, which take no bytes.
    std::string load_gltf(std::string_view fields, std::size_t vertices = 3) const {
        return "load " + word("a.gltf", fmt::format(R"({{"asset":{{"version":"2.0"}},{},
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}}}}]}}],
            "accessors":[{{"componentType":5126,"type":"VEC3","count":{}}}]}})",
                                                    fields, vertices));
    }
    std::string library(std::vector<ZipMember> members) const {
        members.push_back({"PluginFurnitureCatalog.properties",
                           "name#1=a\nmodel#1=a.obj\nwidth#1=9\ndepth#1=9\nheight#1=9"});
        return path_text(write("a.sh3f", zip_of(members)));
    }
};

struct Excess {
    std::string_view row;
    std::string_view cause;
    /// Console lines, of which the last goes past the limit.
    std::string (*lines)(const Files& files);
    bool only_warns = false;
};

// clang-format off
const std::vector<Excess> excesses{
    {"A model file, or a glTF buffer", "over the limit of 2 GiB",
     [](const Files& f) { return "load " + f.padded("a.obj", one_triangle, 2048 * mebibyte + 1); }},
    {"Triangles", "20 million",
     [](const Files& f) { return "load " + f.word("a.obj", "v 0 0 0\nf" + joined(" 1 1 1 1 1 1 1 1 1 1", 2'000'001)); }},
    {"Parts, and materials", "100001 parts",
     [](const Files& f) { return "load " + f.word("a.obj", one_triangle + joined("o p{0}\nf 1 2 3\n", 100'000)); }},
    {"Parts, and materials", "100001 materials",
     [](const Files& f) { return "load " + f.word("a.obj", one_triangle + joined("usemtl m{0}\nf 1 2 3\n", 100'000)); }},
    {"A model file, or a glTF buffer", "over the limit of 2 GiB",
     [](const Files& f) { return "load " + f.padded("a.glb", "glTF", 2048 * mebibyte + 1); }},
    {"Triangles", "20 million",
     [](const Files& f) { return f.load_gltf(R"("nodes":[)" + joined(R"({{"mesh":0}})", 21, ",") + "]", 3'000'000); }},
    {"Nodes, and instances", "1 million nodes",
     [](const Files& f) { return f.load_gltf(R"("nodes":[)" + joined(R"({{"children":[{1},{1}]}},)", 40) + "{}]"); }},
    {"Animation keys", "20 million keys",
     [](const Files& f) {
         return f.load_gltf(R"("nodes":[{"mesh":0}],"animations":[{"samplers":[{"input":0,"output":0}],"channels":[)" +
                            joined(R"({{"sampler":0,"target":{{"node":0,"path":"scale"}}}})", 201, ",") + "]}]", 100'000); }},
    {"Bones of a character", "limit of 4096",
     [](const Files& f) {
         const std::string load = f.load_gltf(R"("animations":[{"samplers":[{"input":0,"output":0}],"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}],"nodes":[)" + joined(R"({{"mesh":0}})", 4097, ",") + "]");
         return "character" + load.substr(load.find(' ')); }},
    {"A room", "100 km",
     [](const Files& f) { return "load unit=100001 " + f.word("a.obj", one_triangle); }},
    {"A room", "1,000 km",
     [](const Files& f) { return "load unit=1000000 " + f.word("a.obj", box_room_obj(4, 3, 4)); }},
    {"An MTL file", "over the limit of 64 MiB",
     [](const Files& f) { auto line = f.load_with_materials(""); f.padded("a.mtl", "", 64 * mebibyte + 1); return line; }, true},
    {"An image", "16,384",
     [](const Files& f) { f.write("a.png", png_header(16'385)); return f.load_with_materials("newmtl m0\nmap_Kd a.png"); }, true},
    {"All images of a model", "million pixels in all",
     [](const Files& f) {
         for (int i = 0; i < 5; ++i) f.write(fmt::format("{}.png", i), png_header(16'384));
         return f.load_with_materials(joined("newmtl m{0}\nmap_Kd {0}.png\n", 5), 5); }, true},

    {"A scene, catalogue or settings file", "over the limit of 64 MiB",
     [](const Files& f) { return "load " + f.padded("a.json", "{", 64 * mebibyte + 1); }},
    {"A recording", "over the limit of 512 MiB",
     [](const Files& f) { return "replay " + f.padded("a.jsonl", "{", 512 * mebibyte + 1); }},
    {"Nesting of JSON", "nested more than 32 deep",
     [](const Files& f) { return f.load_scene("\"modes\":" + std::string(5'000'000, '[')); }},
    {"Keys of a JSON object", "more than 1000 keys",
     [](const Files& f) { return f.load_scene(joined("\"k{0}\":0", 300'000, ",")); }},
    {"Entries of a list", "over the limit of 100000",
     [](const Files& f) { return f.load_scene("\"objects\":[" + joined("{{}}", 100'001, ",") + "]"); }},
    {"A path", "at most 4096 bytes",
     [](const Files& f) { return f.load_scene(R"("room":{"file":")" + std::string(4097, 'a') + "\"}"); }},
    {"Boxes of an item", "over the limit of 64",
     [](const Files& f) { return f.open_items(R"({"id":"a","model":"a.obj","boxes":[)" + joined("{{}}", 65, ",") + "]}"); }},
    {"Members of a catalogue's group", "over the limit of 256",
     [](const Files& f) { return f.open_items(R"({"id":"a","members":[)" + joined("{{}}", 257, ",") + "]}"); }},
    {"An item", "1 mm to 100 m",
     [](const Files& f) { return "pick unit=101 " + f.word("a.obj", one_triangle); }},
    {"The note of a visibility scene", "at most 4096 bytes",
     [](const Files& f) { return f.load_scene(R"("modes":{"visibility":{"note":")" + std::string(4097, 'a') + "\"}}"); }},
    {"Zones", "at most 1000 zones",
     [](const Files&) { return "mode follow on" + joined("\nzone z{0} at=0,0,0 size=1,1,1 preset=indoor", 1001); }},

    {"An entry's name", "points outside the archive",
     [](const Files& f) { return "import " + as_word(f.library({{"../a.obj", one_triangle}})); }},
    {"A library's list", "over the limit of 16 MiB",
     [](const Files& f) { return "import " + f.word("a.sh3f", zip_of({{"PluginFurnitureCatalog.properties", "", 16 * mebibyte + 1}})); }},
    {"A pack, unpacked", "2 GiB",
     [](const Files& f) { return "load " + f.word("a.zip", zip_of({{"level.json", "{}"}, {"a.png", "", 4000 * mebibyte}})); }},
    {"A piece, unpacked", "more than 256 MiB",
     [](const Files& f) { return "pick " + as_word(f.library({{"a.obj", one_triangle}, {"a.png", "", 4000 * mebibyte}}) + "/a"); }},
    {"A piece, unpacked", "2000 files",
     [](const Files& f) {
         std::vector<ZipMember> members{{"a.obj", one_triangle}};
         for (int i = 0; i < 2000; ++i) members.push_back({fmt::format("{}.png", i)});
         return "pick " + as_word(f.library(members) + "/a"); }},
    {"A folder to import", "over 50000 files",
     [](const Files& f) {
         for (int i = 0; i <= 50'000; ++i) std::ofstream(f.path() / std::to_string(i));
         return "import " + as_word(path_text(f.path())); }},

    {"A line", "at most 1048576 bytes",
     [](const Files&) { return "state " + std::string(mebibyte, 'a'); }},
    {"A number", "past the limit of 1000000",
     [](const Files&) { return std::string("move room at=1000001,0,0"); }},
    {"A name", "at most 1024 bytes",
     [](const Files&) { return "sphere at=0,0,0 radius=1 " + std::string(1025, 'a'); }},
    {"Levels of parents", "64",
     [](const Files&) { return "sphere s0 at=0,9,0 radius=1" + joined("\nsphere s{1} at=0,9,0 radius=1 parent=s{0}", 64); }},
    {"Levels of parents", "its parents loop",
     [](const Files& f) { return f.load_scene(R"("objects":[{"name":"a","kind":"group","parent":"b"},{"name":"b","kind":"group","parent":"a"}])"); }},
    {"A box", "only one of its edges can be 0",
     [](const Files&) { return std::string("box b at=0,0,0 size=0,0,1"); }},
    {"A box", "with mass cannot have an edge of 0",
     [](const Files& f) { return f.load_scene(R"("objects":[{"name":"a","kind":"box","size":[1,0,1],"mass":1}])"); }},
};
// clang-format on

/// The sanitizers reserve terabytes, and are slow.
Words capped(const Words& arguments) {
    Words command{"sh", "-c", sanitized ? "exec \"$@\"" : "ulimit -v 1048576 && ulimit -t 10 && exec \"$@\"",
                  "sh"};
    for (std::string& word : diorama_with(arguments)) command.push_back(std::move(word));
    return command;
}

class Limits : public testing::Test {
protected:
    ScratchFolder home;
    std::string room = home.write("room.obj", box_room_obj(4, 2.5F, 3));
    /// Each thread's own heap would reserve 64 MiB of the cap.
    Environment one_heap{{"MALLOC_ARENA_MAX", "1"}};
};

TEST_F(Limits, InputPastEachIsRefusedWithTheCauseAndChangesNothing) {
    for (const Excess& excess : excesses) {
        SCOPED_TRACE(excess.row);
        const Files files;
        Process program(capped({room, "--headless", "--mode", "placement", "--script", "-"}), one_heap);
        const std::string lines = excess.lines(files);
        std::string_view rest = lines;
        while (rest.find('\n') != std::string_view::npos) ASSERT_EQ(program.ask(take_line(rest))["ok"], true);
        const Json before = program.ask("hash");
        const Json answer = program.ask(rest);
        EXPECT_EQ(answer["ok"], excess.only_warns);
        EXPECT_THAT(answer.dump(), testing::HasSubstr(excess.cause));
        EXPECT_EQ(program.ask("hash") == before, !excess.only_warns);
    }
}

TEST_F(Limits, AScriptOrAPicturePastItsLimitEndsTheRunAtOnce) {
    const Files files;
    files.padded("long.txt", "hash\n", 64 * mebibyte + 1);
    for (const fs::path& script : {files.path() / "long.txt", fs::path("/dev/zero")}) {
        const Outcome outcome = Process(capped({room, "--headless", "--script", script}), one_heap).finish();
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, testing::HasSubstr("limit of 64 MiB"));
    }
    EXPECT_THAT(Process(capped({"--headless", "--size", "8193x10"})).finish().errors,
                testing::HasSubstr("8192"));
}

TEST_F(Limits, AFileThatDoesNotFitInMemoryIsRefusedAndChangesNothing) {
    if (sanitized) GTEST_SKIP() << "memory cannot be capped";
    const Files files;
    Process program(capped({room, "--headless", "--script", "-"}), one_heap);
    const Json before = program.ask("hash");
    const Json answer =
        program.ask("load " + files.padded("a.obj", joined(one_triangle, 99), 2000 * mebibyte));
    EXPECT_THAT(answer.dump(), testing::HasSubstr("not enough memory"));
    EXPECT_EQ(program.ask("hash"), before);
}

TEST_F(Limits, EachRowOfThePageIsTried) {
    std::set<std::string_view> tried{"What", "---", "A script", "A picture or the window"};
    for (const Excess& excess : excesses) tried.insert(excess.row);
    const std::string page = read_bytes(source_folder() / "docs/limits.md");
    std::set<std::string_view> listed;
    for (std::string_view rest = page; !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (line.starts_with("| ")) listed.insert(line.substr(2, line.find(" |", 2) - 2));
    }
    EXPECT_EQ(listed, tried);
}

}  // namespace
}  // namespace diorama::test
