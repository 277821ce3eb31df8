// An off-screen picture with depth and stencil.
#pragma once

#include <cstdint>

#include "render/gl_objects.h"
#include "techniques/geometry/pose.h"

namespace diorama {

using glm::ivec2;

class RenderTarget {
public:
    /// `samples` is 0 for no MSAA. Storage is reallocated only if an argument has changed.
    void reshape(ivec2 size, GLenum color_format, int samples);
    /// Binds the target for drawing and reading, over its whole size.
    void bind() const;
    /// Copies the picture to a rectangle of another framebuffer, resolving its samples.
    void copy_to(GLuint framebuffer, ivec2 corner, ivec2 size) const;

    /// Replaces the pixels of a target without MSAA. RGBA, bottom row first.
    void write(std::span<const std::uint8_t> pixels) const;

    GLuint framebuffer() const { return framebuffer_.id(); }
    ivec2 size() const { return size_; }
    /// False if the device could not make its storage.
    bool is_complete() const { return complete_; }

private:
    GlFramebuffer framebuffer_;
    GlTexture color_;
    GlRenderbuffer sampled_color_;
    GlRenderbuffer depth_stencil_;
    ivec2 size_{0};
    GLenum color_format_ = 0;
    int samples_ = 0;
    bool complete_ = false;
};

}  // namespace diorama
