// Software occlusion culling: finds on the CPU what the walls and floors of one view hide.
//
// After Hasselgren, Andersson and Akenine-Möller, "Masked Software Occlusion Culling" (2016). Occluders are
// rasterised at full resolution, so no visible gap is missed, but depth is kept only per 8×8 tile. Tests are
// conservative: an object is treated as slightly larger and nearer than it is.
#pragma once

#include <vector>

#include "render/view_setup.h"

namespace diorama {

class OcclusionBuffer {
public:
    /// Nothing is hidden at first. Occluders work best when they are added from front to back.
    explicit OcclusionBuffer(const ViewSetup& view);

    /// The occluder must be drawn opaque everywhere in the view.
    void add(const Triangle& occluder);

    bool hides(const Obb& box) const;
    /// Bounds the part of a triangle that may be visible. Empty if it is occluded.
    ScreenRect showing(const Triangle& triangle) const;
    /// Bounds the pixels that no occluder covers.
    ScreenRect uncovered() const;

private:
    /// *Nearness* is reversed depth: it grows toward the eye, and is linear across the picture for any flat
    /// face.
    struct Tile {
        /// The working layer's coverage. When it is full, that layer becomes the tile's depth.
        std::uint64_t mask = 0;
        float mask_nearness = 0;
        float nearness = std::numeric_limits<float>::lowest();  ///< Every pixel is at least this near.

        void cover(std::uint64_t pixels, float at_least);
    };
    struct Outline;

    Outline outline_of(const Triangle& triangle) const;
    /// X and Y in pixels from the view's corner, and nearness.
    dvec3 project(dvec3 seen) const;
    /// An upper bound on a nearness after rounding, polygon offset and the depth bias of crease lines.
    float at_most(float nearness) const;
    void find_spans(const Outline& outline, int first_row, int end_row);
    void cover_tile_row(const Outline& outline, int row);
    ScreenRect rect_of_tiles(ivec2 first, ivec2 last) const;

    Lens lens_;
    dvec3 eye_;
    glm::dmat3 seen_from_world_;
    std::vector<glm::dvec4> limits_;  ///< Clip planes, in camera space.
    ivec2 picture_size_;
    ivec2 corner_;
    ivec2 size_;
    glm::dvec2 pixels_per_unit_;
    glm::dvec2 axis_pixel_;  ///< Where the camera's axis meets the picture.
    ivec2 tile_count_;
    std::vector<Tile> tiles_;
    /// For each pixel row, the current occluder's span: first pixel, and one past the last.
    std::vector<ivec2> spans_;
};

}  // namespace diorama
