// Sunlight that has come through gates.
//
// Each beam has a tile in one shadow map. The tile is a piece of the sun's own map, texel for texel, carried
// through the gates. It is dark outside their openings, and holds the casters along the whole way.
#pragma once

#include "render/draw_order.h"
#include "render/light/sun_shadow.h"

namespace diorama {

/// A beam as surfaces take it.
struct BeamLight {
    Obb box;  ///< Holds all that it reaches.
    /// Holds where it ends on fixed casters, which is all that those need to know.
    std::optional<Obb> patch;
    Plane from;  ///< It reaches only what is in front of this.
    /// Its last row runs from 0 to 1 between `from` and the beam's end.
    mat4 map_from_world{1};
    /// 0 for a beam's *mouth*, the few centimetres before its entry. There the sun's own map is shaded by the
    /// wall behind the portal, which would show as a dark seam; the tile stands in for it.
    vec3 toward_sun{0};
    float lift = 0;
    vec4 tile{0};  ///< The least and the greatest texture coordinates.

    /// `normal` is that of a flat face, on the side that is seen.
    bool may_reach(const Obb& surface, const std::optional<vec3>& normal, bool ends_beams) const;
};

class SunBeams {
public:
    struct Input {
        std::span<const SceneItem> items;
        std::span<const Gate> gates;
        std::span<const Opening> openings;  ///< Their entries.
        std::span<const View> views;
        const SunShadow& sun;
        std::uint64_t fixed_revision = 0;
        int shadow_size = 0;  ///< That the quality gives the sun's own map.
        float blur_texels = 0;
        quat wall_axes = no_rotation;
    };

    /// Makes the map, if it has not that size already, and binds it.
    void reserve(int shadow_size);
    /// Finds the beams, draws the tiles of those that a view may see, and binds their map.
    void update(const Input& input, CasterPainter& painter);

    /// No more than a `BeamSet` has bits.
    std::span<const BeamLight> lights() const { return lights_; }
    /// With no `beams` the shader gets one that lights nothing.
    void set_uniforms(Program& program, BeamSet beams, const ViewSetup& view) const;

private:
    /// What a tile shows besides the fixed items.
    struct Movers {
        std::vector<CasterKey> casters;
        std::vector<decltype(DrawItem::slices)> slices;
        std::vector<Opening> openings;

        bool operator==(const Movers&) const = default;
    };

    struct Beam {
        std::vector<Gate> path;
        SpaceMap map;            ///< Of the whole path.
        Polygon outline;         ///< On the last exit.
        std::optional<Obb> box;  ///< As far as fixed things let it go. None if they shade it all.
        std::optional<Obb> patch;
        int tile = -1;
        // These go with the tile.
        std::vector<ViewSetup> legs;
        std::vector<BeamLight> lights;
        std::optional<Movers> drawn;
    };

    void find_beams(const Input& input, CasterPainter& painter);
    /// Along the beam, from the sun to its end: the view between each two gates.
    std::vector<ViewSetup> legs_of(const Beam& beam, int tile, const SunShadow& sun) const;
    void draw_fixed(const Beam& beam, int tile, std::span<const ViewSetup> legs, const Input& input,
                    CasterPainter& painter) const;
    void measure(Beam& beam, const Input& input, CasterPainter& painter) const;
    void assign_tiles(const Input& input);
    void draw_tile(Beam& beam, const Input& input, bool gates_changed, CasterPainter& painter);
    std::vector<BeamLight> lights_of(const Beam& beam, const SunShadow& sun) const;
    void bind_for_drawing() const;

    ShadowMap map_;
    int tile_size_ = 0;
    float blur_texels_ = 0;
    quat wall_axes_ = no_rotation;
    std::uint64_t fixed_revision_ = 0;
    std::uint64_t sun_revision_ = 0;
    std::vector<Gate> gates_;
    std::vector<Beam> beams_;
    std::vector<BeamLight> lights_;
};

/// A part of the screen, and the beams that may show in it.
struct BeamRect {
    ScreenRect rect;
    BeamSet beams = 0;
};

/// For a surface that ends beams. Cuts `rect` apart, so that few pixels pay for a beam that they are not in.
std::vector<BeamRect> split_by_beams(std::span<const BeamLight> lights, BeamSet beams, const Obb& surface,
                                     const ViewSetup& view, const DrawOrder& order, const ScreenRect& rect);

}  // namespace diorama
