// Brings the two pictures of a coverage back from the device without waiting for them to be drawn.
#pragma once

#include <array>
#include <memory>
#include <type_traits>

#include "core/frame.h"
#include "render/render_target.h"

namespace diorama {

class CoverageReadback {
public:
    /// Each queues a copy of the bound framebuffer: first the occluded picture, then the unoccluded one.
    void copy_arrived(ivec2 size) { copy(0, size); }
    void copy_sent(ivec2 size);

    bool ready() const;
    /// Waits if it is not ready.
    Coverage count() const;

private:
    struct DeleteFence {
        void operator()(GLsync fence) const { glDeleteSync(fence); }
    };

    void copy(std::size_t picture, ivec2 size);
    std::vector<vec2> read(std::size_t picture) const;

    std::array<GlBuffer, 2> pictures_;
    std::size_t pixels_ = 0;
    std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence> fence_;
};

}  // namespace diorama
