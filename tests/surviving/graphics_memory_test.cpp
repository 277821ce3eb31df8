// A device that runs out of memory gives an error, and never a blank picture.
#include <glad/gl.h>

#include <gmock/gmock.h>

#include "app/offscreen_renderer.h"
#include "app/renderer_pictures.h"
#include "support/files.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

/// While it lives, one OpenGL function that makes storage makes none. With `reports`, it sets OpenGL's error
/// too, as a GPU's driver does. Mesa's software renderer only leaves the framebuffer incomplete.
template <auto* Function>
class Refusal {
public:
    explicit Refusal(bool reports) {
        is_reported = reports;
        real_get_error = std::exchange(glad_glGetError, [] {
            return std::exchange(has_error, false) ? GLenum{GL_OUT_OF_MEMORY} : real_get_error();
        });
        *Function = [](auto...) { has_error = is_reported; };
    }
    ~Refusal() {
        *Function = real_;
        glad_glGetError = real_get_error;
    }

private:
    static inline bool is_reported = false;
    static inline bool has_error = false;
    static inline PFNGLGETERRORPROC real_get_error = nullptr;
    std::remove_pointer_t<decltype(Function)> real_ = *Function;
};

template <auto* Function>
void expect_an_error_and_then_a_picture(bool reports, const std::string& command) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "a.png";
    const auto screenshot_after = [&](const std::function<void(Session&)>& trouble) {
        OffscreenRenderer renderer(source_folder() / "shaders");
        RendererPictures pictures([&] { return renderer.get(); });
        Session session(source_folder() / "assets", pictures, {32, 18});
        for (const char* line : {"set render.quality low", "box crate at=0,0,0 size=1,1,1 color=1,0,0",
                                 "camera at=1,2,3 look=0,0,0"})
            EXPECT_TRUE(session.execute(line)) << line;
        EXPECT_TRUE(renderer.get());
        trouble(session);
        EXPECT_TRUE(session.execute("screenshot " + as_word(file.string())));
        return read_bytes(file);
    };
    const std::string recovered = screenshot_after([&](Session& session) {
        const Refusal<Function> refusal(reports);
        // The second time, too: what failed must not be kept as if it were there.
        for (int i = 0; i < 2; ++i) {
            const Reply reply =
                session.execute(command == "screenshot" ? "screenshot " + as_word(file.string()) : command);
            ASSERT_FALSE(reply) << command;
            EXPECT_THAT(reply.error().message, testing::HasSubstr("not enough graphics memory"));
        }
        EXPECT_FALSE(exists(file));
    });
    EXPECT_TRUE(recovered == screenshot_after([](Session&) {})) << command;
}

TEST(GraphicsMemory, AFramebufferWithNoStorage) {
    for (const char* command : {"screenshot", "render", "coverage crate"})
        expect_an_error_and_then_a_picture<&glad_glRenderbufferStorageMultisample>(false, command);
}

TEST(GraphicsMemory, ATextureThatIsKeptFromFrameToFrame) {
    expect_an_error_and_then_a_picture<&glad_glTexImage3D>(true, "screenshot");
}

}  // namespace
}  // namespace diorama::test
