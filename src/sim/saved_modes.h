// Moves mode data, the list of active modes, and parameter values between the modes and a scene file.
#pragma once

#include "modes/mode.h"
#include "sim/scene.h"

namespace diorama {

/// The data that a mode saves in a scene. An empty object if it saves nothing.
Json saved_by(const Mode& mode);
/// The data of all modes, in the format of `SceneFile::modes`.
std::string saved_by(std::span<const std::unique_ptr<Mode>> modes);
/// Calls `Mode::read_saved`, and adds the line in the scene's file to any error.
Result<std::function<void()>> read_saved_mode(Mode& mode, const Json& saved, const Scene& scene);

/// The value of every parameter under the scene's setup, in table order. Parameters outside
/// `Scope::simulation` keep their current values.
Result<std::vector<vec3>> parameter_values(const Scene& scene, const ParameterTable& parameters);
/// Adds a warning for each mode or parameter in the scene that will be ignored.
void warn_of_unknown_names(Scene& scene, std::span<const std::string_view> mode_names,
                           const ParameterTable& parameters);

}  // namespace diorama
