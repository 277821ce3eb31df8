// The size and the seeds of the seeded sweeps, which the environment can change.
#pragma once

#include <cstdlib>

#include "support/geometry.h"

namespace diorama::test {

/// DIORAMA_SEED=N gives every sweep other cases.
inline unsigned sweep_seed(unsigned seed) {
    const char* other = std::getenv("DIORAMA_SEED");
    return seed + (other ? 1000 * static_cast<unsigned>(std::strtoul(other, nullptr, 10)) : 0);
}

inline Random sweep_random(unsigned seed) {
    return Random(sweep_seed(seed));
}

/// Five times as many with DIORAMA_THOROUGH.
inline int sweep_count(int usual) {
    return std::getenv("DIORAMA_THOROUGH") ? 5 * usual : usual;
}

}  // namespace diorama::test
