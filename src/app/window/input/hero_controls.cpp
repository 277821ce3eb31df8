#include "app/window/input/hero_controls.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "techniques/character/steering.h"

namespace diorama {

std::string_view usual_key_for(const PlayerSettings& player, std::string_view key) {
    for (const Move move : {Move::forward, Move::back, Move::left, Move::right, Move::jump, Move::run}) {
        if (player.key(move) == key) return PlayerSettings().key(move);
    }
    return {};
}

std::string walk_keys(const PlayerSettings& player) {
    const std::array keys{player.key(Move::forward), player.key(Move::left), player.key(Move::back),
                          player.key(Move::right)};
    const std::string joined = fmt::format("{}", fmt::join(keys, ""));
    return joined.size() == keys.size() ? joined : fmt::format("{}", fmt::join(keys, " "));
}

vec2 as_preferred(const PlayerSettings& player, vec2 degrees) {
    return degrees * player.sensitivity * vec2(1, player.invert_y ? -1 : 1);
}

vec2 stick_toward_pixel(const Simulation& simulation, const Layout& layout, vec2 pixel) {
    const Hero& hero = simulation.hero();
    const Camera& camera = simulation.stage().camera.now;
    // While the camera trails it through a gate, it is seen where that gate's map takes it.
    const auto centred = [&](const SpaceMap& map) {
        return glm::dot(camera.pose.forward(),
                        glm::normalize(map.point(hero.center()) - camera.pose.position));
    };
    SpaceMap seen;
    for (const Gate& gate : simulation.stage().world.gates()) {
        if (centred(gate.map) > centred(seen)) seen = gate.map;
    }
    return stick_toward_pointer(camera, seen.point(hero.character().feet), pixel - layout.game.min,
                                layout.game.size, hero.player().pointer_dead_zone * layout.scale);
}

}  // namespace diorama
