#include "flat_pass.h"

#include "render/render_target.h"
#include "render/shader_library.h"

namespace diorama {
namespace {

constexpr const char* flat_vertex_shader = R"(#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); })";

constexpr const char* flat_fragment_shader = R"(#version 330 core
out vec4 o_color;
void main() { o_color = vec4(0.8, 0.5, 0.3, 1.0); })";

struct FlatPass {
    RenderTarget target;
    GlVertexArray no_vertices;
    Program program;

    void attach(GLenum stage, const char* source) const {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program.id(), shader);
        glDeleteShader(shader);
    }
};

}  // namespace

Subject flat_pass(glm::ivec2 size) {
    const auto pass = std::make_shared<FlatPass>();
    pass->target.reshape(size, GL_RGBA8, 0);
    pass->attach(GL_VERTEX_SHADER, flat_vertex_shader);
    pass->attach(GL_FRAGMENT_SHADER, flat_fragment_shader);
    glLinkProgram(pass->program.id());
    return [pass](int) {
        pass->target.bind();
        glEnable(GL_DEPTH_TEST);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glUseProgram(pass->program.id());
        glBindVertexArray(pass->no_vertices.id());
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glFinish();
        return RenderStats{.draws = 1, .triangles = 1, .views = 1};
    };
}

}  // namespace diorama
