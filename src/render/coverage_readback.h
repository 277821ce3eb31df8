// Asynchronous GPU readback of the two images from which a `Coverage` is computed.
#pragma once

#include <array>
#include <memory>
#include <type_traits>

#include "core/frame.h"
#include "render/render_target.h"

namespace diorama {

class CoverageReadback {
public:
    /// Each queues a copy of the bound framebuffer. Call `copy_arrived` for the occluded image, then
    /// `copy_sent` for the unoccluded one.
    void copy_arrived(ivec2 size) { copy(0, size); }
    void copy_sent(ivec2 size);

    bool ready() const;
    /// Computes the coverage, waiting for the copies if necessary.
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
