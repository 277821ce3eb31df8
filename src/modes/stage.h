// All that the modes share. No mode includes another.
#pragma once

#include <set>

#include "editor/undo/history.h"

namespace diorama {

class Sources;

using EventNames = std::set<std::string, std::less<>>;

struct Event {
    std::int64_t tick = 0;
    std::string_view type;  ///< A string literal.
    std::string_view name;  ///< One of the stage's `event_names`.

    bool operator==(const Event&) const = default;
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

    std::vector<Event> events;        ///< Since the last load or restart; the oldest go past a limit.
    std::uint64_t events_logged = 0;  ///< Since the run began.
    std::uint64_t events_taken = 0;   ///< So many had been logged at the last `take_events`.
    /// Each is kept once, so that logging takes no memory. Snapshots share the set, which only grows.
    std::shared_ptr<EventNames> event_names = std::make_shared<EventNames>();
    Event log(std::string_view type, std::string_view name);
    /// Those that are new since the last call.
    std::span<const Event> take_events();

    /// The history hears of every change to it.
    void set_world(World new_world);

    Camera camera_at(float blend) const { return camera.at(blend, world); }
};

}  // namespace diorama
