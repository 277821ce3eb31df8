// The program in a real window, on an X server of its own, with xdotool at the keys and the mouse.
#pragma once

#include <functional>

#include "program/process.h"

namespace diorama::test {

/// Places in a window of 1024x640.
namespace spot {
inline constexpr glm::ivec2 first_mode{80, 58};
inline constexpr glm::ivec2 pause{45, 130};
inline constexpr glm::ivec2 tour{280, 160};
inline constexpr glm::ivec2 timeline{130, 160};
inline constexpr glm::ivec2 track_middle{670, 581};
inline constexpr glm::ivec2 compare{870, 608};
inline constexpr glm::ivec2 record{958, 608};
inline constexpr glm::ivec2 settings_tab{265, 192};
inline constexpr glm::ivec2 scene_tab{120, 192};
inline constexpr glm::ivec2 search_field{80, 224};
inline constexpr glm::ivec2 picture_center{670, 320};
}  // namespace spot

/// Nothing here sleeps for a fixed time, so the tests hold on a slow machine.
class Desktop : public testing::Test {
protected:
    /// Skips where Xvfb or xdotool is missing.
    void SetUp() override;

    Environment environment() const;
    /// Opens the window on `room`, with the pointer in the middle of the picture.
    void start(const Words& arguments = {});
    Process& program() { return *program_; }
    /// A command through standard input, which must succeed.
    Json ask(std::string_view line);
    vec3 position(std::string_view name);

    /// Each returns once the server has the events, which may be before the program has.
    void xdotool(const Words& arguments) const;
    void keys(const Words& names) const;
    void type(const std::string& text) const;
    void point(glm::ivec2 at) const;
    void click(glm::ivec2 at, int button = 1) const;

    /// Throws, with what was waited for, after a minute.
    static void wait_until(std::string_view what, const std::function<bool()>& holds);
    /// Until that field of the command's answer has this value.
    void wait_for(const std::string& command, const std::string& field, const Json& value);
    void wait_for_ticks(int count);
    /// Until the program has acted on every event so far: so that a test can say what did not happen.
    void catch_up();

    ScratchFolder folder;
    std::string room = folder.write("room.obj", box_room_obj(8, 3, 8));

private:
    std::optional<Process> server_;
    std::string display_;
    std::optional<Process> program_;
};

}  // namespace diorama::test
