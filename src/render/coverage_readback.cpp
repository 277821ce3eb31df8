#include "render/coverage_readback.h"

#include <algorithm>

namespace diorama {

void CoverageReadback::copy(std::size_t picture, ivec2 size) {
    pixels_ = static_cast<std::size_t>(size.x) * size.y;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pictures_.at(picture).id());
    glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(pixels_ * sizeof(vec2)), nullptr,
                 GL_STREAM_READ);
    glReadPixels(0, 0, size.x, size.y, GL_RG, GL_FLOAT, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void CoverageReadback::copy_sent(ivec2 size) {
    copy(1, size);
    fence_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    glFlush();
}

bool CoverageReadback::ready() const {
    return !fence_ || glClientWaitSync(fence_.get(), 0, 0) != GL_TIMEOUT_EXPIRED;
}

std::vector<vec2> CoverageReadback::read(std::size_t picture) const {
    std::vector<vec2> light(pixels_);
    if (light.empty()) return light;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pictures_.at(picture).id());
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(pixels_ * sizeof(vec2)),
                       light.data());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return light;
}

Coverage CoverageReadback::count() const {
    Coverage coverage;
    double arrived = 0;
    for (const vec2 light : read(0)) {
        coverage.pixels += light.r > 0;
        coverage.through_gates += light.g > 0;
        arrived += light.r;
    }
    if (coverage.pixels == 0) return coverage;
    double sent = 0;
    for (const vec2 light : read(1)) sent += light.r;
    coverage.unoccluded = static_cast<float>(arrived / std::max(sent, arrived));
    return coverage;
}

}  // namespace diorama
