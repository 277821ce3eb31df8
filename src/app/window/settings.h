// What the window remembers between runs: recent files, changed parameters and named tunings.
#pragma once

#include "app/window/messages.h"
#include "app/window/saved_settings.h"

namespace diorama {

class Settings {
public:
    /// If `file` is empty, nothing is loaded or saved.
    Settings(Session& session, WindowState& state, Messages& messages, std::filesystem::path file)
        : session_(session), state_(state), messages_(messages), file_(std::move(file)) {}

    /// Reads the file, and sets the parameters that it holds.
    void load();
    /// The path of `name` in the settings folder; empty if there is no settings file.
    std::filesystem::path beside(const char* name) const;

    /// Returns true on the first start, when no settings file exists, and creates that file.
    bool note_start();
    void note_recent(const std::filesystem::path& file);
    /// Remembers the parameters that differ from `values_before`. Simulation parameters are included only if
    /// `of_simulation` is set. `update` saves them a second later.
    void note_tuned(std::span<const vec3> values_before, bool of_simulation);
    /// The user's saved simulation parameters, for a level that has none of its own.
    ParameterValues own_tuning() const;
    void update(double now);
    void save_tuned();

    Status save_tuning(const std::string& name);
    Status load_tuning(const std::string& name);
    Status forget_tuning(const std::string& name);

private:
    /// Sets the parameters. Logs and returns a warning for each value that is unknown or out of range.
    std::vector<std::string> apply(const ParameterValues& values);
    Status check_tuning(const std::string& name) const;
    Status change(const std::function<void(SavedSettings&)>& edit);
    void show();

    Session& session_;
    WindowState& state_;
    Messages& messages_;
    std::filesystem::path file_;
    SavedSettings saved_;
    ParameterValues tuned_;  ///< Changes that are not saved yet. An empty value means the default.
    double now_ = 0;
    double save_at_ = 0;
};

}  // namespace diorama
