// All that the modes share. No mode includes another.
#pragma once

#include <set>

#include "editor/undo/history.h"

namespace diorama {

class Sources;

struct Event {
    std::int64_t tick = 0;
    std::string_view type;  ///< A string literal.
    std::string_view name;  ///< One of the stage's `event_names`.
};

/// The camera whose picture the game shows. It is simulation state, unlike the observer.
struct GameCamera {
    enum class Driver {
        command,  ///< Stays where the last `camera` command put it.
        eyes,     ///< First person: the hero moves it.
        mode,     ///< A mode has taken it, and gives it back as `eyes` if there is a hero, else `command`.
    };

    Camera now;
    Pose previous;  ///< One tick ago, on the same side of any gate as `now`.
    int teleports = 0;
    Driver driver = Driver::command;
    SpaceMap hero_map;  ///< From the hero's frame to the camera's, at the last `follow`.
    std::int64_t followed_tick = 0;

    /// A move that is not drawn smoothly.
    void cut_to(const Pose& pose) { previous = now.pose = pose; }
    /// Moves along with the hero, which may be beyond a gate. `map` leads from the hero's frame to `pose`,
    /// and `passage` through the gates that the hero has crossed since the last call.
    void follow(const Pose& pose, const SpaceMap& map, const SpaceMap& passage, bool cut, std::int64_t tick);
    /// `blend` of the way from the last tick to this one, on the right side of any gate.
    Camera at(float blend, const World& world) const;
};

struct Stage {
    Stage(std::filesystem::path assets, Sources& files);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    std::filesystem::path asset_folder;
    Sources& sources;
    PhysicsSettings physics;
    World world{physics};
    History history;  ///< With the level, of which `world` is the copy that is played.
    GameCamera camera;
    CharacterChoice character;
    std::int64_t tick = 0;

    std::vector<Event> events;  ///< Since `events` was last asked for; the oldest go past a limit.
    std::set<std::string, std::less<>> event_names;  ///< Each is kept once, so that logging takes no memory.
    Event log(std::string_view type, std::string_view name);

    /// The history hears of every change to it.
    void set_world(World new_world);

    Camera camera_at(float blend) const { return camera.at(blend, world); }
};

}  // namespace diorama
