// `export FILE.h`: writes the current parameters and zones as C++ constants of the library's structs.
#pragma once

#include "sim/session.h"

namespace diorama {

/// Refuses to overwrite any file except an earlier export.
Reply export_tuning(Session& session, const std::filesystem::path& file);

}  // namespace diorama
