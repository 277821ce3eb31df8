#pragma once

#include "render/shader_library.h"
#include "render/stream_mesh.h"
#include "render/view_setup.h"

namespace diorama {

/// Draws each line as a thin ribbon: core OpenGL promises no line wider than a pixel.
/// Returns the number of draw calls.
int draw_debug_lines(std::span<const DebugLine> lines, const ViewSetup& view, ShaderLibrary& shaders,
                     StreamMesh& stream);

}  // namespace diorama
