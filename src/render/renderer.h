// Draws frame descriptions with OpenGL 3.3. It knows no world and no mode.
#pragma once

#include "core/frame.h"
#include "core/result.h"

namespace diorama {

using GlFunction = void (*)();
using GlLoader = GlFunction (*)(const char* name);

/// In pixels, from the lower left.
struct Viewport {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// Whether a draw waits for the light bake and for the LODs of dense meshes, both of which take a moment.
enum class Drawing {
    exact,    ///< Waits for the light, and uses no LODs. Deterministic.
    live,     ///< Waits for neither. Uses the old light and the full mesh until the new data is ready.
    settled,  ///< Waits for both, and so shows what `live` ends up showing. Deterministic.
};

/// The OpenGL context that the renderer was created in must be current for every call, including the
/// destructor.
class Renderer {
public:
    /// Loads OpenGL through `loader`, and compiles the GLSL in `shader_folder`.
    static Result<std::unique_ptr<Renderer>> create(GlLoader loader,
                                                    const std::filesystem::path& shader_folder);
    ~Renderer();
    /// Shares meshes and textures with another renderer in the same context. Call it before drawing.
    void share_models_of(const Renderer& other);

    /// Reads the GLSL again. After an error the shaders in use are kept.
    Status reload_shaders();

    /// Draws off screen, at any size.
    RenderStats draw(const Frame& frame, int width, int height, Drawing drawing = Drawing::exact);
    /// Whether the last call that drew or measured succeeded. It fails if the device runs out of memory or a
    /// shader variant does not compile, and the picture or the count must then not be used.
    const Status& status() const;
    /// Whether the last picture used an outdated light bake, so that the same frame is worth drawing again.
    bool light_is_pending() const;
    /// Copies the last picture to the window, stretched to fit.
    void present(const Viewport& viewport);
    /// Reads back the last picture.
    Image read_picture();
    /// Reads back the window's back buffer, including anything drawn over the picture.
    Image read_window(int width, int height);
    /// Waits until all drawing is done.
    void finish();

    /// Switches the occlusion culling of `low` quality on or off. It affects only speed, not the picture.
    void set_occlusion_culling(bool enabled);

    /// Draws a square thumbnail from the front and above, on a transparent background. The last picture and
    /// its lighting are not affected.
    Image draw_thumbnail(std::span<const DrawItem> items, int side);

    /// Counts the pixels of the items that belong to `objects`. The last picture stays as it is.
    Coverage measure(const Frame& frame, std::span<const ObjectId> objects, int width, int height);
    /// Like `measure`, but does not wait for the GPU. `measured` returns the result once it is ready.
    void start_measuring(const Frame& frame, std::span<const ObjectId> objects, int width, int height);
    std::optional<Coverage> measured() const;

    const std::string& device_name() const;
    Quality device_quality() const;

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    /// Sets `status` after a pass of this size.
    void check_pass(glm::ivec2 size, bool target_is_complete);

    std::unique_ptr<State> state_;
};

}  // namespace diorama
