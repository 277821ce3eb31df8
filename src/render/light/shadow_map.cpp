#include "render/light/shadow_map.h"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>

#include "render/color.h"

namespace diorama {

void ShadowMap::allocate(TextureUnit unit, int size) const {
    bind_texture(unit, GL_TEXTURE_2D, depth);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size, size, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT,
                 nullptr);
    set_clamped_filter(GL_TEXTURE_2D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth.id(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

CasterPainter::CasterPainter(const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders,
                             StreamMesh& stream)
    : cutaway_(cutaway), shaders_(shaders), stream_(stream) {
    glEnable(GL_DEPTH_CLAMP);
    glDisable(GL_POLYGON_OFFSET_FILL);  // Coplanar faces throw one shadow, whichever wins.
}

CasterPainter::~CasterPainter() {
    glEnable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
}

void CasterPainter::draw(std::span<const SceneItem* const> casters, const ViewSetup& view) {
    constexpr float least_sealed_facet = 0.2F;  // Square metres.
    view.scissor_to(view.rect);
    RenderStats unreported;
    SurfacePainter painter(shaders_, unreported, view, cutaway_);
    painter.draw_all_backs();  // Their edges seal cracks too.
    for (const SceneItem* entry : casters) {
        if (!painter.may_see(*entry)) continue;
        for (const GpuSurface& surface : entry->surfaces()) {
            if (!blocks_light(surface)) continue;
            painter.draw_flat({*entry, surface}, AlphaTest::mostly_solid, vec4(1));
            if (!entry->item->fixed || surface.facet_area < least_sealed_facet) continue;
            // Drawing the triangles' edges as lines seals the hairline cracks between walls and ceilings.
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
            painter.draw_flat({*entry, surface}, AlphaTest::mostly_solid, vec4(1));
            glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        }
    }
}

void CasterPainter::draw(std::span<const Opening> openings, const ViewSetup& view) {
    std::vector<Polygon> faces;
    for (const Opening& opening : openings) {
        if (!view.may_see(opening.box())) continue;
        Polygon& face = faces.emplace_back(opening.corners());
        if (view.clip) face = face.clipped(*view.clip);
        if (view.far_clip) face = face.clipped(*view.far_clip);
    }
    fill(faces, view);
}

void CasterPainter::erase(const Polygon& outline, const ViewSetup& view) {
    glDepthFunc(GL_ALWAYS);
    glDepthRange(1, 1);
    fill({&outline, 1}, view);
    glDepthRange(0, 1);
    glDepthFunc(GL_LEQUAL);
}

void CasterPainter::fill(std::span<const Polygon> polygons, const ViewSetup& view) {
    if (polygons.empty()) return;
    const mat4 clip_from_offset = view.clip_from_eye_offset();
    std::vector<StreamVertex> vertices;
    for (const Polygon& polygon : polygons) {
        polygon.for_each_triangle([&](const Triangle& triangle) {
            for (const vec3 corner : {triangle.a, triangle.b, triangle.c})
                vertices.push_back({clip_from_offset * vec4(corner - view.camera.pose.position, 1)});
        });
    }
    view.scissor_to(view.rect);
    shaders_.use(Shader::line);
    stream_.draw(vertices);
}

ShadowLookup ShadowLookup::of(const Camera& camera, int size, float blur_texels) {
    const vec2 half = camera.lens.half_size_at(0);
    const float texel = 2 * std::max(half.x, half.y) / static_cast<float>(size);
    const float reach = texel * (1 + blur_texels);
    // A sample is lifted off its surface, and then pushed away from the sun, the opposite of the usual bias:
    // that keeps a line of light out of the corners of a room whose walls have no thickness.
    const mat4 push = glm::translate(mat4(1), camera.pose.forward() * reach);
    const mat4 to_unit = glm::scale(glm::translate(mat4(1), vec3(0.5F)), vec3(0.5F));
    return {to_unit * view_projection(camera) * push, 1.8F * reach, reach};
}

}  // namespace diorama
