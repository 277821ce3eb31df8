// Prints one row of scripts/bench as a line of JSON, or writes a room for it.
#include <cstdio>
#include <cstdlib>

#include "formats/text_file.h"
#include "rows.h"

namespace diorama::bench {
namespace {

constexpr std::string_view usage_text =
    "usage: simulation_bench bodies | barrels | spread | pile | aim | walk LARGE.obj SMALL.obj | shot "
    "ROOM.obj | write "
    "OUT.obj "
    "TRIANGLES | place | box | wall | undo | routes | reroutes | furnish OUT.json ITEMS | rewind | seek "
    "SECONDS ITEMS BODIES";

Status print(const Comparison& row) {
    fmt::print("{}\n", to_line({{"ours", row.ours}, {"against", row.against}, {"note", row.note}}));
    return {};
}

Status run(std::span<char*> words) {
    const auto is = [&](std::string_view verb, std::size_t count) {
        return words.size() == count + 1 && words[0] == verb;
    };
    if (is("bodies", 0)) return print(compare_bodies());
    if (is("barrels", 0)) return print(compare_barrels());
    if (is("spread", 0)) return print(compare_spread_crowds());
    if (is("pile", 0)) return print(compare_piles());
    if (is("aim", 0)) return print(compare_aims());
    if (is("place", 0)) return print(compare_placing());
    if (is("box", 0)) return print(compare_boxes());
    if (is("wall", 0)) return print(compare_walls());
    if (is("undo", 0)) return print(compare_undos());
    if (is("routes", 0)) return print(compare_routes());
    if (is("reroutes", 0)) return print(compare_routes_after_edits());
    if (is("furnish", 2)) return write_furnished_level(words[1], std::atoi(words[2]));
    if (is("walk", 2)) return print(compare_walks(words[1], words[2]));
    if (is("shot", 1)) return print(time_shots(words[1]));
    if (is("rewind", 0)) return print(compare_rewinds());
    if (is("seek", 3))
        return print(compare_seeks(std::atoi(words[1]), std::atoi(words[2]), std::atoi(words[3])));
    const long triangles = is("write", 2) ? std::atol(words[2]) : 0;
    if (triangles < 1 || triangles > 20'000'000) return fail("{}", usage_text);
    return write_file(words[1], rough_room(triangles));
}

}  // namespace
}  // namespace diorama::bench

int main(int count, char** words) {
    try {
        const diorama::Status done = diorama::bench::run({words + 1, words + count});
        if (done) return 0;
        std::fprintf(stderr, "%s\n", done.error().message.c_str());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    return 1;
}
