// Times reading, guessing and surveying an OBJ room, in CPU seconds over all threads.
//
//     load_bench write room.obj 1000000
//     load_bench room.obj
#include <cmath>
#include <ctime>
#include <iterator>
#include <random>

#include <fmt/format.h>

#include "formats/obj_reader.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

/// The six sides of a room as slightly rough grids, with a texture coordinate and a normal at each vertex.
std::string rough_room(long triangles) {
    const vec3 size{8, 2.7F, 6};
    const int cells = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(triangles) / 12)));
    const int row = cells + 1;
    std::mt19937 random(1);
    std::uniform_real_distribution<float> roughness(-0.002F, 0.002F);
    std::string text;
    const auto out = std::back_inserter(text);
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        for (int i = 0; i < row * row; ++i) {
            const vec2 uv = vec2(glm::ivec2(i / row, i % row)) / static_cast<float>(cells);
            vec3 at = size;
            at[axis] = (side % 2 == 0 ? 0 : size[axis]) + roughness(random);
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

template <typename Work>
auto timed(std::string_view name, const Work& work) {
    const std::clock_t start = std::clock();
    auto result = work();
    fmt::print("{:<8}{:.2f} s\n", name, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    return result;
}

Status time_loading(const std::filesystem::path& file) {
    const auto obj = timed("read", [&] { return read_obj(file, {1.0, UpAxis::y}); });
    if (!obj) return obj.error();
    const RoomGuess guess = timed("guess", [&] { return guess_room(obj->model.mesh(), {}); });
    const RoomSurvey survey = timed("survey", [&] { return survey_room(obj->model.mesh()); });
    fmt::print("{} triangles, {} storeys. {}\n", obj->model.mesh().triangle_count(), survey.storeys.size(),
               guess.reason);
    return {};
}

Status run(std::span<char*> words) {
    if (words.size() == 1) return time_loading(words[0]);
    const bool writes = words.size() == 3 && std::string_view(words[0]) == "write";
    const long triangles = writes ? std::atol(words[2]) : 0;
    if (triangles < 1 || triangles > 20'000'000)
        return fail("usage: load_bench FILE | load_bench write FILE TRIANGLES");
    return write_file(words[1], rough_room(triangles));
}

}  // namespace
}  // namespace diorama

int main(int count, char** words) {
    const diorama::Status done = diorama::run({words + 1, words + count});
    if (!done) std::fprintf(stderr, "%s\n", done.error().message.c_str());
    return done ? 0 : 1;
}
