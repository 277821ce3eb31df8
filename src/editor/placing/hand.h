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
    ObjectId grabbed;              ///< The object that it stands for, which stays put until it is placed.
    dquat rotation = yaw_turn(0);  ///< As in `HeldItem`.
    bool turned = false;
    std::optional<Ray> aim;
    std::vector<ObjectId> riders;  ///< What stands or hangs on the grabbed object, and comes along.
    bool assisted = false;         ///< The aim is a person's rough one: see assist/.
    std::string picked;            ///< The catalogue id that a new item was picked by.

    /// The grabbed object and its riders, or nothing.
    std::vector<ObjectId> carried_ids() const;
};

struct Preview {
    std::optional<Snap> snap;         ///< Unset where there is no aim, or it hits nothing.
    std::vector<ObjectId> blockers;   ///< Whole items, each once.
    std::string reason;               ///< Why it cannot be placed, for people; empty if it can.
    std::vector<WallDistance> walls;  ///< The nearer one along each of the room frame's two level axes.
    std::vector<Guide> guides;        ///< To the neighbours that it lines up with.
};

/// Such as "It would overlap the table." There must be a blocker. `where` is as for `in_words`.
std::string overlap_reason(const World& world, std::span<const ObjectId> blockers, std::string_view subject,
                           const Aabb& where = {});
/// The subject for that, where a rug cannot go under something.
inline constexpr std::string_view lifted_subject = "It, or what it lifts,";

inline constexpr std::string_view no_aim_reason = "Aim at a floor, a wall or a ceiling.";

struct AimedSurface {
    Hit hit;
    bool as_rug = false;  ///< The item goes under the furniture there.
};
std::optional<AimedSurface> aimed_surface(const Editor& editor, const Hand& hand);
/// At the point of a grid of this step that is nearest the hit.
Preview preview_on(const Editor& editor, const Hand& hand, const AimedSurface& aimed, float grid);
Preview preview_of(const Editor& editor, const Hand& hand);

/// With no aim of its own, the new hand keeps the old one's.
void take_in_hand(Editor& editor, Hand hand);
/// Takes a placed object in hand, turned as it is.
Status grab_item(Editor& editor, ObjectId id, const std::optional<Ray>& aim);
/// Removes objects as one step, and gives the name of the first.
std::string discard_items(Editor& editor, const std::vector<ObjectId>& ids);

// The rest need an item in hand.

/// In the room frame. Until it is turned, the item follows the surface that it is aimed at.
dquat held_rotation(const Editor& editor);
void aim_held(Editor& editor, const Ray& ray, bool assisted);
void turn_held(Editor& editor, Turn way);

struct Placing {
    std::string name;  ///< Empty if the place was refused.
    Preview preview;
};
/// Without a `ray` or a `name`, the item goes where it is aimed, under a name of its own.
Result<Placing> place_held(Editor& editor, const std::optional<Ray>& ray,
                           const std::optional<std::string>& name, bool assisted = false);

}  // namespace diorama
