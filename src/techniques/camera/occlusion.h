// Finds the objects that hide a character (occluders), and fades them or opens a hole in them. Your objects
// are never modified: apply the opacity and the hole's radius each time you draw.
//
// Units are metres and seconds. Opacity runs from 0 (invisible) to 1 (opaque). Keys are your object ids.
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

/// What to do when something hides the character. `pull` shortens the boom, `fade` makes occluders
/// transparent, and `cutout` cuts a round hole in them. `cutaway` fades props and cuts walls away.
/// `automatic` does that too, but first moves the camera clear of walls.
enum class OcclusionStrategy { none, pull, fade, cutout, automatic, cutaway };

struct OcclusionSettings {
    OcclusionStrategy strategy = OcclusionStrategy::automatic;
    float fade_alpha = 0.5F;
    float fade_seconds = 0.2F;
    float linger_seconds = 0.15F;  ///< Delay before a former occluder fades back in. Prevents flicker.
    float hole_radius = 2.8F;      ///< The hole's radius at the character.
    float hole_distance = 5;       ///< Beyond this camera distance, the hole keeps its size on screen.
    float hole_softness = 0.25F;
    float hole_open_seconds = 0.15F;
    float hole_close_seconds = 0.5F;
    float hole_floor = 0.05F;  ///< The hole starts this far above the feet, to spare rugs and uneven floors.
    // The next three fields are for `automatic` and `cutaway`. Those strategies fade objects up to
    // `prop_size` wide, and cut a hole just large enough for the character.
    float prop_size = 1.5F;
    float prop_hole_radius = 1.35F;
    float prop_hole_width = 0.75F;  ///< The hole's half width, constant from the camera to the character.
    bool silhouette = true;

    bool is_combined() const {
        return strategy == OcclusionStrategy::automatic || strategy == OcclusionStrategy::cutaway;
    }
};

/// The settings for a character that portals have resized by `scale`.
OcclusionSettings scaled(OcclusionSettings settings, float scale);

/// The progress of a fade, or of a hole opening.
struct Yielding {
    float progress = 0;  ///< 0 is untouched; 1 is fully faded or open.
    float linger_left = 0;
};

/// While `hides` is true, raises the progress to 1 over `in_seconds`. Otherwise waits for `linger` seconds,
/// then lowers it to 0 over `out_seconds`.
void step_yielding(Yielding& yielding, bool hides, float linger, float in_seconds, float out_seconds,
                   float seconds);

using OccluderKey = ObjectKey;

struct Occluder {
    OccluderKey key = 0;
    bool wide = false;  ///< True if wider than `prop_size`: a wall rather than a prop.
};

struct Fade : Yielding {
    OccluderKey key = 0;
};

struct OcclusionState {
    std::vector<Fade> fades;  ///< The objects that are not fully opaque, sorted by key.
    std::vector<Fade> cuts;   ///< The objects that the hole cuts, sorted by key.
    Yielding hole;

    /// Null for an object that is fully opaque.
    const Fade* fade_of(OccluderKey key) const;
};

/// Raycast targets, spread over a capsule's silhouette as seen from the eye. No two share a row or a column,
/// so even a post or rail a few centimetres thick is found.
std::array<vec3, 34> sight_points(const Capsule& body, vec3 eye);
/// Whether a point is in front of the eye and inside the picture, at any distance. For boxes, see
/// visibility/on_screen.h.
bool is_on_screen(const Camera& camera, vec3 point);

/// Advances the fades and the hole. Call it instead of `step_sight` if your game finds the occluders itself.
/// `hidden_fraction` is how much of the character they hide, from 0 to 1.
void step_occlusion(const OcclusionSettings& settings, OcclusionState& state,
                    std::span<const Occluder> occluders, float hidden_fraction, float seconds);

float faded_opacity(const OcclusionSettings& settings, const OcclusionState& state, OccluderKey key);
/// How strongly the hole cuts an object, from 0 (not an occluder) to 1.
float cut_strength(const OcclusionState& state, OccluderKey key);
/// The hole's current radius at the character. `distance` is from the eye to the character.
float open_hole_radius(const OcclusionSettings& settings, const OcclusionState& state, float distance);

struct SightInput {
    vec3 eye{0};
    Capsule body;      ///< The character as drawn, in world space on the camera's side of any gates.
    vec3 center{0};    ///< The centre of the character's collision capsule, in the same frame.
    bool cut = false;  ///< True on a camera cut: the hole opens or closes immediately.
    float scale = 1;   ///< The factor by which portals have resized `body`.
};

/// A raycast toward the character.
struct SightLine {
    vec3 from{0};  ///< `from` and `to` are given as if the ray went straight on through gates.
    vec3 to{0};
    OccluderKey blocker = 0;  ///< The object that the ray hit, or 0.
    float blocker_width = 0;
    vec3 target{0};
};

struct SightQueries {
    std::span<const Gate> gates;
    /// Casts a ray through gates, skipping the `ignored` objects. It may leave `SightLine::target` unset.
    std::function<SightLine(const Ray& ray, float length, std::span<const Occluder> ignored)> raycast;
    std::function<OccluderKey()> floor;  ///< Optional: returns the object under the character.
};

struct SightState {
    OcclusionState occlusion;
    SightInput latest;
    OcclusionStrategy strategy = OcclusionStrategy::none;  ///< At the last step.
    std::vector<SightLine> lines;
    std::vector<Occluder> occluders;
    /// Fading objects that the character has stood on. Draw them opaque up to the height of the feet.
    std::vector<OccluderKey> floors;

    bool is_floor(OccluderKey key) const;
    float hole_radius(const OcclusionSettings& settings) const;
    /// Falls below 1 when the camera is so close that the character would fill the picture or be clipped.
    float character_opacity() const;
};

/// Finds the occluders by raycasts, and advances the fades and the hole. Returns the fraction of the rays
/// that are blocked.
float step_sight(const OcclusionSettings& settings, SightState& state, const SightInput& input, float seconds,
                 const SightQueries& queries);

/// The fraction of the character that `camera` shows after fading and cutting. Parts that are also outside
/// the intended view, `framing`, are not counted (the legs in a close-up, for example).
float fraction_in_sight(const OcclusionSettings& settings, const SightState& state, const Camera& camera,
                        const Camera& framing);

/// The value for `Hole::gate`: the plane of the nearest gate that separates the eye from the target.
std::optional<Plane> gate_between(std::span<const Gate> gates, vec3 eye, vec3 target);

}  // namespace diorama
