// The item in hand: taking it, where it would go, and placing it.
#pragma once

#include "editor/assist/neighbours.h"
#include "editor/collision/wall_distances.h"
#include "editor/items/item.h"
#include "editor/items/target.h"
#include "editor/stacking/stacks.h"
#include "techniques/placement/snap.h"

namespace diorama {

struct Editor;

struct Hand {
    Item item;
    ObjectId grabbed;              ///< The placed object being moved. It stays put until the item is placed.
    dquat rotation = yaw_turn(0);  ///< As in `HeldItem`.
    bool turned = false;
    std::optional<Ray> aim;
    std::vector<ObjectId> riders;  ///< Items on the grabbed object, which move with it.
    bool assisted = false;         ///< The aim uses aim assist: see assist/.
    std::string picked;            ///< The catalogue id with which a new item was picked.

    /// The grabbed object and its riders, or nothing.
    std::vector<ObjectId> carried_ids() const;
};

struct Preview {
    std::optional<Snap> snap;         ///< Unset if there is no aim, or it hits nothing.
    std::vector<ObjectId> blockers;   ///< Whole items, each once.
    std::string reason;               ///< Why it cannot be placed, for the user. Empty if it can.
    std::vector<WallDistance> walls;  ///< The nearer wall along each horizontal axis of the room frame.
    std::vector<Guide> guides;        ///< Lines to the neighbours that it aligns with.
};

/// A message such as "It would overlap the table." `blockers` must not be empty. For `where`, see `in_words`.
std::string overlap_reason(const World& world, std::span<const ObjectId> blockers, std::string_view subject,
                           const Aabb& where = {});
/// The `subject` for `overlap_reason` when a rug cannot go under something.
inline constexpr std::string_view lifted_subject = "It, or what it lifts,";

inline constexpr std::string_view no_aim_reason = "Aim at a floor, a wall or a ceiling.";

struct AimedSurface {
    Hit hit;
    bool as_rug = false;  ///< The item goes under the furniture there.
};
std::optional<AimedSurface> aimed_surface(const Editor& editor, const Hand& hand);
/// The preview at the grid point nearest to the hit. `grid` is the grid's step.
Preview preview_on(const Editor& editor, const Hand& hand, const AimedSurface& aimed, float grid);
Preview preview_of(const Editor& editor, const Hand& hand);

/// Replaces the hand. If the new hand has no aim, it keeps the old aim.
void take_in_hand(Editor& editor, Hand hand);
/// Takes a placed object in hand, keeping its rotation.
Status grab_item(Editor& editor, ObjectId id, const std::optional<Ray>& aim);
/// Removes objects as one undo step, and returns the name of the first.
std::string discard_items(Editor& editor, const std::vector<ObjectId>& ids);

// The remaining functions require an item in hand.

/// The held item's rotation in the room frame. Until the user turns it, it follows the surface aimed at.
dquat held_rotation(const Editor& editor);
void aim_held(Editor& editor, const Ray& ray, bool assisted);
void turn_held(Editor& editor, Turn way);

struct Placing {
    std::string name;  ///< Empty if the placement was refused.
    Preview preview;
};
/// Places the held item. `ray` defaults to the current aim, and `name` to a generated one.
Result<Placing> place_held(Editor& editor, const std::optional<Ray>& ray,
                           const std::optional<std::string>& name, bool assisted = false);

}  // namespace diorama
