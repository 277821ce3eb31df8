#include "rooms/random_level.h"

#include <algorithm>
#include <map>

#include "support/geometry.h"

namespace diorama::test {
namespace {

constexpr float tile_side = 0.5F;
constexpr float riser = 0.25F;

struct Tile {
    float floor = 0;
    float ceiling = 0;
};
/// The open tiles. All else is solid.
using Tiles = std::map<std::pair<int, int>, Tile>;

int whole(Random& random, int least, int most) {
    return least + static_cast<int>(random.between(0, 0.999F) * static_cast<float>(most - least + 1));
}

void carve(Tiles& tiles, glm::ivec2 center, glm::ivec2 half, Tile tile) {
    for (int x = -half.x; x <= half.x; ++x) {
        for (int z = -half.y; z <= half.y; ++z) tiles.insert({{center.x + x, center.y + z}, tile});
    }
}

/// A chain of rooms that runs along +X and +Z, so that it never crosses itself.
Tiles plan_rooms(Random& random, bool pillars) {
    Tiles tiles;
    glm::ivec2 at(0);
    float floor = 0;
    for (int room = whole(random, 5, 8); room > 0; --room) {
        const glm::ivec2 half{whole(random, 6, 13), whole(random, 6, 13)};
        carve(tiles, at, half, {floor, floor + riser * static_cast<float>(whole(random, 14, 36))});
        for (int corner = 0; pillars && corner < 4; ++corner)
            tiles.erase(
                {at.x + (corner % 2 * 2 - 1) * (half.x - 2), at.y + (corner / 2 * 2 - 1) * (half.y - 2)});
        if (room == 1) break;

        const int axis = whole(random, 0, 1);
        glm::ivec2 across(0);
        across[1 - axis] = whole(random, 1, 3);
        const float headroom = riser * static_cast<float>(whole(random, 11, 16));
        const float step = random.between(0, 1) < 0.5F ? riser : -riser;
        const int steps = whole(random, 3, 9);
        at[axis] += half[axis];
        for (int along = 0; along < steps + 16; ++along) {
            ++at[axis];
            if (along > 0 && along <= steps) floor += step;
            // The next room takes in the end of the corridor, which is then a gallery through it.
            carve(tiles, at, across, {floor, floor + headroom});
        }
        for (auto tile = tiles.begin(); tile != tiles.end();) {
            const bool in_next = glm::ivec2(tile->first.first, tile->first.second)[axis] > at[axis] - 7;
            const bool in_corridor = tile->second.ceiling == floor + headroom && tile->second.floor == floor;
            tile = in_next && in_corridor ? tiles.erase(tile) : std::next(tile);
        }
    }
    return tiles;
}

RandomLevel level_of(Tiles tiles, bool roofed) {
    RoomMesh mesh;
    for (const auto& [key, tile] : tiles) {
        const vec3 middle = tile_side * vec3(key.first, 0, key.second);
        const vec3 corner = middle - vec3(tile_side, 0, tile_side) / 2.0F;
        mesh.add_quad(corner + tile.floor * world_up, {0, 0, tile_side}, {tile_side, 0, 0});
        if (roofed) mesh.add_quad(corner + tile.ceiling * world_up, {tile_side, 0, 0}, {0, 0, tile_side});
        for (const glm::ivec2 to : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const vec3 out = tile_side * vec3(to.x, 0, to.y);
            const vec3 along = glm::cross(out, world_up);
            const auto wall = [&](float bottom, float top) {
                if (top > bottom)
                    mesh.add_quad(middle + (out - along) / 2.0F + bottom * world_up, along,
                                  (top - bottom) * world_up);
            };
            const auto next = tiles.find({key.first + to.x, key.second + to.y});
            wall(tile.floor, next == tiles.end() ? tile.ceiling : next->second.floor);
            if (roofed && next != tiles.end()) wall(next->second.ceiling, tile.ceiling);
        }
    }
    return {std::move(mesh), [tiles = std::move(tiles)](vec3 feet) {
                const glm::ivec3 at = glm::round(feet / tile_side);
                const auto tile = tiles.find({at.x, at.z});
                return tile != tiles.end() && std::abs(tile->second.floor - feet.y) < 0.01F;
            }};
}

}  // namespace

RandomLevel random_dungeon(unsigned seed) {
    Random random(seed);
    return level_of(plan_rooms(random, false), true);
}

RandomLevel random_arena(unsigned seed) {
    Random random(seed);
    RandomLevel level = level_of(plan_rooms(random, true), false);
    const Aabb inner = level.mesh.bounds();
    const float side = std::exp2(std::ceil(std::log2(max_component(inner.size()) + 8)));
    RoomMesh mesh;
    // Cube's is solid, and faces out. A sky box faces in.
    if (seed % 2 == 0) {
        mesh.add_box(Aabb::around(inner.center(), vec3(side / 2)));
    } else {
        mesh.add(box_room(vec3(side)), inner.center() - side / 2 * world_up);
    }
    mesh.add(level.mesh);
    return {std::move(mesh), std::move(level.is_playable)};
}

RandomLevel random_terrain(unsigned seed) {
    constexpr int cells = 48;
    Random random(seed);
    const float side = 80 * std::pow(900.0F / 80, random.between(0, 1));
    const vec3 waves = random.between(vec3(4), vec3(12)) / side;
    const float relief = side * random.between(0.015F, 0.04F);
    const auto ground = [=](float x, float z) {
        const float hills =
            std::sin(waves.x * x) * std::cos(waves.y * z) + 0.4F * std::sin(waves.z * (x + z));
        return vec3(x, relief * (1.4F + hills) + 3, z);
    };
    RoomMesh mesh;
    const float cell = side / cells;
    for (int i = 0; i < cells * cells; ++i) {
        const vec2 at = cell * vec2(glm::ivec2(i % cells, i / cells));
        mesh.add({ground(at.x, at.y), ground(at.x, at.y + cell), ground(at.x + cell, at.y)});
        mesh.add({ground(at.x + cell, at.y), ground(at.x, at.y + cell), ground(at.x + cell, at.y + cell)});
    }
    std::vector<Aabb> blocks;
    for (int i = whole(random, 0, 12); i > 0; --i) {
        const vec3 at = random.between(vec3(0.1F * side), vec3(0.9F * side));
        blocks.push_back(Aabb::around(ground(at.x, at.z), random.between({2, 3, 2}, {6, 7, 6})));
        mesh.add_box(blocks.back());
    }
    if (seed % 2 == 1) mesh.add_quad(vec3(0), {0, 0, side}, {side, 0, 0});
    return {std::move(mesh), [=](vec3 feet) {
                const bool in_block =
                    std::ranges::any_of(blocks, [&](const Aabb& block) { return block.contains(feet); });
                return !in_block && std::min(feet.x, feet.z) > 0 && std::max(feet.x, feet.z) < side &&
                       std::abs(ground(feet.x, feet.z).y - feet.y) < 0.03F * relief;
            }};
}

RandomLevel random_tower(unsigned seed) {
    Random random(seed);
    const int steps = whole(random, 10, 16);
    const float core = tile_side * static_cast<float>(steps) / 2;
    const auto width = static_cast<float>(whole(random, 3, 5));
    const int flights = whole(random, 10, 18);
    const float rise = riser * static_cast<float>(steps);
    RoomMesh flight;
    flight.add_box({{-core - width, -riser, core}, {-core, 0, core + width}});
    for (int step = 0; step < steps; ++step) {
        const vec3 corner{tile_side * static_cast<float>(step) - core, riser * static_cast<float>(step),
                          core};
        flight.add_box({corner, corner + vec3(tile_side, riser, width)});
    }
    RoomMesh mesh;
    for (int i = 0; i < flights; ++i) {
        const auto turn = static_cast<float>(i);
        mesh.add(exported(flight, {.yaw = turn * glm::half_pi<float>(), .offset = turn * rise * world_up}));
    }
    mesh.add_box({{-core, -riser, -core}, {core, rise * static_cast<float>(flights), core}});
    const float reach = core + width + 4;
    mesh.add_box({{-reach, -1, -reach}, {reach, -riser, reach}});
    return {std::move(mesh), [=](vec3 feet) {
                const float out = std::max(std::abs(feet.x), std::abs(feet.z));
                return out > core && out < reach && feet.y > -2 * riser;
            }};
}

}  // namespace diorama::test
