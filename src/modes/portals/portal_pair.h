// The two portals: where they were shot, where they fit, and the gates that they give the world.
#pragma once

#include "core/command.h"
#include "core/hasher.h"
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

    PortalPair(World& world, const PortalSettings& settings) : world_(world), settings_(settings) {}

    const Ends& ends() const { return ends_; }
    /// Also gives the world its gates: gate `i` is entered at end `i`.
    void set_ends(const Ends& ends);
    /// Takes the gates out of the world, and keeps the portals for `set_ends(ends())`.
    void suspend() { show({}); }

    /// The error is the reason for a refusal, which changes nothing.
    Status shoot(std::size_t end, const Ray& ray, std::optional<vec3> up);
    /// For a crowded room: tries level shots all round, and keeps two that fit.
    Status shoot_both_from(vec3 eye, float yaw);
    /// Closes a portal whose wall has gone or takes none any more, and follows a change of size in the
    /// settings.
    void follow_changes();
    void grow_older();

private:
    void show(const Ends& ends);
    vec2 wanted_size() const { return {settings_.width, settings_.height}; }
    SurfaceProbe probe() const;
    std::optional<Opening> fit(const PortalShot& shot, vec2 size, const std::optional<Portal>& other) const;
    /// Both ends at the largest size that both can have.
    Ends matched(Ends ends, std::size_t newer) const;
    Result<Ends> after_shot(Ends ends, std::size_t end, const Ray& ray, std::optional<vec3> up) const;
    bool has_floor_before(const Opening& opening) const;
    bool has_wall(const Opening& opening) const;

    World& world_;
    const PortalSettings& settings_;
    Ends ends_;
    std::array<PortalId, 2> ids_{};  ///< In the world.
    vec2 fitted_for_ = wanted_size();
};

void save_portals(const PortalPair::Ends& ends, Json& saved);
/// Throws a `JsonField::Fault`.
PortalPair::Ends read_portals(const Json& saved);

}  // namespace diorama
