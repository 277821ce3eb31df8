// The two portals: where they were shot, where they fit, and the gates that they give the world.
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

    /// It works on `ends`, the size that they were last fitted for, and their ids. All must outlive it.
    PortalPair(World& world, const PortalSettings& settings, Ends& ends, vec2& fitted_for, Ids& ids)
        : world_(world), settings_(settings), ends_(ends), fitted_for_(fitted_for), ids_(ids) {}

    /// In the world; none while that end is not shot.
    PortalId id(std::size_t end) const { return ids_.at(end); }
    /// Also gives the world its gates.
    void set_ends(const Ends& ends);
    /// Takes the portals out of the world, and keeps them for the next `follow_changes`.
    void suspend() { show({}); }

    /// The error is the reason for a refusal, which changes nothing.
    Status shoot(std::size_t end, const Ray& ray, std::optional<vec3> up);
    /// For a crowded room: tries level shots all round, and keeps two that fit.
    Status shoot_both_from(vec3 eye, float yaw);
    /// Closes a portal whose wall has gone or takes none any more, and follows a change of size in the
    /// settings.
    void follow_changes();
    /// Takes over where platforms have carried them.
    void follow_motion();

private:
    void show(const Ends& ends);
    vec2 wanted_size() const { return {settings_.width, settings_.height}; }
    std::optional<Hit> aim(Ray& ray) const;
    /// What is behind the middle of it.
    ObjectId wall_of(const Opening& opening) const;
    std::optional<Opening> fit(const PortalShot& shot, vec2 size, const std::optional<Portal>& other) const;
    /// Both ends at the largest size that both can have.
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
