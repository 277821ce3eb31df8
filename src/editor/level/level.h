// The level is the document that the user edits, with every object at its starting position. Only edits
// change it. Play runs on the world, which is a copy of it.
#pragma once

#include <set>

#include "core/shared_map.h"
#include "formats/scene_file.h"
#include "world/world.h"

namespace diorama {

/// Whether the object is a room part, the room's root or the ground. A scene file calls all of these parts.
bool is_of_room(const World& world, const Object& object);
/// Whether a level can hold the object. For example, the character is never part of a level.
bool can_be_in_level(const World& world, const Object& object);
/// The object's current state, as a scene record.
SceneObject record_of(const World& world, const Object& object);
/// Whether the two have the same shape, material and other properties that only `World::remake` can change.
bool same_substance(const ObjectSpec& a, const ObjectSpec& b);
bool same_record(const SceneObject& a, const SceneObject& b);

/// Everything in a level other than its objects.
struct LevelSettings {
    RoomUnits room_units;
    std::optional<Spawn> spawn;  ///< If unset, the room's own spawn point is used.
    std::optional<Camera> camera;
    std::map<std::string, std::string> modes;  ///< Each mode's JSON data, by name. No entry is empty.
    CharacterChoice character;

    bool operator==(const LevelSettings&) const = default;
};

/// A plain value, whose copies share their objects.
class Level {
public:
    struct Entry {
        SceneObject object;
        std::uint64_t order = 0;  ///< The world is built in this order.
    };

    Level() = default;
    /// Captures the world's current state. The camera, the modes' data and the catalogue come from `rest`.
    Level(const World& world, const SceneFile& rest);

    /// Null if there is none.
    const Entry* find(std::string_view name) const;
    /// All objects by name, including every room part.
    const SharedMap<std::string, Entry>& objects() const { return objects_; }
    /// The names of the built walls.
    const std::set<std::string>& walls() const { return walls_; }
    /// Adds or replaces an object. A part that the room does not have is skipped.
    void put(Entry entry);
    void erase(const std::string& name);
    std::uint64_t next_order() { return orders_++; }
    /// Adopts the world's room, which is the same room at another scale.
    void take_room_of(const World& world);

    /// The scene from which `build_world` makes a world. Unchanged room parts are left out.
    SceneFile scene() const;
    /// A hash that is equal for equal levels, whatever their history. It does not iterate over the objects.
    std::uint64_t fingerprint() const;

    LevelSettings settings;
    std::shared_ptr<const CatalogueFile> catalogue = std::make_shared<CatalogueFile>();

private:
    using Parts = std::map<std::string, Entry, std::less<>>;

    std::filesystem::path room_file_;
    std::shared_ptr<const Parts> bare_room_ = std::make_shared<Parts>();
    SharedMap<std::string, Entry> objects_;
    std::set<std::string> walls_;
    std::uint64_t orders_ = 0;
    std::uint64_t sum_of_hashes_ = 0;
};

/// The spawn point set by the user. Unset if it is the room's default.
std::optional<Spawn> chosen_spawn(const World& world);
/// Convert between the formats of `SceneFile::modes` and `LevelSettings::modes`.
std::map<std::string, std::string> split_modes(const std::string& modes);
std::string join_modes(const std::map<std::string, std::string>& modes);
/// Whether play has moved or created the object.
bool is_changed_by_play(const Level& level, const Object& object);
/// The objects that play has moved or created. A compound body is listed once.
std::vector<ObjectId> changed_by_play(const Level& level, const World& world);

}  // namespace diorama
