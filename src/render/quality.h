// What each level of quality spends.
#pragma once

#include "core/frame.h"

namespace diorama {

struct QualityBudget {
    int samples = 0;  ///< For each pixel.
    int shadow_size = 0;
    float shadow_blur_texels = 0;
    int light_cells = 0;
};

inline QualityBudget budget_of(Quality quality) {
    switch (quality) {
        case Quality::low:
            return {4, 1536, 0, 250'000};
        case Quality::medium:
            return {4, 2048, 1.25F, 700'000};
        case Quality::high:
            break;
    }
    return {8, 4096, 2, 1'800'000};
}

}  // namespace diorama
