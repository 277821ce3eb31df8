// Draws transient vertices that are generated on the CPU.
#pragma once

#include "render/gl_objects.h"
#include "techniques/drawing/opening_shape.h"

namespace diorama {

class StreamMesh {
public:
    StreamMesh() {
        glBindVertexArray(vertex_array_.id());
        glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
        for (const GLuint location : {0, 1}) {
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location, 4, GL_FLOAT, false, sizeof(StreamVertex),
                                  reinterpret_cast<const void*>(location * sizeof(vec4)));
        }
    }

    /// Draws a triangle list.
    void draw(std::span<const StreamVertex> vertices) {
        if (vertices.empty()) return;
        glBindVertexArray(vertex_array_.id());
        fill_buffer(GL_ARRAY_BUFFER, buffer_, vertices, GL_STREAM_DRAW);
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
    }

    /// Draws one full-screen triangle at the far plane.
    void cover_picture() {
        const StreamVertex corners[] = {{{-1, -1, 1, 1}}, {{3, -1, 1, 1}}, {{-1, 3, 1, 1}}};
        draw(corners);
    }

private:
    GlVertexArray vertex_array_;
    GlBuffer buffer_;
};

}  // namespace diorama
