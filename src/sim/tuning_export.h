// `export FILE.h`: the present parameters and zones, as constants of the library's structs.
#pragma once

#include "sim/session.h"

namespace diorama {

/// It replaces no file but an earlier export.
Reply export_tuning(Session& session, const std::filesystem::path& file);

}  // namespace diorama
