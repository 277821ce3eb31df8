#pragma once

#include "core/frame.h"
#include "core/result.h"

namespace diorama {

/// How the commands that need pixels get them. The simulation itself knows no OpenGL.
class Pictures {
public:
    virtual ~Pictures() = default;

    /// What `render.quality` stands for while it is `auto`.
    virtual Quality device_quality() { return Quality::low; }
    /// Draws a frame and waits until it is done.
    virtual Result<RenderStats> render(const Frame& frame, glm::ivec2 size) = 0;
    virtual Result<Image> picture(const Frame& frame, glm::ivec2 size) = 0;
    virtual Result<Coverage> coverage(const Frame& frame, std::span<const ObjectId> objects,
                                      glm::ivec2 size) = 0;
};

}  // namespace diorama
