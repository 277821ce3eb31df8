#include "core/structure.h"

#include <algorithm>
#include <cmath>

namespace diorama {

Kind kind_of(Structure::Form form) {
    if (form == Structure::Form::block) return Kind::box;
    if (form == Structure::Form::opening) return Kind::group;
    return form == Structure::Form::fitting ? Kind::model : Kind::built;
}

int riser_count(float height) {
    constexpr float highest_riser = 0.2F;
    constexpr float most_risers = 500;
    const float count =
        std::max(std::round(height / usual_riser), std::ceil(height / highest_riser - 0.001F));
    return static_cast<int>(std::clamp(count, 1.0F, most_risers));
}

bool is_within_outlines(std::span<const std::vector<vec2>> outlines, vec2 point) {
    bool inside = false;
    for (const std::vector<vec2>& outline : outlines) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const vec2 a = outline[i];
            const vec2 b = outline[(i + 1) % outline.size()];
            if ((a.y > point.y) != (b.y > point.y) &&
                point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
                inside = !inside;
        }
    }
    return inside;
}

void add_to_hash(Hasher& hasher, const Structure& structure) {
    hasher.add(static_cast<int>(structure.form), structure.size);
    for (const std::vector<vec2>& outline : structure.outlines) {
        for (const vec2 corner : outline) hasher.add(corner);
    }
    for (const Prism& cut : structure.cuts) {
        hasher.add(cut.bottom, cut.top);
        for (const vec2 corner : cut.outline) hasher.add(corner);
    }
}

}  // namespace diorama
