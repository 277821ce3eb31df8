// Everything that the renderer needs for one picture. It is built anew for every frame, so a fade,
// a tint or a slice belongs to one draw item and nothing ever has to be restored.
// Colours are sRGB, 0 to 1.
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

/// The bones of a model in one pose. The renderer moves each vertex by its own four.
struct Skin {
    std::shared_ptr<const std::vector<SkinVertex>>
        vertices;  ///< One for each position. The same in every pose.
    std::vector<mat4> bones;
    Aabb bounds;  ///< Around the whole posed model.
};

/// A pattern drawn over an item in screen space, so that tints can be told apart without colour vision.
enum class Hatch { none, dark_stripes, light_dots };

/// One part of a model, at one place.
struct DrawItem {
    ObjectId object;
    ModelPtr model;
    std::uint32_t part = 0;
    Pose pose;
    vec3 scale{1};  ///< Along the model's axes, before `pose`.

    std::optional<vec3> color;             ///< Stands in for its materials' colours.
    std::shared_ptr<const Finish> finish;  ///< Paint, over that too.
    vec4 tint{0};                          ///< Mixed over its colour by the alpha, before lighting.
    float opacity = 1;                     ///< Multiplies its materials'. Its shadow does not change.
    Slices slices;                         ///< In a gate.

    bool fixed = false;  ///< Not expected to move, so the lighting may keep what it works out from it.
    bool casts_shadow = true;
    bool shades_walls = true;  ///< If it moves. Else its soft shade falls only on what it stands on.
    /// It is faded for the camera. Of all such items only the nearest surface is drawn, so several hide no
    /// more than one.
    bool faded_occluder = false;
    float cut_by_hole = 0;             ///< How much `Frame::hole` takes of it.
    bool cut_by_fourth_walls = false;  ///< By `Frame::fourth_walls`.
    bool cut_by_cutaway = false;       ///< By `Frame::cutaway`.
    vec4 silhouette{0};                ///< Drawn flat in this colour wherever something hides it.
    /// Of the body of whoever looks, or of its clone: a view from that very place leaves the item out.
    std::optional<vec3> own_eye;
    std::shared_ptr<const Skin> skin;  ///< Applied before `scale`.
    Hatch hatch = Hatch::none;

    bool holds_eye(vec3 eye) const { return own_eye && glm::distance(*own_eye, eye) < 0.01F; }

    Obb box() const {
        const Obb local = Obb::of(skin ? skin->bounds : model->parts[part].bounds);
        return {{pose.point(local.pose.position * scale), pose.rotation}, local.half_size * scale};
    }
};

/// The face of a portal.
struct DrawOpening {
    Opening opening;
    int gate = -1;  ///< The `View::gate` that looks through it. Without such a view it is drawn filled in.
    vec3 color{1};
    float rim_width = 0.04F;  ///< Inside the opening's edge, in metres.
    float growth = 1;         ///< 0 to 1 while it opens: the fraction of its size that shows.
};

/// The doll's-house view of one storey: its ceiling, all above it and its near walls are left out.
struct Cutaway {
    std::shared_ptr<const Storey> storey;
};

struct DebugLine {
    vec3 from{0};
    vec3 to{0};
    vec4 color{1};
    bool on_top = false;  ///< Shows through what is in front of it.
};

enum class Quality { low, medium, high };

struct RenderSettings {
    std::optional<Quality> quality;  ///< Unset: chosen by device.
    bool shadows = true;
    float exposure = 1;
    float sun_azimuth_degrees = 35;  ///< The yaw, from the room frame, of the direction toward the sun.
    float sun_elevation_degrees = 38;
    bool metre_grid = false;  ///< On all that is fixed and has no texture.
    bool light_through_gates = true;
};

struct Frame {
    std::vector<View> views;  ///< Never empty.
    std::vector<Gate> gates;  ///< By `View::gate`, and where they are in this picture.
    std::vector<DrawItem> items;
    std::vector<DrawOpening> openings;
    std::vector<DebugLine> lines;  ///< In the camera's own view only.
    std::optional<Hole> hole;      ///< In the frame of the camera's own view; it carries on through gates.
    /// In the same frame as the hole, whose floor they spare. They count only with a hole.
    std::vector<FadingWall> fourth_walls;
    std::optional<Cutaway> cutaway;
    float wall_yaw = 0;
    float seconds = 0;  ///< Simulated time, for animation.
    RenderSettings settings;
    /// Where `max_views` has cut `views` short, the renderer follows those that show to this depth.
    int view_depth = 0;
};

void draw_box(Frame& frame, const Obb& box, vec4 color, bool on_top = false);
/// Twelve edges between corners in the order of `Obb::corners` and `frustum_corners`.
void draw_edges(Frame& frame, const std::array<vec3, 8>& corners, vec4 color, bool on_top = false);
void draw_axes(Frame& frame, const Pose& pose, float length);

/// What drawing a frame took.
struct RenderStats {
    int draws = 0;
    std::int64_t triangles = 0;
    int views = 0;
};

/// How much of some objects is really seen.
struct Coverage {
    int pixels = 0;         ///< Where they show, wholly or through something see-through.
    int through_gates = 0;  ///< Those of `pixels` that are in a view other than the camera's own.
    float unoccluded = 0;   ///< The light that arrives from them, over what would with nothing in the way.
};

}  // namespace diorama
