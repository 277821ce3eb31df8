// Lists the passes that draw a pair of portals, with a crate halfway through one. game/renderer.h shows how
// to run such passes in OpenGL.
#include <cstdio>

#include "techniques/drawing/draw_list.h"

int main() {
    using namespace diorama;
    const Opening blue{{{0, 1, -3}}, {0.6F, 1}};
    const Opening orange{{{20, 1, -3}}, {0.6F, 1}};
    const std::array gates{link(blue, orange), link(orange, blue)};
    const DrawnThing crate{
        .world_from_model = to_matrix({{0, 1, -2.9F}}), .bounds = {vec3(-0.3F), vec3(0.3F)}, .loose = true};

    std::size_t draws = 0;
    for (const DrawPass& pass : draw_list({{{0, 1, 0}}}, gates, {1280, 720})) {
        const std::size_t copies = draws_in(pass, crate).size();
        std::printf("stencil %d %+d, %4d x %3d pixels: %zu triangles, %zu crates\n", pass.stencil,
                    pass.stencil_change, pass.pixels.z, pass.pixels.w, pass.triangles.size() / 3, copies);
        draws += copies;
    }
    return draws == 4 ? 0 : 1;  // The crate and its clone, in each of two views.
}
