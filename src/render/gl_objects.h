// RAII wrappers for OpenGL objects. The constructor creates the object, so a context must be current.
#pragma once

#include <glad/gl.h>

#include <span>
#include <utility>

namespace diorama {

/// `Create` and `Destroy` point at the loader's variables, which are set only once there is a context.
template <auto* Create, auto* Destroy>
class GlObject {
public:
    GlObject() { (*Create)(1, &id_); }
    ~GlObject() {
        if (id_ != 0) (*Destroy)(1, &id_);
    }
    GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }

    GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

using GlBuffer = GlObject<&glGenBuffers, &glDeleteBuffers>;
using GlFramebuffer = GlObject<&glGenFramebuffers, &glDeleteFramebuffers>;
using GlQuery = GlObject<&glGenQueries, &glDeleteQueries>;
using GlRenderbuffer = GlObject<&glGenRenderbuffers, &glDeleteRenderbuffers>;
using GlSampler = GlObject<&glGenSamplers, &glDeleteSamplers>;
using GlTexture = GlObject<&glGenTextures, &glDeleteTextures>;
using GlVertexArray = GlObject<&glGenVertexArrays, &glDeleteVertexArrays>;

/// Each shader sampler has its own texture unit.
enum class TextureUnit {
    material,
    sun_shadow,
    light_volume,
    cutaway,
    light_slice,
    bones,
    normal_map,
    roughness_map,
    emission_map,
    beam_shadow
};

inline void bind_texture(TextureUnit unit, GLenum target, const GlTexture& texture) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(target, texture.id());
}

/// Sets the bound texture's filter, with no mipmaps, and clamps it to its edges.
inline void set_clamped_filter(GLenum target, GLint filter) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
        glTexParameteri(target, wrap, GL_CLAMP_TO_EDGE);
    }
}

template <typename T>
void fill_buffer(GLenum target, const GlBuffer& buffer, std::span<const T> data, GLenum usage) {
    glBindBuffer(target, buffer.id());
    glBufferData(target, static_cast<GLsizeiptr>(data.size_bytes()), data.data(), usage);
}

inline void set_enabled(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

inline void set_color_writes(bool enabled) {
    glColorMask(enabled, enabled, enabled, enabled);
}

/// Enables blending and disables depth writes for its lifetime.
struct BlendScope {
    BlendScope() {
        glEnable(GL_BLEND);
        glDepthMask(false);
    }
    ~BlendScope() {
        glDepthMask(true);
        glDisable(GL_BLEND);
    }
};

inline GLint gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace diorama
