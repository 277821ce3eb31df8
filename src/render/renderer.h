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

/// Baking the light after a change takes a moment, and so does making a dense mesh's levels of detail.
enum class Drawing {
    exact,    ///< Waits for the light, and draws meshes in full. It is the same every time.
    live,     ///< Waits for neither: it keeps the old light and the full mesh until they are ready.
    settled,  ///< What `live` comes to, by waiting for both. It is the same every time.
};

/// The context that it was created in must be current for every call, the destructor included.
class Renderer {
public:
    /// Loads OpenGL through `loader`, and compiles the GLSL in `shader_folder`.
    static Result<std::unique_ptr<Renderer>> create(GlLoader loader,
                                                    const std::filesystem::path& shader_folder);
    ~Renderer();
    /// For a second picture in the same context: meshes and textures are then held once. Call it before
    /// drawing.
    void share_models_of(const Renderer& other);

    /// Reads the GLSL again. After an error the shaders in use are kept.
    Status reload_shaders();

    /// Draws off screen, at any size.
    RenderStats draw(const Frame& frame, int width, int height, Drawing drawing = Drawing::exact);
    /// Whether the last call that drew or measured succeeded. It fails if the device runs out of memory or a
    /// shader variant does not compile, and the picture or the count must then not be used.
    const Status& status() const;
    /// The last picture was drawn with old light, so the same frame is worth drawing again.
    bool light_is_pending() const;
    /// Copies the last picture to the window, stretched to fit.
    void present(const Viewport& viewport);
    /// The last picture.
    Image read_picture();
    /// The window's back buffer, with whatever was drawn over the picture.
    Image read_window(int width, int height);
    /// Waits until all drawing is done.
    void finish();

    /// At `low`, what walls hide is not drawn. Switching that off changes only the time that a frame takes.
    void set_occlusion_culling(bool enabled);

    /// A square picture of one thing, from the front and above, and transparent around it. The last picture
    /// and its light stay as they are.
    Image draw_thumbnail(std::span<const DrawItem> items, int side);

    /// Counts the pixels of the items that belong to `objects`. The last picture stays as it is.
    Coverage measure(const Frame& frame, std::span<const ObjectId> objects, int width, int height);
    /// The same without waiting for the device: `measured` has the answer once it is there.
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
