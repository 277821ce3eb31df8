// Sunbeams: sunlight that has passed through portals.
//
// Each beam has a tile in a shadow atlas. The tile continues the sun's own shadow map through the portals,
// texel for texel. It is dark outside their openings, and holds the casters along the whole path.
#pragma once

#include "render/draw_order.h"
#include "render/light/sun_shadow.h"

namespace diorama {

/// The data needed to light a surface with one beam.
struct BeamLight {
    Obb box;  ///< Encloses everything that the beam reaches.
    /// Encloses the area where the beam ends on fixed casters. Those casters are lit only within it.
    std::optional<Obb> patch;
    Plane from;  ///< The beam reaches only what is in front of this plane.
    /// From world space to the atlas. Depth runs from 0 at `from` to 1 at the beam's end.
    mat4 map_from_world{1};
    /// Zero for a beam's *mouth*, the few centimetres in front of its entry. There the wall behind the portal
    /// shades the sun's own map, which would show as a dark seam, so the tile is used instead.
    vec3 toward_sun{0};
    float lift = 0;
    vec4 tile{0};  ///< The minimum and maximum texture coordinates.

    /// Whether the beam may light a surface. For a flat face, pass the `normal` of its visible side.
    bool may_reach(const Obb& surface, const std::optional<vec3>& normal, bool ends_beams) const;
};

class SunBeams {
public:
    struct Input {
        std::span<const SceneItem> items;
        std::span<const Gate> gates;
        std::span<const Opening> openings;  ///< The entries of `gates`.
        std::span<const View> views;
        const SunShadow& sun;
        std::uint64_t fixed_revision = 0;
        int shadow_size = 0;  ///< The size of the sun's own map at the current quality.
        float blur_texels = 0;
        quat wall_axes = no_rotation;
    };

    /// Allocates the atlas if its size has changed, and binds it.
    void reserve(int shadow_size);
    /// Finds the beams, draws the tiles of those that a view may see, and binds their map.
    void update(const Input& input, CasterPainter& painter);

    /// At most as many as a `BeamSet` has bits.
    std::span<const BeamLight> lights() const { return lights_; }
    /// If `beams` is empty, the shader gets a dummy beam that lights nothing.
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
        SpaceMap map;            ///< The combined transform of `path`.
        Polygon outline;         ///< The beam's outline on the last exit.
        std::optional<Obb> box;  ///< Up to where fixed objects stop it. Unset if they block it completely.
        std::optional<Obb> patch;
        int tile = -1;
        // These members are valid only while the beam has a tile.
        std::vector<ViewSetup> legs;
        std::vector<BeamLight> lights;
        std::optional<Movers> drawn;
    };

    void find_beams(const Input& input, CasterPainter& painter);
    /// One view for each leg of the beam between gates, in order from the sun to the beam's end.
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

/// Splits the screen `rect` of a surface that ends beams, so that few pixels pay for a beam that misses them.
std::vector<BeamRect> split_by_beams(std::span<const BeamLight> lights, BeamSet beams, const Obb& surface,
                                     const ViewSetup& view, const DrawOrder& order, const ScreenRect& rect);

}  // namespace diorama
