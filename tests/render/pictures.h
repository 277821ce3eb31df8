// One renderer for the whole suite, frames made by hand, and ways to look at the pixels.
#pragma once

#include <functional>

#include "render/renderer.h"
#include "support/geometry.h"

namespace diorama::test {

inline constexpr int picture_width = 160;
inline constexpr int picture_height = 90;
inline constexpr vec3 red{1, 0, 0};
inline constexpr vec3 green{0, 1, 0};
inline constexpr vec3 blue{0, 0, 1};
inline constexpr vec3 yellow{1, 1, 0};
inline constexpr vec3 cyan{0, 1, 1};
inline constexpr vec3 magenta{1, 0, 1};

/// `low`, unless the variable DIORAMA_TEST_GPU says `medium`.
std::string_view quality_under_test();
/// At that quality. A hairline is this many times as likely to show in a pixel as it is without MSAA.
int samples_per_pixel();
/// Any OpenGL error in it fails the test. With `as_gpu` it is told that its device is a GPU, so that it takes
/// a GPU's paths under software rendering too.
std::unique_ptr<Renderer> make_renderer(const std::filesystem::path& shaders, bool as_gpu);
/// It runs as a GPU if DIORAMA_TEST_GPU is set, to `low` or `medium`.
Renderer& renderer();
Image picture_of(const Frame& frame, Renderer& by = renderer());
Coverage coverage_of(const Frame& frame, ObjectId object);

Camera camera_at(vec3 eye, vec3 target, const Lens& lens = {});
/// At the quality under test, with no items.
Frame frame_from(const Camera& camera);
/// A cube of edge 1. The front has the whole of its texture, upright.
Model cube_of(const Material& material);
/// These add a fixed item that is an object of its own.
DrawItem& add_model(Frame& frame, Model model, vec3 at = vec3(0), vec3 size = vec3(1));
DrawItem& add_box(Frame& frame, vec3 at, vec3 size, vec3 color);
/// It glows, and so has the same colour in any light.
DrawItem& add_unlit_box(Frame& frame, vec3 at, vec3 size, vec3 color);

/// sRGB, 0 to 1, from the top left.
vec3 pixel(const Image& image, int x, int y);
/// The pixel that a point of the world shows in.
vec3 color_at(const Image& image, const Frame& frame, vec3 point);
float brightness(vec3 color);
/// Whether the channels that are on in `pure` clearly outweigh those that are off.
bool has_hue(vec3 color, vec3 pure);
int count_pixels(const Image& image, const std::function<bool(vec3)>& test);
int count_hue(const Image& image, vec3 pure);
/// The pixels of which some channel differs by more than `tolerance`.
int count_differences(const Image& a, const Image& b, float tolerance);

}  // namespace diorama::test
