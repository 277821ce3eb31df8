// The level: what a person has made, with everything at its starting place. Only edits change it; the world
// is a copy of it, on which play runs.
#pragma once

#include <set>

#include "core/shared_map.h"
#include "formats/scene_file.h"
#include "world/world.h"

namespace diorama {

/// The room's parts, their root and the ground. A scene calls them all parts.
bool is_of_room(const World& world, const Object& object);
/// Whether a level can hold it. The character is no part of one.
bool can_be_in_level(const World& world, const Object& object);
/// As it is now.
SceneObject record_of(const World& world, const Object& object);
/// Whether they differ only in what can be changed on an object of the world.
bool same_substance(const ObjectSpec& a, const ObjectSpec& b);
bool same_record(const SceneObject& a, const SceneObject& b);

/// All of a level that is no object.
struct LevelSettings {
    RoomUnits room_units;
    std::optional<Spawn> spawn;  ///< Unset: the room's own.
    std::optional<Camera> camera;
    std::map<std::string, std::string> modes;  ///< By its name, what a mode keeps, as JSON. None is empty.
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
    /// The world as it is now. The camera, the modes' data and the catalogue are those of `rest`.
    Level(const World& world, const SceneFile& rest);

    /// Null if there is none.
    const Entry* find(std::string_view name) const;
    /// By name, with every part of the room.
    const SharedMap<std::string, Entry>& objects() const { return objects_; }
    /// The names of the built walls among them.
    const std::set<std::string>& walls() const { return walls_; }
    /// Adds or replaces an object. A part that the room does not have is passed over.
    void put(Entry entry);
    void erase(const std::string& name);
    std::uint64_t next_order() { return orders_++; }
    /// For the same room at another scale.
    void take_room_of(const World& world);

    /// From which `build_world` makes a world. Unchanged parts are left out.
    SceneFile scene() const;
    /// Equal for equal levels, however they came about. It does not go over the objects.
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

/// Unset where it is the room's own.
std::optional<Spawn> chosen_spawn(const World& world);
/// Between the forms of `SceneFile::modes` and `LevelSettings::modes`.
std::map<std::string, std::string> split_modes(const std::string& modes);
std::string join_modes(const std::map<std::string, std::string>& modes);
/// Whether play has moved or made it.
bool is_changed_by_play(const Level& level, const Object& object);
/// Those objects, with each compound body counted once.
std::vector<ObjectId> changed_by_play(const Level& level, const World& world);

}  // namespace diorama
