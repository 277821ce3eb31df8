#include "app/renderer_pictures.h"

namespace diorama {

Result<RenderStats> RendererPictures::render(const Frame& frame, glm::ivec2 size) {
    const auto renderer = source_();
    if (!renderer) return renderer.error();
    const RenderStats stats = (*renderer)->draw(frame, size.x, size.y);
    (*renderer)->finish();
    return stats;
}

Result<Image> RendererPictures::picture(const Frame& frame, glm::ivec2 size) {
    const auto renderer = source_();
    if (!renderer) return renderer.error();
    (*renderer)->draw(frame, size.x, size.y);
    return (*renderer)->read_picture();
}

Result<Coverage> RendererPictures::coverage(const Frame& frame, std::span<const ObjectId> objects,
                                            glm::ivec2 size) {
    const auto renderer = source_();
    if (!renderer) return renderer.error();
    return (*renderer)->measure(frame, objects, size.x, size.y);
}

}  // namespace diorama
