#include <glad/gl.h>

#include <malloc.h>

#include "app/offscreen_renderer.h"
#include "app/renderer_pictures.h"
#include "formats/image_file.h"
#include "program/process.h"
#include "support/sandbox.h"
#include "support/sanitizers.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace diorama::test {
namespace {

std::int64_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<std::int64_t>(sanitized ? __sanitizer_get_current_allocated_bytes()
                                               : heap.uordblks + heap.hblkhd);
}

/// By asking the driver for every name that it can have given out.
int opengl_objects() {
    int count = 0;
    for (const auto is_one : {glIsBuffer, glIsTexture, glIsVertexArray, glIsFramebuffer, glIsRenderbuffer,
                              glIsProgram, glIsShader, glIsQuery, glIsSampler}) {
        for (GLuint name = 1; name < 50'000; ++name) count += is_one(name);
    }
    return count;
}

TEST(Leaks, TwoHundredLoadsAndTogglesKeepNeitherMemoryNorOpenGlObjects) {
    const ScratchFolder folder;
    constexpr int side = 256;
    ASSERT_TRUE(write_png(folder.path() / "paper.png",
                          {side, side, std::vector<std::uint8_t>(4 * side * side, 255)}));
    folder.write("room.mtl", "newmtl paper\nmap_Kd paper.png\n");
    const auto room = [&](const char* name, float width) {
        return as_word(
            folder.write(name, "mtllib room.mtl\nusemtl paper\n" + box_room_obj(width, 2.5F, 3)).string());
    };
    const std::array rooms{room("a.obj", 3), room("b.obj", 4)};

    OffscreenRenderer renderer(source_folder() / "shaders");
    RendererPictures pictures([&] { return renderer.get(); });
    Session session(source_folder() / "assets", pictures, {32, 18});
    // Snapshots take what they are given, and tests/timeline holds them to that.
    session.timeline().set_snapshot_budget(0);
    const auto play = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            std::vector<std::string> lines{"load " + rooms.at(round % 2), "set render.quality low"};
            for (const std::string_view mode : session.simulation().mode_names())
                lines.push_back(fmt::format("mode {} on", mode));
            lines.insert(lines.end(), {"find_portals", "prop box", "pick stool",
                                       "place from=1,2,1 dir=0,-1,0", "step", "render", "coverage hero"});
            for (const std::string_view mode : session.simulation().mode_names())
                lines.push_back(fmt::format("mode {} off", mode));
            for (const std::string& line : lines) ASSERT_TRUE(session.execute(line)) << line;
        }
    };
    play(10);
    const std::int64_t bytes = heap_bytes();
    const int objects = opengl_objects();
    ASSERT_GT(objects, 10);
    play(200);
    EXPECT_EQ(opengl_objects(), objects);
    // The timeline keeps each command, so that it can go back. A room's image alone is thirty times as much.
    constexpr int bytes_for_the_timeline = 8000;
    EXPECT_LT((heap_bytes() - bytes) / 200, bytes_for_the_timeline);
}

}  // namespace
}  // namespace diorama::test
