// The state that all modes share. No mode includes another.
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

/// The camera that the game is viewed through. Unlike the observer camera, it is simulation state.
struct GameCamera {
    enum class Driver {
        command,  ///< Stays where the last `camera` command put it.
        eyes,     ///< First person: the hero moves it.
        mode,     ///< A mode controls it. Afterwards it becomes `eyes` if there is a hero, or else `command`.
    };

    Camera now;
    Pose previous;  ///< The pose one tick ago, mapped to the same side of any portal as `now`.
    int teleports = 0;
    Driver driver = Driver::command;
    SpaceMap hero_map;  ///< From the hero's frame to the camera's, at the last `follow`.
    std::int64_t followed_tick = 0;

    /// Moves the camera instantly, with no render interpolation.
    void cut_to(const Pose& pose) { previous = now.pose = pose; }
    /// Moves the camera with the hero, who may be on the other side of a portal. `map` transforms from the
    /// hero's space to that of `pose`. `passage` combines the gates that the hero has crossed since the last
    /// call.
    void follow(const Pose& pose, const SpaceMap& map, const SpaceMap& passage, bool cut, std::int64_t tick);
    /// The camera interpolated by `blend` from the last tick to this one, on the correct side of any portal.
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
    History history;  ///< The level and its undo history. `world` is the copy on which play runs.
    GameCamera camera;
    CharacterChoice character;
    std::int64_t tick = 0;

    std::vector<Event> events;        ///< Since the last load or restart. The oldest are dropped at a limit.
    std::uint64_t events_logged = 0;  ///< Since the run began.
    std::uint64_t events_taken = 0;   ///< The value of `events_logged` at the last `take_events`.
    /// Interned names, so that logging does not allocate. Snapshots share the set, which only grows.
    std::shared_ptr<EventNames> event_names = std::make_shared<EventNames>();
    Event log(std::string_view type, std::string_view name);
    /// The events logged since the last call.
    std::span<const Event> take_events();

    /// Replaces the world, and makes `history` observe its changes.
    void set_world(World new_world);

    Camera camera_at(float blend) const { return camera.at(blend, world); }
};

}  // namespace diorama
