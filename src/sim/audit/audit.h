// The camera audit: walks the character over all reachable floor, and measures how the follow camera copes.
#pragma once

#include <random>

#include "modes/follow/follow_mode.h"
#include "sim/session.h"
#include "sim/trial/camera_figures.h"
#include "techniques/character/walk_tour.h"

namespace diorama {

struct AuditSettings {
    /// How long to walk. If unset, until the floor is covered, and at least 20.
    std::optional<float> seconds;
    unsigned seed = 1;
};

struct TroubleSpot {
    std::string_view cause;  ///< "hidden", "cramped" (too near to see whole), "outside", "lens" or "stuck".
    vec3 feet{0};            ///< The character's position in the worst frame.
    float yaw = 0;           ///< The camera's yaw.
    int frames = 0;
    float in_sight = 1;
    std::string object;  ///< What was in the way, if that is known.
};

/// A storey of the room, whether or not the character can get there.
struct AuditedStorey {
    float floor_y = 0;
    float walkable_area = 0;  ///< Stairs are split between the storeys that they join.
};

struct AuditReport {
    float walkable_area = 0;
    std::vector<AuditedStorey> storeys;  ///< Lowest first.
    float visited = 0;                   ///< The fraction of the walkable floor that the walk came near.
    int frames = 0;
    float hero_visible = 0;
    // The figures of `CameraFigures`, with fractions instead of percentages.
    float own_room = 0;
    float least_own_room = 0;
    float well_framed = 0;
    float far_behind = 0;
    int jolts = 0;
    float longest_hidden_seconds = 0;
    int lens_in_geometry = 0;
    float median_boom = 0;
    int stuck = 0;
    std::vector<TroubleSpot> trouble;  ///< Worst first.

    /// Whether the camera meets the thresholds for a good game camera.
    bool is_good() const {
        return own_room >= 0.95F && well_framed >= 0.97F && far_behind <= 0.05F && jolts == 0;
    }
};

Json json_of(const AuditReport& report);
/// A description such as "hidden for 1.20 s, behind room/wall".
std::string describe(const TroubleSpot& spot);

/// Runs an audit in short steps, so that a window can keep drawing between them.
class Audit {
public:
    /// Takes control of `session`, which must already have its scene and parameters, and must outlive the
    /// audit.
    Audit(Session& session, const AuditSettings& settings);
    Audit(const Audit&) = delete;
    Audit& operator=(const Audit&) = delete;

    Status advance();
    bool done() const { return done_; }
    /// 0 while the floor is being mapped, then rising to 1.
    float progress() const;
    AuditReport report() const;

    const FloorCover& floor() const { return mapper_->map().floor; }
    const Aabb& limits() const { return limits_; }
    /// The position of the character's feet in each frame.
    std::span<const vec3> trail() const { return trail_; }

private:
    Status start();
    Status walk_one_tick();
    Status watch();
    void note(std::string_view cause, int frames, std::span<const ObjectId> occluders = {});

    Session& session_;
    Simulation& simulation_ = session_.simulation();
    AuditSettings settings_;
    Aabb limits_;
    Surroundings near_;
    std::optional<WalkMapper> mapper_;
    std::optional<WalkTour> tour_;
    bool done_ = false;

    AuditReport totals_;
    float in_sight_ = 1;
    int visible_frames_ = 0;
    int hidden_run_ = 0;
    CameraFigures figures_;
    std::mt19937 whims_{settings_.seed};
    float look_ = 0;  ///< Simulated look input, in degrees per second.
    std::vector<vec3> trail_;
};

/// Draws a floor plan of each storey that a finished audit reached, with the walkable floor, the route and
/// the ranked trouble spots.
Image draw_audit_map(const Audit& audit, const World& world);

}  // namespace diorama
