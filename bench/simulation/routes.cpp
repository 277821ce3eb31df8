// `routes` in a block of furnished storeys, each with six rooms off a corridor, and stairs to the next.
#include <stdexcept>

#include "rows.h"

namespace diorama::bench {
namespace {

constexpr float storey_height = 2.8F;

void build_storeys(Driver& game, int count) {
    game.run("mode placement on");
    for (int storey = 0; storey < count; ++storey) {
        const float base = storey_height * static_cast<float>(storey);
        int walls = 0;
        const auto wall = [&](int x0, int z0, int x1, int z1) {
            std::string name = fmt::format("wall_{}_{}", storey, walls++);
            game.run("wall {} from={},{} to={},{} base={} height=2.6", name, x0, z0, x1, z1, base);
            return name;
        };
        wall(0, 0, 12, 0), wall(12, 0, 12, 12), wall(12, 12, 0, 12), wall(0, 12, 0, 0);
        for (const int z : {4, 8}) {
            const std::string side = wall(0, z, 12, z);
            for (const int x : {4, 8}) wall(x, z == 4 ? 0 : 8, x, z == 4 ? 4 : 12);
            for (const int x : {2, 6, 10})
                game.run("opening {0}_door_{1} wall={0} at={1} width=1 height=2.1", side, x);
        }
    }
    for (int storey = 0; storey < count; ++storey) {
        const float base = storey_height * static_cast<float>(storey);
        if (storey + 1 < count)
            game.run("stairs stairs_{} at=6,{},{} size=1,{},5 yaw={}", storey, base,
                     storey % 2 == 0 ? 5.5 : 6.5, storey_height, storey % 2 == 0 ? 90 : -90);
        for (int room = 0; room < 6; ++room) {
            game.run("pick {}", room % 2 == 0 ? "table" : "sofa");
            if (game.run("place from={},{},{} dir=0,-1,0", 2 + 4 * (room % 3), base + 2,
                         room < 3 ? 1.5 : 10.5)["placed"] != true)
                throw std::runtime_error("an item was not placed");
        }
    }
    // This shows that the walk has got to the top.
    game.run("pick armchair");
    game.run("place blocker from=2,{},8 dir=0,-1,0", storey_height * static_cast<float>(count - 1) + 2);
    game.run("put_away");
    game.run("spawn at=1,0,6");
}

double time_routes(Driver& game, std::size_t rooms_cut_off) {
    Json answer;
    const double ms = processor_ms([&] { answer = game.run("routes"); });
    if (answer["cut_off"].size() != rooms_cut_off) throw std::runtime_error("routes gave " + to_line(answer));
    return ms;
}

}  // namespace

Comparison compare_routes() {
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < 6; ++round) {
        Driver game;
        build_storeys(game, round % 2 == 0 ? 20 : 2);
        times[round % 2].push_back(time_routes(game, 1));
    }
    return {median(times[0]), median(times[1]), "both find the room that is cut off on the top storey"};
}

Comparison compare_routes_after_edits() {
    Driver game;
    build_storeys(game, 20);
    const double first = time_routes(game, 1);
    const std::pair<std::string_view, std::size_t> edits[] = {{"move table_1 at=2.3,0,1.9", 1},
                                                              {"move sofa_1 at=2.5,0,6", 1},
                                                              {"box crate at=10,3.3,6 size=1,1,1", 1},
                                                              {"wall screen from=0,2 to=1,2", 1},
                                                              {"remove blocker", 0}};
    std::pair<double, std::string_view> worst;
    for (const auto& [edit, rooms] : edits) {
        game.run("{}", edit);
        worst = std::max(worst, {time_routes(game, rooms), edit.substr(0, edit.find(' '))});
    }
    return {worst.first, first, fmt::format("the slowest of {} edits: {}", std::size(edits), worst.second)};
}

}  // namespace diorama::bench
