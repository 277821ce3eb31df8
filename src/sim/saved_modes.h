// Between the modes and a scene: what each keeps there, which are on, and the parameters.
#pragma once

#include "modes/mode.h"
#include "sim/scene.h"

namespace diorama {

/// An empty object if it keeps nothing.
Json saved_by(const Mode& mode);
/// As `SceneFile::modes`.
std::string saved_by(std::span<const std::unique_ptr<Mode>> modes);
/// As `Mode::read_saved`. An error cites the line of `scene`'s file.
Result<std::function<void()>> read_saved_mode(Mode& mode, const Json& saved, const Scene& scene);

/// The value of every parameter under the scene's setup, in the table's order. Personal ones keep theirs.
Result<std::vector<vec3>> parameter_values(const Scene& scene, const ParameterTable& parameters);
/// Adds a warning for each mode and parameter that the scene names and that is passed over.
void warn_of_unknown_names(Scene& scene, std::span<const std::string_view> mode_names,
                           const ParameterTable& parameters);

}  // namespace diorama
