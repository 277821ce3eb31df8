#include <cmath>
#include <iterator>
#include <random>

#include "rows.h"

namespace diorama::bench {

std::string rough_room(long triangles) {
    const int cells = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(triangles) / 12)));
    const int row = cells + 1;
    std::mt19937 random(1);
    std::string text;
    const auto out = std::back_inserter(text);
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        for (int i = 0; i < row * row; ++i) {
            const vec2 uv = vec2(glm::ivec2(i / row, i % row)) / static_cast<float>(cells);
            vec3 at = rough_room_size;
            at[axis] = (side % 2 == 0 ? 0 : at[axis]) + draw_between(random, -0.002F, 0.002F);
            at[(axis + 1) % 3] *= uv.x;
            at[(axis + 2) % 3] *= uv.y;
            vec3 normal{0};
            normal[axis] = side % 2 == 0 ? 1 : -1;
            fmt::format_to(out, "v {:.6f} {:.6f} {:.6f}\nvt {:.6f} {:.6f}\nvn {:.4f} {:.4f} {:.4f}\n", at.x,
                           at.y, at.z, uv.x, uv.y, normal.x, normal.y, normal.z);
        }
        for (int i = 0; i < cells * cells; ++i) {
            const int first = 1 + side * row * row + i / cells * row + i % cells;
            fmt::format_to(out,
                           "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\nf {0}/{0}/{0} {2}/{2}/{2} {3}/{3}/{3}\n",
                           first, first + 1, first + row + 1, first + row);
        }
    }
    return text;
}

}  // namespace diorama::bench
