#include "render/pictures.h"

#include <cstdlib>

#include "app/headless_context.h"
#include "core/primitives.h"
#include "support/files.h"

namespace diorama::test {
namespace {

template <typename T>
T value_of(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

DrawItem& add_item(Frame& frame, ModelPtr model, vec3 at, vec3 size) {
    const ObjectId id{static_cast<std::uint32_t>(frame.items.size()), 1};
    return frame.items.emplace_back(
        DrawItem{.object = id, .model = std::move(model), .pose = {at}, .scale = size, .fixed = true});
}

const char* gpu_quality() {
    return std::getenv("DIORAMA_TEST_GPU");
}

const char* string_of_a_gpu(unsigned name) {
    constexpr unsigned gl_renderer = 0x1F01;
    const auto real = reinterpret_cast<const char* (*)(unsigned)>(HeadlessContext::loader()("glGetString"));
    return name == gl_renderer ? "Test GPU" : real(name);
}

unsigned error_that_fails_the_test() {
    const unsigned error = reinterpret_cast<unsigned (*)()>(HeadlessContext::loader()("glGetError"))();
    EXPECT_EQ(error, 0U) << "an OpenGL error";
    return error;
}

template <bool AsGpu>
GlFunction load_for_test(const char* name) {
    if (name == std::string_view("glGetError"))
        return reinterpret_cast<GlFunction>(error_that_fails_the_test);
    if (AsGpu && name == std::string_view("glGetString"))
        return reinterpret_cast<GlFunction>(string_of_a_gpu);
    return HeadlessContext::loader()(name);
}

}  // namespace

std::string_view quality_under_test() {
    return gpu_quality() != nullptr ? gpu_quality() : "low";
}

int samples_per_pixel() {
    return quality_under_test() == "low" ? 1 : 4;
}

std::unique_ptr<Renderer> make_renderer(const std::filesystem::path& shaders, bool as_gpu) {
    // Never destroyed: at exit the driver may have gone first.
    [[maybe_unused]] static auto* const context = value_of(HeadlessContext::create()).release();
    return value_of(Renderer::create(as_gpu ? load_for_test<true> : load_for_test<false>, shaders));
}

Renderer& renderer() {
    static auto* const shared =
        make_renderer(source_folder() / "shaders", gpu_quality() != nullptr).release();
    return *shared;
}

Image picture_of(const Frame& frame, Renderer& by) {
    by.draw(frame, picture_width, picture_height);
    if (!by.status()) throw std::runtime_error(by.status().error().message);
    return by.read_picture();
}

Coverage coverage_of(const Frame& frame, ObjectId object) {
    return renderer().measure(frame, {&object, 1}, picture_width, picture_height);
}

Camera camera_at(vec3 eye, vec3 target, const Lens& lens) {
    return {{eye, looking_along(glm::normalize(target - eye))}, lens};
}

Frame frame_from(const Camera& camera) {
    const Quality quality = quality_under_test() == "low" ? Quality::low : Quality::medium;
    return {.views = {{.camera = camera}}, .settings = {.quality = quality}};
}

Model cube_of(const Material& material) {
    Model model = *unit_box();
    model.materials = {material};
    for (const vec3 position : model.positions) model.uvs.push_back(vec2(position) + 0.5F);
    return model;
}

DrawItem& add_model(Frame& frame, Model model, vec3 at, vec3 size) {
    return add_item(frame, std::make_shared<const Model>(std::move(model)), at, size);
}

DrawItem& add_box(Frame& frame, vec3 at, vec3 size, vec3 color) {
    DrawItem& item = add_item(frame, unit_box(), at, size);
    item.color = color;
    return item;
}

DrawItem& add_unlit_box(Frame& frame, vec3 at, vec3 size, vec3 color) {
    frame.settings.shadows = false;
    return add_model(frame, cube_of({.color = vec3(0), .emission = color * 0.75F}), at, size);
}

vec3 pixel(const Image& image, int x, int y) {
    const auto channel = [&](int i) { return image.rgba.at(4 * (y * image.width + x) + i); };
    return vec3(channel(0), channel(1), channel(2)) / 255.0F;
}

vec3 color_at(const Image& image, const Frame& frame, vec3 point) {
    const vec4 clip = view_projection(frame.views[0].camera) * vec4(point, 1);
    const vec2 share = vec2(clip.x, -clip.y) / clip.w * 0.5F + 0.5F;
    if (clip.w <= 0 || glm::clamp(share, 0.0F, 1.0F) != share)
        throw std::runtime_error("the point is off screen");
    const glm::ivec2 at = share * vec2(image.width, image.height);
    return pixel(image, at.x, at.y);
}

float brightness(vec3 color) {
    return (color.r + color.g + color.b) / 3;
}

bool has_hue(vec3 color, vec3 pure) {
    float least_on = 1;
    float most_off = 0;
    for (int i = 0; i < 3; ++i) {
        if (pure[i] > 0) least_on = std::min(least_on, color[i]);
        if (pure[i] == 0) most_off = std::max(most_off, color[i]);
    }
    return least_on > 0.4F && least_on > 2 * most_off;
}

int count_pixels(const Image& image, const std::function<bool(vec3)>& test) {
    int count = 0;
    for (int i = 0; i < image.width * image.height; ++i) count += test(pixel(image, i, 0)) ? 1 : 0;
    return count;
}

int count_hue(const Image& image, vec3 pure) {
    return count_pixels(image, [&](vec3 color) { return has_hue(color, pure); });
}

int count_differences(const Image& a, const Image& b, float tolerance) {
    int count = 0;
    for (int i = 0; i < a.width * a.height; ++i)
        count +=
            glm::any(glm::greaterThan(glm::abs(pixel(a, i, 0) - pixel(b, i, 0)), vec3(tolerance))) ? 1 : 0;
    return count;
}

}  // namespace diorama::test
