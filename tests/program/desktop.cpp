#include "program/desktop.h"

#include <chrono>
#include <sstream>
#include <thread>

#include "support/sandbox.h"

namespace diorama::test {

void Desktop::SetUp() {
    try {
        Process({"xdotool", "version"}).finish();
        // The server picks a free display, and prints its number once it is ready.
        server_.emplace(
            Words{"Xvfb", "-displayfd", "1", "-screen", "0", "1024x640x24", "-nolisten", "tcp", "-noreset"});
    } catch (const std::system_error& missing) {
        GTEST_SKIP() << missing.what();
    }
    display_ = ":" + server_->read_line();
}

Environment Desktop::environment() const {
    return {{"DISPLAY", display_},
            {"WAYLAND_DISPLAY", ""},
            {"XMODIFIERS", ""},
            {"XDG_CONFIG_HOME", folder.path()}};
}

void Desktop::start(const Words& arguments) {
    Words all{room, "--size", "1024x640", "--script", "-"};
    all.insert(all.end(), arguments.begin(), arguments.end());
    program_.emplace(diorama_with(all), environment());
    wait_until("the first picture", [&] { return ask("window")["pictures_drawn"] > 0; });
    // With no window manager, nothing else gives it a place and the focus.
    xdotool({"search", "--sync", "--onlyvisible", "--name", "Diorama", "windowmove", "0", "0", "windowfocus",
             "--sync"});
    point(picture_center + 1);
    point(picture_center);
}

Json Desktop::ask(std::string_view line) {
    Json answer = program_->ask(line);
    if (answer["ok"] != true) throw std::runtime_error(fmt::format("{}: {}", line, answer.dump()));
    return answer;
}

vec3 Desktop::position(std::string_view name) {
    return vec3_of(ask(fmt::format("state {}", name))["pos"]);
}

void Desktop::xdotool(const Words& arguments) const {
    Words command{"xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const Outcome outcome = Process(command, environment()).finish();
    if (outcome.status != 0) throw std::runtime_error("xdotool: " + outcome.errors);
}

void Desktop::keys(const Words& names) const {
    Words arguments{"key"};
    arguments.insert(arguments.end(), names.begin(), names.end());
    xdotool(arguments);
}

void Desktop::type(const std::string& text) const {
    // To xdotool a line end is another key than Enter.
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        xdotool({"type", line});
        if (!lines.eof()) keys({"Return"});
    }
}

void Desktop::point(glm::ivec2 at) const {
    xdotool({"mousemove", std::to_string(at.x), std::to_string(at.y)});
}

void Desktop::click(glm::ivec2 at, int button) const {
    point(at);
    xdotool({"click", "--delay", "0", std::to_string(button)});
}

glm::ivec2 Desktop::place_of(const Name& name, int index, float across) {
    catch_up();
    std::vector<vec4> areas;
    wait_until(fmt::format("a control that {}", testing::DescribeMatcher<std::string>(name)), [&] {
        areas.clear();
        const Json answer = ask("controls");
        for (const Json& control : answer["controls"]) {
            const Json& area = control["area"];
            if (name.Matches(control["name"].get<std::string>()))
                areas.emplace_back(vec3_of(area), area[3].get<float>());
        }
        return std::ssize(areas) > index;
    });
    const vec4 area = areas[index];
    return vec2(area) + vec2(area.z * across, area.w / 2);
}

void Desktop::wait_until(std::string_view what, const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline)
            throw std::runtime_error(fmt::format("waited in vain for {}", what));
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

void Desktop::wait_for(const std::string& command, const std::string& field, const Json& value) {
    wait_until(fmt::format("{}: {} = {}", command, field, value.dump()),
               [&] { return program_->ask(command)[field] == value; });
}

void Desktop::wait_for_ticks(int count) {
    const int last = ask("window")["tick"].get<int>() + count;
    wait_until("ticks", [&] { return ask("window")["tick"] >= last; });
}

void Desktop::catch_up() {
    // Events keep their order, so when the pointer's last move has come, all before it have.
    const Json now = ask("window")["pointer"];
    const glm::ivec2 mark = now == Json{1020, 4} ? glm::ivec2(1019, 4) : glm::ivec2(1020, 4);
    point(mark);
    wait_for("window", "pointer", Json{mark.x, mark.y});
}

}  // namespace diorama::test
