// What the window remembers between runs: recent files, changed parameters and named tunings.
#pragma once

#include "app/window/messages.h"
#include "app/window/saved_settings.h"

namespace diorama {

class Settings {
public:
    /// With no `file`, nothing is remembered.
    Settings(Session& session, WindowState& state, Messages& messages, std::filesystem::path file)
        : session_(session), state_(state), messages_(messages), file_(std::move(file)) {}

    /// Reads the file, and sets the parameters that it holds.
    void load();
    /// A file or folder next to the settings file; empty if there is none.
    std::filesystem::path beside(const char* name) const;

    /// Gives true on the first start, which is the one with no settings file, and then writes that file.
    bool note_start();
    void note_recent(const std::filesystem::path& file);
    /// Remembers the parameters that differ from `values_before`; those of the simulation only if
    /// `of_simulation`. `update` saves them a moment later.
    void note_tuned(std::span<const vec3> values_before, bool of_simulation);
    /// The remembered parameters of the simulation, for a level that has none of its own.
    ParameterValues own_tuning() const;
    void update(double now);
    void save_tuned();

    Status save_tuning(const std::string& name);
    Status load_tuning(const std::string& name);
    Status forget_tuning(const std::string& name);

private:
    /// Logs and returns a warning for each value that is unknown or out of range.
    std::vector<std::string> apply(const ParameterValues& values);
    Status check_tuning(const std::string& name) const;
    Status change(const std::function<void(SavedSettings&)>& edit);
    void show();

    Session& session_;
    WindowState& state_;
    Messages& messages_;
    std::filesystem::path file_;
    SavedSettings saved_;
    ParameterValues tuned_;  ///< Not saved yet. Empty text for one that is back at its default.
    double now_ = 0;
    double save_at_ = 0;
};

}  // namespace diorama
