// Finds what hides a character, and eases it out of the way and back. It changes nothing itself: the
// caller applies `opacity` and the hole's radius to each frame, so there is nothing to restore.
//
// Metres and seconds. Opacity runs from 0, unseen, to 1, whole. A key is the caller's own number for a thing.
//
//     std::vector<Occluder> hiding;
//     for (const vec3 point : sight_points(body, eye)) add_everything_between(eye, point, hiding);
//     step_occlusion(settings, state, hiding, hidden_share, seconds);
//     draw(object, faded_opacity(settings, state, key));
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "techniques/geometry/camera.h"

namespace diorama {

enum class OcclusionStrategy { none, pull, fade, cutout, automatic };

struct OcclusionSettings {
    OcclusionStrategy strategy = OcclusionStrategy::automatic;
    float fade_alpha = 0.5F;
    float fade_seconds = 0.2F;
    float linger_seconds = 0.15F;  ///< Before something that hides no more comes back, against flicker.
    float hole_radius = 2.8F;      ///< At the character.
    float hole_distance = 5;       ///< From further away than this, the hole keeps its size on screen.
    float hole_softness = 0.25F;
    float hole_open_seconds = 0.15F;
    float hole_close_seconds = 0.5F;
    float hole_floor = 0.05F;  ///< Above the feet; it spares rugs, and the bumps of a scanned floor.
    // For `automatic`. What is no wider than a prop fades, and needs only a hole that holds the character.
    float prop_size = 1.5F;
    float prop_hole_radius = 1.35F;
    bool silhouette = true;
};

/// How far something has got out of the way.
struct Yielding {
    float progress = 0;  ///< 0 to 1.
    float linger_left = 0;
};

using OccluderKey = std::uint64_t;

struct Occluder {
    OccluderKey key = 0;
    bool wide = false;  ///< A wall rather than a prop.
};

struct Fade : Yielding {
    OccluderKey key = 0;
};

struct OcclusionState {
    std::vector<Fade> fades;  ///< Only those that are not whole, in the order of their keys.
    Yielding hole;
    Yielding wide;  ///< From the hole for props to the full one.

    /// Null for one that is whole.
    const Fade* fade_of(OccluderKey key) const;
};

/// Points spread over a capsule's outline as seen from the eye. No two share a row or a column, so a
/// post or a rail a few centimetres thick is not missed.
std::array<vec3, 34> sight_points(const Capsule& body, vec3 eye);
/// In front of the eye and within the picture, at any distance. For boxes, see visibility/on_screen.h.
bool is_on_screen(const Camera& camera, vec3 point);

/// `hidden_share` is how much of the character the occluders hide.
void step_occlusion(const OcclusionSettings& settings, OcclusionState& state,
                    std::span<const Occluder> occluders, float hidden_share, float seconds);

float faded_opacity(const OcclusionSettings& settings, const OcclusionState& state, OccluderKey key);
/// `distance` is from the eye to the character.
float open_hole_radius(const OcclusionSettings& settings, const OcclusionState& state, float distance);

}  // namespace diorama
