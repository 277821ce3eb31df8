// Finds what hides a character, and eases it out of the way and back. It changes nothing itself: the
// caller applies `opacity` and the hole's radius to each frame, so there is nothing to restore.
//
// Metres and seconds. Opacity runs from 0, invisible, to 1, opaque. A key is the caller's id for an object.
//
//     step_sight(settings, state, {.eye = eye, .body = capsule, .center = center}, seconds, queries);
//     draw(object, faded_opacity(settings, state.occlusion, key));
#pragma once

#include <functional>
#include <vector>

#include "techniques/geometry/camera.h"
#include "techniques/geometry/object_id.h"
#include "techniques/portal/gate.h"

namespace diorama {

enum class OcclusionStrategy { none, pull, fade, cutout, automatic, cutaway };

struct OcclusionSettings {
    OcclusionStrategy strategy = OcclusionStrategy::automatic;
    float fade_alpha = 0.5F;
    float fade_seconds = 0.2F;
    float linger_seconds = 0.15F;  ///< The delay before a former occluder fades back in, against flicker.
    float hole_radius = 2.8F;      ///< At the character.
    float hole_distance = 5;       ///< From further away than this, the hole keeps its size on screen.
    float hole_softness = 0.25F;
    float hole_open_seconds = 0.15F;
    float hole_close_seconds = 0.5F;
    float hole_floor = 0.05F;  ///< Above the feet; it spares rugs, and the bumps of a scanned floor.
    // For `automatic` and `cutaway`, which fade what is no wider than a prop, and cut a hole that just holds
    // the character.
    float prop_size = 1.5F;
    float prop_hole_radius = 1.35F;
    float prop_hole_width = 0.75F;  ///< Half of it, all the way from the lens.
    bool silhouette = true;

    bool is_combined() const {
        return strategy == OcclusionStrategy::automatic || strategy == OcclusionStrategy::cutaway;
    }
};

/// For a character that portals have scaled.
OcclusionSettings scaled(OcclusionSettings settings, float scale);

/// How far something has got out of the way.
struct Yielding {
    float progress = 0;  ///< 0 to 1.
    float linger_left = 0;
};

/// Out of the way over `in_seconds` while it hides, and back over `out_seconds` once it has lingered.
void step_yielding(Yielding& yielding, bool hides, float linger, float in_seconds, float out_seconds,
                   float seconds);

using OccluderKey = ObjectKey;

struct Occluder {
    OccluderKey key = 0;
    bool wide = false;  ///< A wall rather than a prop.
};

struct Fade : Yielding {
    OccluderKey key = 0;
};

struct OcclusionState {
    std::vector<Fade> fades;  ///< Of the objects that are not fully opaque, sorted by key.
    std::vector<Fade> cuts;   ///< Likewise, of those that the hole is cut in.
    Yielding hole;

    /// Null for an object that is fully opaque.
    const Fade* fade_of(OccluderKey key) const;
};

/// Points spread over a capsule's outline as seen from the eye. No two share a row or a column, so a
/// post or a rail a few centimetres thick is not missed.
std::array<vec3, 34> sight_points(const Capsule& body, vec3 eye);
/// In front of the eye and within the picture, at any distance. For boxes, see visibility/on_screen.h.
bool is_on_screen(const Camera& camera, vec3 point);

/// For a game that finds occluders itself. `hidden_fraction` is how much of the character they hide.
void step_occlusion(const OcclusionSettings& settings, OcclusionState& state,
                    std::span<const Occluder> occluders, float hidden_fraction, float seconds);

float faded_opacity(const OcclusionSettings& settings, const OcclusionState& state, OccluderKey key);
/// How much the hole takes of an object: 0 for one that hides nothing, up to 1.
float cut_strength(const OcclusionState& state, OccluderKey key);
/// `distance` is from the eye to the character.
float open_hole_radius(const OcclusionSettings& settings, const OcclusionState& state, float distance);

struct SightInput {
    vec3 eye{0};
    Capsule body;      ///< As drawn, in the camera's frame: where it would be if no gate lay between.
    vec3 center{0};    ///< Of the character's collision capsule, in the same frame.
    bool cut = false;  ///< The hole opens, or shuts, at once.
    float scale = 1;   ///< What portals have made of `body`.
};

/// A raycast toward the character.
struct SightLine {
    vec3 from{0};  ///< Its ends, as if it went straight on through gates.
    vec3 to{0};
    OccluderKey blocker = 0;  ///< 0 if it hit nothing.
    float blocker_width = 0;
    vec3 target{0};
};

struct SightQueries {
    std::span<const Gate> gates;
    /// Through gates, and past the `ignored`. It need not fill in `target`.
    std::function<SightLine(const Ray& ray, float length, std::span<const Occluder> ignored)> raycast;
    std::function<OccluderKey()> floor;  ///< What is under the character. Optional.
};

struct SightState {
    OcclusionState occlusion;
    SightInput latest;
    OcclusionStrategy strategy = OcclusionStrategy::none;  ///< At the last step.
    std::vector<SightLine> lines;
    std::vector<Occluder> occluders;
    /// Fading objects that the character has stood on. Draw them opaque up to its feet.
    std::vector<OccluderKey> floors;

    bool is_floor(OccluderKey key) const;
    float hole_radius(const OcclusionSettings& settings) const;
    /// Under 1 when the eye is so near that the character would fill the picture, and then show its inside.
    float character_opacity() const;
};

/// Finds the occluders, and eases them out and back. Gives the fraction of the lines that are blocked.
float step_sight(const OcclusionSettings& settings, SightState& state, const SightInput& input, float seconds,
                 const SightQueries& queries);

/// How much of the character shows after fading and cutting. What `framing` leaves out on purpose, as a close
/// one does the legs, does not count.
float fraction_in_sight(const OcclusionSettings& settings, const SightState& state, const Camera& camera,
                        const Camera& framing);

/// Where the hole ends for a target that is seen through gates: the plane of the one nearest to the eye.
std::optional<Plane> gate_between(std::span<const Gate> gates, vec3 eye, vec3 target);

}  // namespace diorama
