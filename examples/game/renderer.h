// A plain OpenGL 3.3 renderer that walks Diorama's draw list. Its window needs depth and stencil buffers.
// Include it in place of <GLFW/glfw3.h>.
#pragma once

#include <fstream>
#include <stdexcept>

// The OpenGL libraries of Linux and macOS export every function. Only Windows needs a loader.
#ifdef _WIN32
#include <GL/glew.h>
#else
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#endif
#include <GLFW/glfw3.h>

#include "techniques/drawing/draw_list.h"

struct Mesh {
    GLuint buffer = 0;
    GLsizei count = 0;
    glm::vec3 reach{0};  // Half extents, measured from the origin.
};

struct Thing {
    Mesh mesh;
    glm::mat4 model{1};
    glm::vec3 color{1};
    std::uint64_t key = 0;  // The id that the camera uses to fade this object.
    bool loose = false;     // Can pass through portals, so it is sliced and cloned.
    bool character = false;
};

/// Anticlockwise triangles. Without normals they are shaded flat.
inline Mesh make_mesh(const std::vector<glm::vec3>& corners, const std::vector<glm::vec3>& normals = {}) {
    Mesh mesh{.count = static_cast<GLsizei>(corners.size())};
    std::vector<glm::vec4> vertices;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3* face = &corners[i - i % 3];
        vertices.emplace_back(corners[i], 1);
        vertices.emplace_back(normals.empty() ? cross(face[1] - face[0], face[2] - face[0]) : normals[i], 0);
        mesh.reach = max(mesh.reach, abs(corners[i]));
    }
    glGenBuffers(1, &mesh.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.buffer);
    glBufferData(GL_ARRAY_BUFFER, 32L * mesh.count, vertices.data(), GL_STATIC_DRAW);
    return mesh;
}

/// A box from -1 to 1. For a wedge, the top edge at +Z is lowered to the bottom.
inline Mesh make_box(bool wedge = false) {
    std::vector<glm::vec3> corners;
    for (const int bits : {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                           2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6})
        corners.emplace_back(bits & 1 ? 1 : -1, bits & 2 && !(wedge && bits & 4) ? 1 : -1, bits & 4 ? 1 : -1);
    return make_mesh(corners);
}

/// An upright capsule centred on the origin. The defaults give the unit sphere.
inline Mesh make_capsule(float radius = 1, float height = 2) {
    std::vector<glm::vec3> corners, normals;
    for (int cell = 0; cell < 17 * 32; ++cell) {
        for (const int bits : {0, 2, 3, 0, 3, 1}) {
            const int ring = cell / 32 + bits / 2;  // Rings 8 and 9 are the two ends of the cylinder.
            const glm::vec2 angle = glm::radians(11.25F) * glm::vec2(ring - (ring > 8), cell + bits % 2);
            normals.emplace_back(sin(angle).x * sin(angle).y, cos(angle).x, sin(angle).x * cos(angle).y);
            corners.push_back(normals.back() * radius);
            corners.back().y += (ring > 8 ? -1.0F : 1.0F) * (height / 2 - radius);
        }
    }
    return make_mesh(corners, normals);
}

inline constexpr const char* vertex_shader = R"(
layout(location = 0) in vec4 position; layout(location = 1) in vec4 data;
uniform mat4 clip_from_world, model; uniform int style;
out vec3 world, local; out vec4 extra; out float gl_ClipDistance[4];
void main() {
    world = (model * position).xyz;
    local = position.xyz * vec3(length(model[0]), length(model[1]), length(model[2]));
    extra = style == 0 ? vec4(transpose(inverse(mat3(model))) * data.xyz, 0) : data;
    gl_Position = style == 0 ? clip_from_world * vec4(world, 1) : position;
    vec4 distances = style == 0 ? slice_distances(world) : vec4(1);
    for (int i = 0; i < 4; ++i) gl_ClipDistance[i] = distances[i];
})";

inline constexpr const char* fragment_shader = R"(
in vec3 world, local; in vec4 extra; out vec4 result;
uniform int style;  // A thing, the sky, or a portal.
uniform vec3 color; uniform vec4 blobs[8];
const vec3 sun = vec3(0.48, 0.8, 0.36);
void main() {
    vec3 n = normalize(extra.xyz);
    if (style == 1) result = vec4(mix(vec3(0.87, 0.91, 0.95), vec3(0.36, 0.6, 0.9), sqrt(max(n.y, 0))), 1);
    vec2 to_edge = extra.zw - abs(extra.xy);
    float inward = min(to_edge.x, to_edge.y), rim = clamp((0.03 - inward) / fwidth(inward) + 1, 0, 1);
    if (style == 2) result = vec4(color, max(rim, exp(-20 * inward)));
    if (style != 0) return;
    float alpha = left_by_cutout(world, cross(dFdx(world), dFdy(world)));
    vec3 waves = clamp((abs(fract(local / 2 + 0.1) - 0.5) - 0.25) * 4 / (fwidth(local) + 1e-4), -1, 1);
    if (is_left_out(alpha)) discard;
    vec3 light = mix(vec3(0.46, 0.42, 0.38), vec3(0.5, 0.56, 0.66), n.y / 2 + 0.5);
    light += vec3(0.62, 0.55, 0.42) * max(dot(n, sun), 0);
    for (int i = 0; i < 8; ++i) {  // Soft shade near what is loose.
        vec3 way = blobs[i].xyz - world;
        light *= 1 - 0.8 * max(dot(n, normalize(way)), 0) * min(blobs[i].w * blobs[i].w / dot(way, way), 1);
    }
    result = vec4(color * sqrt(light * (0.93 + 0.07 * waves.x * waves.y * waves.z)), faded(alpha));
})";

class Renderer {
public:
    Renderer() {
        std::string cuts;
        if (!std::getline(std::ifstream(DIORAMA_SHADER_DIR "/cuts.glsl"), cuts, '\0'))
            throw std::runtime_error("cannot read the installed GLSL");
        for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
            const char* own = stage == GL_VERTEX_SHADER ? vertex_shader : fragment_shader;
            const char* texts[] = {"#version 330 core\n", cuts.c_str(), own};
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, 3, texts, nullptr);
            glCompileShader(shader);
            glAttachShader(program_, shader);
        }
        glLinkProgram(program_);
        GLint linked = 0;
        glGetProgramiv(program_, GL_LINK_STATUS, &linked);
        if (!linked) throw std::runtime_error("the shaders do not compile");
        glUseProgram(program_);
        glGenVertexArrays(1, &vertex_array_);
        glBindVertexArray(vertex_array_);
        for (GLenum i = 0; i < 4; ++i) glEnable(GL_CLIP_DISTANCE0 + i);
        for (const GLenum each : {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST}) glEnable(each);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glPolygonOffset(-0.1F, -8);
    }

    void draw(const diorama::CameraState& state, std::span<const diorama::Gate> gates, glm::ivec2 size,
              std::span<const Thing> things) const {
        std::vector<glm::vec4> blobs;
        for (const auto& [mesh, model, color, key, loose, character] : things)
            if (loose) blobs.emplace_back(glm::vec3(model[3]), length(glm::mat3(model) * mesh.reach) / 1.6F);
        blobs.resize(8, glm::vec4(0));
        glUniform4fv(at("blobs"), 8, &blobs[0].x);
        glViewport(0, 0, size.x, size.y);
        glScissor(0, 0, size.x, size.y);
        glDepthMask(true);
        glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        const auto cuts = diorama::camera_cuts(state, gates);
        for (const diorama::DrawPass& pass : diorama::draw_list(state.camera(), gates, size, cuts)) {
            begin(pass);
            for (const auto& [mesh, model, color, key, loose, character] : things) {
                const diorama::DrawnThing thing{model, {-mesh.reach, mesh.reach}, key, loose, character};
                for (const diorama::ThingDraw& each : diorama::draws_in(pass, thing, state)) {
                    glUniformMatrix4fv(at("model"), 1, false, &each.world_from_model[0].x);
                    glUniform4fv(at("u_cut_item"), 6, &each.cut_item[0].x);
                    draw_mesh(mesh, 0, color);
                }
            }
        }
    }

private:
    GLint at(const char* uniform) const { return glGetUniformLocation(program_, uniform); }

    /// Sets the GL state, and draws the pass's own triangles (a portal or the sky), if it has any.
    void begin(const diorama::DrawPass& pass) const {
        glScissor(pass.pixels.x, pass.pixels.y, pass.pixels.z, pass.pixels.w);
        glStencilFunc(GL_EQUAL, pass.stencil, 0xFF);
        glStencilOp(GL_KEEP, GL_KEEP, std::array{GL_DECR, GL_KEEP, GL_INCR}[pass.stencil_change + 1]);
        glDepthFunc(pass.tests_depth ? GL_LEQUAL : GL_ALWAYS);
        glDepthMask(pass.writes_depth);
        glColorMask(pass.writes_color, pass.writes_color, pass.writes_color, pass.writes_color);
        (pass.blends ? glEnable : glDisable)(GL_BLEND);
        glUniformMatrix4fv(at("clip_from_world"), 1, false, &pass.clip_from_world[0].x);
        glUniform4fv(at("u_cut_view"), 27, &pass.cut_view[0].x);

        const Mesh mesh{stream_.buffer, static_cast<GLsizei>(pass.triangles.size())};
        glBindBuffer(GL_ARRAY_BUFFER, mesh.buffer);
        glBufferData(GL_ARRAY_BUFFER, 32L * mesh.count, pass.triangles.data(), GL_STREAM_DRAW);
        const glm::vec3 color = pass.gate % 2 == 0 ? glm::vec3(0.1, 0.5, 1) : glm::vec3(1, 0.5, 0.1);
        draw_mesh(mesh, pass.content == diorama::PassContent::sky ? 1 : 2, color);
    }

    void draw_mesh(const Mesh& mesh, int style, glm::vec3 color) const {
        (style == 0 ? glEnable : glDisable)(GL_CULL_FACE);
        for (const GLenum each : {GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL})
            (style == 0 ? glDisable : glEnable)(each);
        glUniform1i(at("style"), style);
        glUniform3fv(at("color"), 1, &color.x);
        glBindBuffer(GL_ARRAY_BUFFER, mesh.buffer);
        for (const GLuint i : {0, 1}) {  // A vertex is two vec4.
            glEnableVertexAttribArray(i);
            glVertexAttribPointer(i, 4, GL_FLOAT, false, 32, reinterpret_cast<void*>(16L * i));
        }
        glDrawArrays(GL_TRIANGLES, 0, mesh.count);
    }

    GLuint program_ = glCreateProgram(), vertex_array_ = 0;
    Mesh stream_ = make_mesh({});
};
