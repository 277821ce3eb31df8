#include "render/debug_lines.h"

#include <algorithm>

namespace diorama {
namespace {

// A line on a surface is drawn this much nearer, as a fraction of its distance, to pass the depth test.
constexpr float line_pull = 0.004F;

void append_ribbon(const DebugLine& line, const ViewSetup& view, const mat4& projection,
                   std::vector<StreamVertex>& vertices) {
    std::array<vec3, 2> ends{line.from, line.to};
    for (const Plane& plane : view.frustum) {
        const float from = plane.distance(ends[0]);
        const float to = plane.distance(ends[1]);
        if (from < 0 && to < 0) return;
        if (from < 0 || to < 0) ends[from < 0 ? 0 : 1] = glm::mix(ends[0], ends[1], from / (from - to));
    }
    std::array<vec3, 2> screen{};
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const vec3 point = view.camera.pose.local_point(ends[i]);
        const vec4 clip = projection * vec4(point, 1);
        const vec4 pulled = projection * vec4(0, 0, point.z * (1 - line_pull), 1);
        screen[i] = {vec2(clip) / clip.w, std::max(pulled.z / pulled.w, -1.0F)};
    }
    const vec2 pixel = 2.0F / vec2(view.picture_size);
    const vec2 along = vec2(screen[1] - screen[0]) / pixel;
    if (!(glm::length(along) > 0)) return;
    const float half_width = std::max(0.75F, static_cast<float>(view.picture_size.y) / 960);
    const vec3 across(glm::normalize(vec2(-along.y, along.x)) * half_width * pixel, 0);
    for (const vec3 corner : {screen[0] - across, screen[0] + across, screen[1] + across, screen[0] - across,
                              screen[1] + across, screen[1] - across}) {
        vertices.push_back({vec4(corner, 1), line.color});
    }
}

}  // namespace

int draw_debug_lines(std::span<const DebugLine> lines, const ViewSetup& view, ShaderLibrary& shaders,
                     StreamMesh& stream) {
    if (lines.empty()) return 0;
    shaders.use(Shader::line);
    glEnable(GL_BLEND);
    glDepthMask(false);
    glPolygonOffset(0, 0);
    const mat4 projection = projection_matrix(view.camera.lens);
    int draws = 0;
    for (const bool on_top : {false, true}) {
        std::vector<StreamVertex> vertices;
        for (const DebugLine& line : lines) {
            if (line.on_top == on_top) append_ribbon(line, view, projection, vertices);
        }
        glDepthFunc(on_top ? GL_ALWAYS : GL_LEQUAL);
        stream.draw(vertices);
        draws += vertices.empty() ? 0 : 1;
    }
    glDepthFunc(GL_LEQUAL);
    glDepthMask(true);
    glDisable(GL_BLEND);
    return draws;
}

}  // namespace diorama
