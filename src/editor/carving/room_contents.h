// The furniture and doors found in a room's mesh. Each search runs once, on first use, and all worlds with
// that room share the result.
#pragma once

#include <map>
#include <mutex>

#include "core/carving.h"
#include "core/tasks.h"
#include "techniques/furniture/door_leaves.h"
#include "world/room.h"

namespace diorama {

/// Where a cut is in the current version of the room.
struct FoundCut {
    enum class Match {
        same,
        reshaped,  ///< Rotated or remodelled, so its fitted boxes are no longer valid.
        twin,      ///< Gone. A look-alike supplies the shape, and itself stays in the room.
        lost,
    };

    Match match = Match::lost;
    std::vector<std::uint32_t> triangles;  ///< Ascending.
    Pose origin;
    float scale = 1;  ///< From the cut's metres to the current room's.

    bool leaves_a_gap() const { return match == Match::same || match == Match::reshaped; }
};

/// Thread-safe. References are valid for as long as the room exists.
class RoomContents {
public:
    static RoomContents& of(const Room& room);
    explicit RoomContents(const Room& room);

    const Model& model() const { return *model_; }
    const RoomShells& shells();
    const std::vector<FurniturePiece>& pieces();
    /// The piece of furniture that contains this shell. Null for a shell of the building.
    const FurniturePiece* piece_with(std::uint32_t shell);
    const std::vector<DoorLeaf>& leaves();
    /// Whether `leaves` would return without waiting. In a large room, this call starts the search on another
    /// thread.
    bool are_leaves_known();
    /// Whether `pieces` would return without waiting. This call may also start a background search.
    bool are_pieces_known();

    std::optional<std::uint32_t> part_named(std::string_view name) const;
    /// The triangles of these shells, in ascending order.
    std::vector<std::uint32_t> triangles_of(std::span<const std::uint32_t> shells);

    const FoundCut& find(const Cut& cut);
    /// A weak cache: returns the value under `key` if it is still alive, and otherwise calls `make`.
    template <typename Value>
    std::shared_ptr<const Value> shared(std::uint64_t key,
                                        const std::function<std::shared_ptr<const Value>()>& make) {
        const std::scoped_lock lock(mutex_);
        std::weak_ptr<const void>& known = shared_[key];
        auto value = std::static_pointer_cast<const Value>(known.lock());
        if (!value) known = value = make();
        return value;
    }

private:
    friend class CutFinder;

    bool is_done(Task<bool>& task, const std::function<bool()>& search);

    ModelPtr model_;
    RoomReading reading_;
    RoomSurvey survey_;
    std::map<std::string_view, std::uint32_t> parts_;
    std::once_flag shells_once_;
    std::once_flag pieces_once_;
    std::once_flag leaves_once_;
    std::optional<RoomShells> shells_;
    std::vector<FurniturePiece> pieces_;
    std::vector<const FurniturePiece*> piece_with_;
    std::vector<DoorLeaf> leaves_;
    std::recursive_mutex mutex_;
    std::map<std::uint64_t, FoundCut> found_;
    std::map<std::uint64_t, std::weak_ptr<const void>> shared_;
    // Declared last, so that the tasks finish before the other members are destroyed.
    Task<bool> leaf_search_;
    Task<bool> piece_search_;
};

}  // namespace diorama
