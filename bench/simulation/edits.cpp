// Edits in a large level against a small one, as the console's commands with all that follows them.
#include <cmath>
#include <stdexcept>

#include "rows.h"

namespace diorama::bench {
namespace {

void lay_floor(Driver& game) {
    game.run("box floor at=70,-0.1,70 size=150,0.2,150");
    game.run("mode placement on");
}

/// A metre apart, in a square that grows with their number.
glm::ivec2 spot_of(int index) {
    const int ring = static_cast<int>(std::sqrt(index));
    const int along = index - ring * ring;
    return along <= ring ? glm::ivec2(ring, along) : glm::ivec2(2 * ring - along, ring);
}

void place_item(Driver& game, int index) {
    constexpr std::array items{"stool", "plant", "chair", "side_table"};
    game.run("pick {}", items[index % items.size()]);
    if (game.run("place from={},2,{} dir=0,-1,0", spot_of(index).x, spot_of(index).y)["placed"] != true)
        throw std::runtime_error("an item was not placed");
}

void add_box(Driver& game, int index) {
    game.run("box box_{} at={},0.25,{} size=0.5,0.5,0.5", index, spot_of(index).x, spot_of(index).y);
}

/// Two for each corner of a grid of rooms.
void add_wall(Driver& game, int index) {
    const glm::ivec2 from = 3 * spot_of(index / 2);
    const glm::ivec2 to = from + (index % 2 == 0 ? glm::ivec2(3, 0) : glm::ivec2(0, 3));
    game.run("wall wall_{} from={},{} to={},{}", index, from.x, from.y, to.x, to.y);
}

void furnish(Driver& game, int count) {
    lay_floor(game);
    for (int i = 0; i < count; ++i) place_item(game, i);
    game.run("put_away");
}

/// The time of `count` edits in a new level, against that of a tenth as many.
template <typename Edit>
Comparison compare_runs(int count, const Edit& edit) {
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < 6; ++round) {
        Driver game;
        lay_floor(game);
        // The models are read once, whatever the size of the level.
        for (int i = 0; i < 4; ++i) edit(game, i);
        for (int i = 0; i < 4; ++i) game.run("undo");
        times[round % 2].push_back(processor_ms([&] {
            for (int i = 0; i < (round % 2 == 0 ? count : count / 10); ++i) edit(game, i);
        }));
    }
    return {median(times[0]), median(times[1]), fmt::format("{:.3g} ms each", median(times[0]) / count)};
}

}  // namespace

Comparison compare_placing() {
    return compare_runs(3000, place_item);
}

Comparison compare_boxes() {
    return compare_runs(3000, add_box);
}

Comparison compare_walls() {
    return compare_runs(1000, add_wall);
}

Comparison compare_undos() {
    constexpr int repeats = 50;
    // Each edit is undone, redone and undone again. None is of the newest item.
    const std::array<std::string_view, 9> edits{"remove stool_1",
                                                "move chair_9 at=-2,0,-2",
                                                "stretch side_table_3 size=0.6,0.6,0.6",
                                                "paint chair_5 color=1,0,0",
                                                "group pair stool_2 plant_2",
                                                "flag plant_7 loose on",
                                                "box crate at=-3,0.5,-3 size=1,1,1",
                                                "sphere ball at=-3,0.5,-3 radius=0.5 mass=1",
                                                "wall screen from=-4,0 to=-4,3"};
    std::array<Driver, 2> games;
    furnish(games[0], 20'000);
    furnish(games[1], 2000);
    std::array<double, 2> undos{};
    std::pair<double, std::string_view> worst;
    for (const std::string_view edit : edits) {
        std::array<std::vector<double>, 2> edit_times;
        std::array<std::vector<double>, 2> undo_times;
        for (int round = 0; round < 2 * repeats; ++round) {
            Driver& game = games[round % 2];
            edit_times[round % 2].push_back(processor_ms([&] { game.run("{}", edit); }));
            undo_times[round % 2].push_back(processor_ms([&] {
                for (const std::string_view way : {"undo", "redo", "undo"}) game.run("{}", way);
            }));
        }
        for (std::size_t i = 0; i < games.size(); ++i) undos[i] += median(undo_times[i]) / (3 * edits.size());
        for (const auto& times : {edit_times, undo_times})
            worst = std::max(worst, {median(times[0]) / median(times[1]), edit.substr(0, edit.find(' '))});
    }
    return {undos[0], undos[1],
            fmt::format("of {} kinds of edit; the worst edit or undo is of {}, at {:.2f}x", edits.size(),
                        worst.second, worst.first)};
}

Status write_furnished_level(const std::filesystem::path& file, int items) {
    Driver game;
    furnish(game, items);
    game.run("save {}", as_word(file.string()));
    return {};
}

}  // namespace diorama::bench
