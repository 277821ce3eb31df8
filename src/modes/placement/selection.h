// What is selected, and all that is done to it where it stands: nudges, typed positions, groups, the gizmo.
#pragma once

#include "modes/placement/cargo.h"
#include "modes/placement/ghost.h"
#include "modes/placement/gizmo_drawing.h"
#include "modes/placement/history.h"
#include "modes/placement/stacks.h"

namespace diorama {

class Selection {
public:
    /// What it needs of the mode that it is part of.
    struct Host {
        World& world;
        Stacks& stacks;
        History& history;
        const GhostStyle& style;
        std::function<float()> grid_step;
        RulesOf rules_of;
        std::function<float(const PlacementRules&)> turn_step_of;
        std::function<bool()> holding;  ///< An item in hand, or the inspector, has the keys and the pointer.
    };

    explicit Selection(Host host) : host_(std::move(host)) {}

    /// Its keys come first in `controls`, since they stand in for those that act on what is pointed at.
    void declare(Controls& controls);
    /// None is under another.
    const std::vector<ObjectId>& ids() const { return ids_; }
    void clear();
    /// After a tick or a command, which may have moved or removed anything.
    void catch_up();
    /// Before the history records a command. Any but the gizmo's own ends a drag.
    void before_recording();
    /// After the physics, which would let a dragged prop fall.
    void hold_still();
    /// Ends a drag where it is.
    void let_go();

    void draw(Frame& frame, const DrawContext& context) const;
    void add_to(Report& report) const;

private:
    struct Drag {
        Cargo cargo;
        Gizmo gizmo;  ///< As at the start.
        GizmoHandle handle;
        vec3 grip{0};  ///< In the gizmo's frame.
        std::optional<CargoMove> move;
        bool just_moved = false;  ///< By the command that is about to be recorded.
    };

    // In selection.cpp.
    std::vector<KeyBinding> keys() const;
    Reply select(const Arguments& args);
    void toggle(ObjectId id);
    Reply nudge(const Arguments& args);
    Reply rotate(const Arguments& args);
    Reply position(const Arguments& args);
    Reply group(const Arguments& args);
    Reply ungroup(const Arguments& args);
    Reply loosen(const Arguments& args);
    Cargo cargo() const;
    PlacementRules rules() const;
    void make(const Cargo& cargo, const MoveOutcome& outcome);
    Json outcome_reply(const MoveOutcome& outcome) const;

    // In selection_gizmo.cpp.
    Reply use_gizmo(const Arguments& args);
    bool press(const Ray& ray, bool adds);
    void begin_drag(GizmoHandle handle, const Ray& ray, std::optional<vec3> through);
    MoveOutcome drag_to(vec3 point) const;
    Aabb bounds() const;
    Gizmo gizmo() const;
    std::vector<WallDistance> walls() const;

    Host host_;
    GizmoStyle gizmo_style_;
    std::vector<ObjectId> ids_;
    std::vector<ObjectId> blockers_;  ///< Of the last move.
    std::string refusal_;             ///< Why that was refused, if it was.
    std::optional<GizmoHandle> hovered_;
    std::optional<Drag> drag_;
};

}  // namespace diorama
