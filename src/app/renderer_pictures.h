#pragma once

#include <functional>

#include "render/renderer.h"
#include "sim/pictures.h"

namespace diorama {

/// Implements `Pictures` with a renderer fetched on demand, so runs that draw nothing need no OpenGL.
class RendererPictures : public Pictures {
public:
    using Source = std::function<Result<Renderer*>()>;

    explicit RendererPictures(Source source) : source_(std::move(source)) {}

    Quality device_quality() override;
    Result<RenderStats> render(const Frame& frame, glm::ivec2 size) override;
    Result<Image> picture(const Frame& frame, glm::ivec2 size) override;
    Result<Coverage> coverage(const Frame& frame, std::span<const ObjectId> objects,
                              glm::ivec2 size) override;

private:
    Source source_;
};

}  // namespace diorama
