// The window under Weston, which runs in the test's X server. Skipped without Weston or GLFW's Wayland build.
#include "app/glfw_window.h"
#include "program/desktop.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

class Wayland : public Desktop {
protected:
    /// False if that cannot be done here.
    bool start_under_weston(const Words& options) {
        window.reset();
        weston_.reset();
        if (Process({"sh", "-c", "command -v weston"}).finish().status != 0) return false;
        Environment variables = environment();
        variables["XDG_RUNTIME_DIR"] = folder.path();
        Words command{"weston", "--backend=x11-backend.so", "--use-pixman", "--no-config",
                      "--socket=wayland"};
        command.insert(command.end(), options.begin(), options.end());
        weston_.emplace(command, variables);
        wait_until("Weston", [&] { return exists(folder.path() / "wayland"); });

        variables["DISPLAY"] = "";
        variables["WAYLAND_DISPLAY"] = "wayland";
        variables["WAYLAND_DEBUG"] = "1";  // Lists every request on standard error.
        window.emplace(diorama_with({room, "--size", "160x120", "--mode", "none", "--script", "-"}),
                       variables);
        try {
            window->ask("show panel off");
        } catch (const std::runtime_error& ended) {
            if (std::string_view(ended.what()).find("there is no display") == std::string_view::npos) throw;
            return false;
        }
        return true;
    }

    bool autosave_has(const std::string& name) const {
        std::error_code ignored;
        for (const auto& file :
             std::filesystem::directory_iterator(folder.path() / "diorama/autosave", ignored)) {
            if (file.path().extension() == ".json" && read_bytes(file.path()).find(name) != std::string::npos)
                return true;
        }
        return false;
    }

private:
    std::optional<Process> weston_;

protected:
    std::optional<Process> window;  ///< Last, so that it ends before its compositor.
};

TEST_F(Wayland, AutosaveGoesOnWhileTheWindowIsHidden) {
    // After a second Weston blanks the screen, and asks for no more frames. Autosaves are 3 s apart.
    if (!start_under_weston({"--idle-time=1"})) GTEST_SKIP() << "no Wayland";
    for (const char* name : {"first_box", "second_box", "third_box", "fourth_box"}) {
        ASSERT_EQ(window->ask(fmt::format("box {} at=0,1,0 size=1,1,1", name))["ok"], true);
        wait_until(name, [&] { return autosave_has(name); });
    }
}

#ifdef GLFW_WAYLAND_APP_ID
TEST_F(Wayland, TheAppIdNamesTheDesktopFile) {
    if (!start_under_weston({})) GTEST_SKIP() << "no Wayland";
    window->write("quit\n");
    EXPECT_THAT(window->finish().errors, testing::HasSubstr("set_app_id(\"diorama\")"));
    EXPECT_TRUE(exists(source_folder() / "packaging/diorama.desktop"));
}
#endif

TEST_F(Wayland, SlidingKeepsUpWithThePointerAtAnyScale) {
    std::vector<float> slides;
    for (const int scale : {1, 2}) {
        // Either way the window fills 640x480 pixels.
        if (!start_under_weston({"--shell=kiosk-shell.so", fmt::format("--scale={}", scale),
                                 fmt::format("--width={}", 640 / scale),
                                 fmt::format("--height={}", 480 / scale)}))
            GTEST_SKIP() << "no Wayland";
        const auto move_to = [&](int x) {
            wait_until("the pointer", [&] {
                point({x, 202});
                point({x, 200});
                // GLFW 3.3 draws a narrow frame around the window.
                return std::abs(window->ask("window")["pointer"][0].get<int>() - x) < 10;
            });
        };
        move_to(100);
        window->ask("observer on");
        const vec3 before = vec3_of(window->ask("window")["observer"]);
        xdotool({"mousedown", "2"});
        move_to(300);
        slides.push_back(glm::distance(before, vec3_of(window->ask("window")["observer"])));
        xdotool({"mouseup", "2"});
    }
    EXPECT_GT(slides[0], 1);
    EXPECT_NEAR(slides[1], slides[0], 0.05F * slides[0]);
}

}  // namespace
}  // namespace diorama::test
