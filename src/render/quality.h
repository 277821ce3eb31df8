// What each level of quality spends.
#pragma once

#include "core/frame.h"

namespace diorama {

struct QualityBudget {
    int samples = 0;  ///< For each pixel. With 0, a software renderer smooths edges afterwards.
    int shadow_size = 0;
    float shadow_blur_texels = 0;
    int light_cells = 0;
    int light_passes = 0;  ///< Each carries daylight one bounce further.
};

inline QualityBudget budget_of(Quality quality) {
    switch (quality) {
        case Quality::low:
            return {0, 1536, 0, 200'000, 2};
        case Quality::medium:
            return {4, 2048, 1.25F, 400'000, 2};
        case Quality::high:
            break;
    }
    return {8, 4096, 2, 700'000, 3};
}

}  // namespace diorama
