// Everything that the renderer needs for one picture. It is rebuilt every frame, so a fade, a tint or a clip
// plane belongs to one draw item and never has to be undone. Colours are sRGB, 0 to 1.
#pragma once

#include <optional>
#include <vector>

#include "core/finish.h"
#include "core/model.h"
#include "core/rig.h"
#include "techniques/camera/fourth_wall.h"
#include "techniques/camera/hole.h"
#include "techniques/drawing/slices.h"
#include "techniques/geometry/object_id.h"
#include "techniques/portal/views.h"

namespace diorama {

/// A skinned model's bone matrices for one pose. Each vertex is weighted to four bones.
struct Skin {
    /// One for each position. The same in every pose.
    std::shared_ptr<const std::vector<SkinVertex>> vertices;
    std::vector<mat4> bones;
    Aabb bounds;  ///< AABB of the whole posed model.
};

/// A pattern drawn over an item in screen space, so that tints can be told apart without colour vision.
enum class Hatch { none, dark_stripes, light_dots };

/// One instance of one part of a model.
struct DrawItem {
    ObjectId object;
    ModelPtr model;
    std::uint32_t part = 0;
    Pose pose;
    vec3 scale{1};  ///< Along the model's axes, before `pose`.

    std::optional<vec3> color;             ///< Replaces the materials' colours.
    std::shared_ptr<const Finish> finish;  ///< Paint, applied on top of `color`.
    vec4 tint{0};                          ///< Blended over the colour by `tint.a`, before lighting.
    float opacity = 1;                     ///< Multiplies the materials' opacity. Does not affect the shadow.
    Slices slices;                         ///< Clip planes, while the item is partway through a portal.

    bool fixed = false;  ///< Static geometry, so the renderer may cache lighting computed from it.
    bool casts_shadow = true;
    /// For a moving item. If false, its contact shadow falls only on what it stands on.
    bool shades_walls = true;
    /// The item is faded because it blocks the camera. Only the nearest surface of all such items is drawn,
    /// so several layers hide no more than one does.
    bool faded_occluder = false;
    float cut_by_hole = 0;             ///< How strongly `Frame::hole` cuts the item, 0 to 1.
    bool cut_by_fourth_walls = false;  ///< Whether `Frame::fourth_walls` cut the item.
    bool cut_by_cutaway = false;       ///< Whether `Frame::cutaway` cuts the item.
    vec4 silhouette{0};                ///< The flat colour drawn wherever the item is occluded.
    /// For the first-person body and its clones: the eye position. A view from that position skips the item.
    std::optional<vec3> own_eye;
    std::shared_ptr<const Skin> skin;  ///< Applied before `scale`.
    Hatch hatch = Hatch::none;

    bool holds_eye(vec3 eye) const { return own_eye && glm::distance(*own_eye, eye) < 0.01F; }

    Obb box() const {
        const Obb local = Obb::of(skin ? skin->bounds : model->parts[part].bounds);
        return {{pose.point(local.pose.position * scale), pose.rotation}, local.half_size * scale};
    }
};

/// The visible surface of a portal.
struct DrawOpening {
    Opening opening;
    int gate = -1;  ///< The `View::gate` of the view through it. With no such view, it is drawn filled in.
    vec3 color{1};
    float rim_width = 0.04F;  ///< Inside the opening's edge, in metres.
    float growth = 1;         ///< The fraction of its size that is drawn: 0 to 1 as the portal opens.
};

/// The doll's-house view of one storey: the ceiling, everything above it and the near walls are hidden.
struct Cutaway {
    std::shared_ptr<const Storey> storey;
};

struct DebugLine {
    vec3 from{0};
    vec3 to{0};
    vec4 color{1};
    bool on_top = false;  ///< Drawn over anything in front of it.
};

enum class Quality { low, medium, high };

struct RenderSettings {
    std::optional<Quality> quality;  ///< Unset: chosen by device.
    bool shadows = true;
    float exposure = 1;
    float sun_azimuth_degrees = 35;  ///< Yaw of the direction toward the sun, relative to the room frame.
    float sun_elevation_degrees = 38;
    bool metre_grid = false;  ///< Draws a metre grid on static, untextured surfaces.
    bool light_through_gates = true;
};

struct Frame {
    std::vector<View> views;  ///< Never empty.
    std::vector<Gate> gates;  ///< Indexed by `View::gate`, and interpolated for this frame.
    std::vector<DrawItem> items;
    std::vector<DrawOpening> openings;
    std::vector<DebugLine> lines;  ///< Drawn in the main view only, not through portals.
    /// The see-through cutout, in the main view's space. It extends through portals.
    std::optional<Hole> hole;
    /// Walls cut away between the camera and the character, in the same space as `hole`. They apply only if
    /// `hole` is set, and cut nothing below its floor height.
    std::vector<FadingWall> fourth_walls;
    std::optional<Cutaway> cutaway;
    /// Whether an observer's frame gets the game camera's frustum. A mode clears it if those lines would hide
    /// its own.
    bool shows_frustum = true;
    float wall_yaw = 0;
    float seconds = 0;  ///< Simulated time, for animation.
    RenderSettings settings;
    /// Portal recursion depth. If `max_views` has truncated `views`, the renderer adds the visible views that
    /// are missing, up to this depth.
    int view_depth = 0;
};

void draw_box(Frame& frame, const Obb& box, vec4 color, bool on_top = false);
/// Draws the twelve edges of a box or frustum. `corners` are ordered as in `Obb::corners` and
/// `frustum_corners`.
void draw_edges(Frame& frame, const std::array<vec3, 8>& corners, vec4 color, bool on_top = false);
void draw_axes(Frame& frame, const Pose& pose, float length);

/// The cost of drawing one frame.
struct RenderStats {
    int draws = 0;
    std::int64_t triangles = 0;
    int views = 0;
};

/// How much of a set of objects is visible on screen, measured in pixels.
struct Coverage {
    int pixels = 0;         ///< Pixels where they show, directly or through something transparent.
    int through_gates = 0;  ///< How many of `pixels` are seen through portals.
    /// The fraction of their light that reaches the camera. 1 if nothing is in the way.
    float unoccluded = 0;
};

}  // namespace diorama
