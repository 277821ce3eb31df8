#include "app/renderer_pictures.h"

#include <algorithm>
#include <filesystem>

namespace diorama {
namespace {

bool may_have_gpu() {
#ifdef __linux__
    return std::ranges::any_of(std::array{"/dev/dri", "/dev/nvidiactl", "/dev/dxg"}, [](const char* device) {
        std::error_code ignored;
        return std::filesystem::exists(device, ignored);
    });
#else
    return true;
#endif
}

template <typename T>
Result<T> if_drawn(const Renderer& renderer, T value) {
    if (!renderer.status()) return renderer.status().error();
    return value;
}

}  // namespace

Quality RendererPictures::device_quality() {
    // With no GPU the answer is known, and a headless run need not open OpenGL for it.
    if (!may_have_gpu()) return Quality::low;
    const auto renderer = source_();
    return renderer ? (*renderer)->device_quality() : Quality::low;
}

Result<RenderStats> RendererPictures::render(const Frame& frame, glm::ivec2 size) {
    const auto renderer = source_();
    if (!renderer) return renderer.error();
    const RenderStats stats = (*renderer)->draw(frame, size.x, size.y, Drawing::settled);
    (*renderer)->finish();
    return if_drawn(**renderer, stats);
}

Result<Image> RendererPictures::picture(const Frame& frame, glm::ivec2 size) {
    const auto renderer = source_();
    if (!renderer) return renderer.error();
    (*renderer)->draw(frame, size.x, size.y);
    return if_drawn(**renderer, (*renderer)->read_picture());
}

Result<Coverage> RendererPictures::coverage(const Frame& frame, std::span<const ObjectId> objects,
                                            glm::ivec2 size) {
    const auto renderer = source_();
    if (!renderer) return renderer.error();
    return if_drawn(**renderer, (*renderer)->measure(frame, objects, size.x, size.y));
}

}  // namespace diorama
