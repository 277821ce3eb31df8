// The program in a real window, on an X server of its own, with xdotool at the keys and the mouse.
#pragma once

#include <functional>

#include <gmock/gmock.h>

#include "program/process.h"

namespace diorama::test {

/// In a window of 1024x640 with its panel open.
inline constexpr glm::ivec2 picture_center{670, 320};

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

    using Name = testing::Matcher<std::string>;
    /// A point on a control, `across` its width, once it is in sight. `index` counts among those of that
    /// name.
    glm::ivec2 place_of(const Name& name, int index = 0, float across = 0.5F);
    void click_on(const Name& name, int index = 0) { click(place_of(name, index)); }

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
