#pragma once

namespace diorama {

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;

/// What makes a gate a doorway. Each can be switched off, to show the fault that it cures.
struct GateRemedies {
    bool clones = true;
    bool slicing = true;
    bool exit_clip = true;
    bool map_spin = true;
    bool cut_opening = true;
    bool swept_crossing = true;
};

struct PhysicsSettings {
    float gravity = 9.81F;
    int substeps = 4;
    int solver_iterations = 10;
    float max_gate_speed = 50;  ///< Caps what has passed through a gate.
    int view_depth = 6;         ///< How many gates deep a camera sees.
    GateRemedies remedies;
};

}  // namespace diorama
