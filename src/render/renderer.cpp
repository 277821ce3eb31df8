#include "render/renderer.h"

#include <algorithm>
#include <cassert>

#include "render/coverage_readback.h"
#include "render/sharpen.h"
#include "render/smooth_edges.h"
#include "render/view_pass.h"

namespace diorama {
namespace {

// No point of a simplified surface is further than this from where it belongs, and most are far nearer.
constexpr float lod_pixels = 2;
constexpr LodTolerance caster_tolerance{.pixels = 0.5F, .metres = INFINITY};

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return name.find(word) != name.npos; });
}

bool is_software(std::string_view device) {
    return mentions(device,
                    {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render", "GDI Generic"});
}

Quality quality_for_device(std::string_view device) {
    if (is_software(device)) return Quality::low;
    return mentions(device, {"NVIDIA", "GeForce", "Radeon RX", "Radeon Pro", "Apple M"}) ? Quality::high
                                                                                         : Quality::medium;
}

QualityBudget budget_of(Quality quality) {
    if (quality == Quality::low) return {0, 1536, 0, 200'000, 2};
    if (quality == Quality::medium) return {4, 2048, 1.25F, 400'000, 2, true};
    return {8, 4096, 2, 700'000, 3, true};
}

// The state that every pass starts from, and puts back. The panel draws in the same context between frames.
void set_default_state() {
    for (const GLenum capability : {GL_BLEND, GL_CULL_FACE, GL_DITHER, GL_STENCIL_TEST})
        glDisable(capability);
    for (const GLenum capability : {GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL, GL_SCISSOR_TEST})
        glEnable(capability);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(true);
    glStencilMask(0xFF);
    set_color_writes(true);
}

void leave_state_for_others() {
    for (const GLenum capability : {GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL, GL_SCISSOR_TEST, GL_STENCIL_TEST})
        glDisable(capability);
    glBindSampler(static_cast<GLuint>(TextureUnit::material), 0);
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

// Empties OpenGL's list of errors. Drawing to a shadow map that got no storage gives the second of these.
bool take_memory_errors() {
    constexpr int most_errors = 16;  // A lost context may report errors for ever.
    bool found = false;
    GLenum error = glGetError();
    for (int i = 0; i < most_errors && error != GL_NO_ERROR; ++i, error = glGetError())
        found |= error == GL_OUT_OF_MEMORY || error == GL_INVALID_FRAMEBUFFER_OPERATION;
    return found;
}

Image read_framebuffer(GLuint framebuffer, ivec2 size) {
    const std::size_t row = 4 * static_cast<std::size_t>(size.x);
    Image image{size.x, size.y, std::vector<std::uint8_t>(row * size.y)};
    if (image.rgba.empty()) return image;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    std::uint8_t* pixels = image.rgba.data();
    for (int y = 0; y < size.y / 2; ++y)
        std::swap_ranges(pixels + y * row, pixels + (y + 1) * row, pixels + (size.y - 1 - y) * row);
    return image;
}

Image made_opaque(Image image) {
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) image.rgba[i] = 255;
    return image;
}

/// The items alone, brought to one size, with a camera that they fill and the sun before them.
Frame thumbnail_frame(std::span<const DrawItem> items) {
    constexpr float size = 1.5F;  // In metres: light and shadows are made for things of about this size.
    constexpr float fill = 0.92F;
    const quat turn = looking_along(glm::normalize(vec3(0.55F, -0.5F, 1)));
    const mat3 to_view = glm::mat3_cast(glm::conjugate(turn));
    Aabb seen;
    for (const DrawItem& item : items) {
        for (const std::uint32_t index : item.model->mesh(item.model->parts[item.part]).indices)
            seen.add(to_view * item.pose.point(item.model->positions[index] * item.scale));
    }
    if (seen.empty()) seen.add(vec3(0));
    const float scale = size / std::max({seen.size().x, seen.size().y, 1e-9F});
    const float distance = seen.size().z * scale / 2 + 1;

    // Darker than a room, since all of it stands in the sun.
    Frame frame{.settings = {.exposure = 0.72F, .sun_azimuth_degrees = -22, .sun_elevation_degrees = 47}};
    frame.views.push_back(
        {.camera = {{turn * vec3(0, 0, distance), turn},
                    {.ortho_half_height = size / 2 / fill, .far_distance = 2 * distance, .aspect = 1}}});
    for (DrawItem item : items) {
        item.pose.position = (item.pose.position - turn * seen.center()) * scale;
        item.scale *= scale;
        item.fixed = true;
        frame.items.push_back(std::move(item));
    }
    return frame;
}

/// Half as wide and high, and from premultiplied alpha to straight.
Image downsample_thumbnail(const Image& large) {
    Image image{large.width / 2, large.height / 2};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            glm::ivec4 sum(0);
            for (int i = 0; i < 4; ++i) {
                const std::size_t pixel = (2 * y + i / 2) * large.width + 2 * x + i % 2;
                for (int channel = 0; channel < 4; ++channel) sum[channel] += large.rgba[4 * pixel + channel];
            }
            const glm::u8vec4 color(glm::min(255 * glm::ivec3(sum) / std::max(sum.a, 1), 255), sum.a / 4);
            image.rgba.insert(image.rgba.end(), {color.r, color.g, color.b, color.a});
        }
    }
    return image;
}

}  // namespace

struct Renderer::State {
    ShaderLibrary shaders;
    std::string device_name;
    int max_size = gl_integer(GL_MAX_RENDERBUFFER_SIZE);
    int max_samples = gl_integer(GL_MAX_SAMPLES);

    std::shared_ptr<ModelCache> models = std::make_shared<ModelCache>(is_software(device_name));
    FixedItems fixed_items;
    CutawayMap cutaway_map;
    Lighting lighting;
    StreamMesh stream;
    RenderTarget samples;
    RenderTarget picture;
    RenderTarget coverage;
    CoverageReadback awaited;
    CoverageReadback in_background;
    Image smoothed;
    bool may_sharpen = false;  ///< `smoothed` holds the picture, which has not been sharpened.
    GlSampler one_mipmap;
    bool occlusion_culling = true;
    Status status;

    ivec2 allowed_size(int width, int height) const { return glm::clamp(ivec2(width, height), 1, max_size); }

    std::vector<SceneItem> begin(const Frame& frame) {
        set_default_state();
        models->release_unused();
        std::vector<SceneItem> items = gather_items(frame.items, *models);
        fixed_items.update(items);
        return items;
    }

    void measure(const Frame& frame, std::span<const ObjectId> objects, ivec2 size,
                 CoverageReadback& readback) {
        std::vector<SceneItem> items = begin(frame);
        const auto cutaway = cutaway_map.update(frame, items, fixed_items.revision());
        coverage.reshape(size, GL_RG32F, 0);
        const ViewTree shown = draw_coverage({frame, items, cutaway, coverage, shaders, stream}, objects);
        readback.copy_arrived(size);
        std::erase_if(items, [&](const SceneItem& entry) {
            return std::ranges::find(objects, entry.item->object) == objects.end();
        });
        draw_unhidden_coverage({frame, items, cutaway, coverage, shaders, stream}, shown);
        readback.copy_sent(size);
        leave_state_for_others();
    }

    void smooth_picture() {
        const ivec2 size = picture.size();
        smoothed.width = size.x;
        smoothed.height = size.y;
        smoothed.rgba.resize(4 * static_cast<std::size_t>(size.x) * size.y);
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, smoothed.rgba.data());
        smooth_edges(smoothed);
        picture.write(smoothed.rgba);
        may_sharpen = true;
    }
};

Result<std::unique_ptr<Renderer>> Renderer::create(GlLoader loader,
                                                   const std::filesystem::path& shader_folder) {
    if (!loader || gladLoadGL(loader) == 0 || !GLAD_GL_VERSION_3_3) {
        return fail("OpenGL 3.3 is not available: update the graphics driver, or install Mesa");
    }
    auto shaders = ShaderLibrary::load(shader_folder);
    if (!shaders) return shaders.error();
    const auto* device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    std::unique_ptr<State> state(new State{std::move(*shaders), device});
    return std::unique_ptr<Renderer>(new Renderer(std::move(state)));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::~Renderer() = default;

void Renderer::share_models_of(const Renderer& other) {
    state_->models = other.state_->models;
}

Status Renderer::reload_shaders() {
    auto shaders = state_->shaders.reloaded();
    if (!shaders) return shaders.error();
    state_->shaders = std::move(*shaders);
    return {};
}

void Renderer::check_pass(ivec2 size, bool target_is_complete) {
    state_->status = state_->shaders.take_status();
    if (!take_memory_errors() && target_is_complete) return;
    // Any buffer or texture may now be empty, and the next pass would report no error. So all are made anew.
    const std::unique_ptr<State> old = std::move(state_);
    old->models->release_all();
    // NOLINTNEXTLINE(modernize-make-unique): it cannot take designated initialisers.
    state_.reset(new State{.shaders = std::move(old->shaders),
                           .device_name = old->device_name,
                           .models = old->models,
                           .occlusion_culling = old->occlusion_culling});
    state_->status = fail(
        "there is not enough graphics memory to draw this scene at {}x{}. "
        "Choose a smaller size, or a lower render.quality",
        size.x, size.y);
    leave_state_for_others();
}

const Status& Renderer::status() const {
    return state_->status;
}

bool Renderer::light_is_pending() const {
    return state_->lighting.is_baking();
}

RenderStats Renderer::draw(const Frame& frame, int width, int height, Drawing drawing) {
    assert(!frame.views.empty());
    State& state = *state_;
    const QualityBudget budget = budget_of(frame.settings.quality.value_or(device_quality()));
    const ivec2 size = state.allowed_size(width, height);
    const int samples = std::min(budget.samples, state.max_samples);
    state.picture.reshape(size, GL_RGBA8, 0);
    state.may_sharpen = false;
    if (samples > 0) state.samples.reshape(size, GL_RGBA8, samples);
    const RenderTarget& target = samples > 0 ? state.samples : state.picture;
    if (!target.is_complete() || !state.picture.is_complete()) {
        check_pass(size, false);
        return {};
    }

    std::vector<SceneItem> items = state.begin(frame);
    const auto cutaway = state.cutaway_map.update(frame, items, state.fixed_items.revision());
    if (drawing == Drawing::settled) state.models->finish_lods();
    if (drawing != Drawing::exact) use_lods(items, caster_tolerance);
    state.lighting.set_background_baking(drawing == Drawing::live);
    state.lighting.update(frame, items, state.fixed_items.revision(), budget, cutaway, state.shaders,
                          state.stream);

    if (drawing != Drawing::exact) {
        // A surface that sank further than its shadow lookup is lifted would shade itself.
        const float metres = frame.settings.shadows ? state.lighting.shadow_lift() : INFINITY;
        use_lods(items, {lod_pixels, metres, frame.openings});
    }
    if (cutaway) {
        const std::vector<SceneItem> lids = gather_items(state.cutaway_map.lids(), *state.models);
        items.insert(items.end(), lids.begin(), lids.end());
    }
    const SoftwareOptions software{samples == 0, samples == 0 && state.occlusion_culling};
    if (samples == 0 && is_software(state.device_name)) {
        // Blending two levels would cost a software renderer a fifth of its frame.
        glSamplerParameteri(state.one_mipmap.id(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glBindSampler(static_cast<GLuint>(TextureUnit::material), state.one_mipmap.id());
    }
    const RenderStats stats =
        draw_picture({frame, items, cutaway, target, state.shaders, state.stream, software}, state.lighting);
    if (samples > 0) {
        target.copy_to(state.picture.framebuffer(), ivec2(0), size);
    } else if (is_software(state.device_name)) {
        state.smooth_picture();
    }
    if (drawing == Drawing::live) state.models->advance_lods();
    leave_state_for_others();
    check_pass(size, true);
    return stats;
}

void Renderer::present(const Viewport& viewport) {
    if (state_->picture.size().x == 0) {
        // There is no picture, and a back buffer holds anything after a swap.
        glEnable(GL_SCISSOR_TEST);
        glScissor(viewport.x, viewport.y, viewport.width, viewport.height);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);
        return;
    }
    if (viewport.width > state_->picture.size().x && std::exchange(state_->may_sharpen, false))
        state_->picture.write(sharpened(state_->smoothed).rgba);
    state_->picture.copy_to(0, {viewport.x, viewport.y}, {viewport.width, viewport.height});
    leave_state_for_others();
}

Image Renderer::read_picture() {
    return made_opaque(read_framebuffer(state_->picture.framebuffer(), state_->picture.size()));
}

Image Renderer::read_window(int width, int height) {
    return made_opaque(read_framebuffer(0, glm::max(ivec2(width, height), 0)));
}

void Renderer::set_occlusion_culling(bool enabled) {
    state_->occlusion_culling = enabled;
}

void Renderer::finish() {
    glFinish();
}

Image Renderer::draw_thumbnail(std::span<const DrawItem> items, int side) {
    constexpr QualityBudget budget{.shadow_size = 512, .light_cells = 8000, .light_passes = 1};
    State& state = *state_;
    const Frame frame = thumbnail_frame(items);
    set_default_state();
    state.models->release_unused();
    std::vector<SceneItem> gathered = gather_items(frame.items, *state.models);
    // Its own, so that the room's light need not be baked again.
    FixedItems fixed_items;
    Lighting lighting;
    RenderTarget target;
    fixed_items.update(gathered);
    lighting.update(frame, gathered, fixed_items.revision(), budget, std::nullopt, state.shaders,
                    state.stream);
    target.reshape(state.allowed_size(2 * side, 2 * side), GL_RGBA8, 0);
    draw_picture(
        {frame, gathered, std::nullopt, target, state.shaders, state.stream, {}, Background::transparent},
        lighting);
    leave_state_for_others();
    const Image large = read_framebuffer(target.framebuffer(), target.size());
    check_pass(target.size(), target.is_complete());
    return downsample_thumbnail(large);
}

Coverage Renderer::measure(const Frame& frame, std::span<const ObjectId> objects, int width, int height) {
    if (objects.empty()) return {};
    state_->measure(frame, objects, state_->allowed_size(width, height), state_->awaited);
    check_pass(state_->coverage.size(), state_->coverage.is_complete());
    return state_->awaited.count();
}

void Renderer::start_measuring(const Frame& frame, std::span<const ObjectId> objects, int width, int height) {
    assert(!frame.views.empty());
    state_->measure(frame, objects, state_->allowed_size(width, height), state_->in_background);
    check_pass(state_->coverage.size(), state_->coverage.is_complete());
}

std::optional<Coverage> Renderer::measured() const {
    if (!state_->in_background.ready()) return std::nullopt;
    return state_->in_background.count();
}

const std::string& Renderer::device_name() const {
    return state_->device_name;
}

Quality Renderer::device_quality() const {
    return quality_for_device(state_->device_name);
}

}  // namespace diorama
