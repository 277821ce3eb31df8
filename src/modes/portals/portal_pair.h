// The two portals that the player shoots: fits them onto surfaces and adds them to the world.
#pragma once

#include "core/command.h"
#include "techniques/portal/fit.h"
#include "world/world.h"

namespace diorama {

inline constexpr std::array<std::string_view, 2> portal_names{"blue", "orange"};

struct PortalSettings {
    float width = 1.2F;
    float height = 2.1F;
    FitSettings fit;
};

struct Portal {
    PortalShot shot;
    Opening opening;
    int age = 0;  ///< In ticks.
};

class PortalPair {
public:
    using Ends = std::array<std::optional<Portal>, 2>;
    using Ids = std::array<PortalId, 2>;

    /// `fitted_for` is the size that `ends` were last fitted for. All arguments must outlive the pair.
    PortalPair(World& world, const PortalSettings& settings, Ends& ends, vec2& fitted_for, Ids& ids)
        : world_(world), settings_(settings), ends_(ends), fitted_for_(fitted_for), ids_(ids) {}

    /// The world's id for one end. Empty while that end has not been shot.
    PortalId id(std::size_t end) const { return ids_.at(end); }
    /// Replaces both ends, and updates the world's portals.
    void set_ends(const Ends& ends);
    /// Removes the portals from the world until the next `follow_changes`.
    void suspend() { show({}); }

    /// Shoots one end. On failure, nothing changes and the error gives the reason.
    Status shoot(std::size_t end, const Ray& ray, std::optional<vec3> up);
    /// Tries horizontal shots in all directions, and keeps two that fit. For crowded rooms.
    Status shoot_both_from(vec3 eye, float yaw);
    /// Closes a portal whose wall is gone or no longer takes portals, and applies any new size from the
    /// settings.
    void follow_changes();
    /// Updates the ends after platforms have moved the world's portals.
    void follow_motion();

private:
    void show(const Ends& ends);
    vec2 wanted_size() const { return {settings_.width, settings_.height}; }
    std::optional<Hit> aim(Ray& ray) const;
    /// The object behind the centre of the opening.
    ObjectId wall_of(const Opening& opening) const;
    std::optional<Opening> fit(const PortalShot& shot, vec2 size, const std::optional<Portal>& other) const;
    /// Refits both ends to the largest size that fits at both.
    Ends matched(Ends ends, std::size_t newer) const;
    Result<Ends> after_shot(Ends ends, std::size_t end, Ray ray, std::optional<vec3> up) const;
    bool has_floor_before(const Opening& opening) const;
    bool has_wall(const Opening& opening) const;

    World& world_;
    const PortalSettings& settings_;
    Ends& ends_;
    vec2& fitted_for_;
    Ids& ids_;
};

}  // namespace diorama
