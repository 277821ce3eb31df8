// The command-line options and the exit codes.
#pragma once

#include <filesystem>

#include "core/result.h"
#include "techniques/room/survey.h"

namespace diorama {

enum class ExitStatus { done = 0, failed = 1, bad_usage = 2 };

struct RunOptions {
    std::filesystem::path file;  ///< Empty for the built-in apartment.
    RoomUnits units;
    std::vector<std::string> modes;     ///< The `--mode` values as typed; may include `all` and `none`.
    std::vector<std::string> settings;  ///< The `--set` values, each as `KEY=VALUE`.
    glm::ivec2 size{1280, 720};
    bool headless = false;
    bool tour = false;
    std::filesystem::path script;
    std::filesystem::path screenshot;
    std::filesystem::path record;
    std::filesystem::path replay;

    bool script_is_standard_input() const { return script == "-"; }
};

struct AuditOptions {
    RunOptions scene;  ///< Only the file, units, settings and size are used.
    bool json = false;
    std::optional<float> seconds;
    unsigned seed = 1;
    std::filesystem::path map;
    float fail_below = 0;
};

struct InspectOptions {
    std::filesystem::path file;
    RoomUnits units;
    bool json = false;
};

}  // namespace diorama
