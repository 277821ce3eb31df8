#include "render/render_target.h"

#include <cassert>

namespace diorama {

void RenderTarget::reshape(ivec2 size, GLenum color_format, int samples) {
    assert(size.x > 0 && size.y > 0 && samples >= 0);
    if (size == size_ && color_format == color_format_ && samples == samples_) return;
    size_ = size;
    color_format_ = color_format;
    samples_ = samples;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    const auto attach = [&](const GlRenderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
    };
    if (samples > 0) {
        attach(sampled_color_, color_format, GL_COLOR_ATTACHMENT0);
    } else {
        bind_texture(TextureUnit::material, GL_TEXTURE_2D, color_);
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(color_format), size.x, size.y, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        set_clamped_filter(GL_TEXTURE_2D, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_.id(), 0);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    attach(depth_stencil_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    complete_ = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void RenderTarget::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glViewport(0, 0, size_.x, size_.y);
}

void RenderTarget::write(std::span<const std::uint8_t> pixels) const {
    bind_texture(TextureUnit::material, GL_TEXTURE_2D, color_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    glBindTexture(GL_TEXTURE_2D, 0);
}

void RenderTarget::copy_to(GLuint framebuffer, ivec2 corner, ivec2 size) const {
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size_.x, size_.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, size == size_ ? GL_NEAREST : GL_LINEAR);
}

}  // namespace diorama
