#pragma once

#include "app/options.h"

namespace diorama {

/// `diorama audit`.
ExitStatus run_audit(const AuditOptions& options);

}  // namespace diorama
