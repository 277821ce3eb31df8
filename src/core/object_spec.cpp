#include "core/object_spec.h"

#include <algorithm>

#include "techniques/geometry/space_map.h"

namespace diorama {

void scale_by(ObjectSpec& spec, float factor) {
    spec.size *= factor;
    spec.mass *= factor * factor * factor;
    for (Obb& box : spec.boxes) box = scaled(box, factor);
    spec.scale = combined_scale(spec.scale, factor);
}

Status check_name_text(std::string_view name) {
    constexpr std::size_t longest_name = 1024;
    if (name.empty()) return fail("a name cannot be empty");
    if (name.size() > longest_name) return fail("a name can have at most {} bytes", longest_name);
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; }))
        return fail("a name cannot hold control characters");
    return {};
}

Status check_object_name(std::string_view name) {
    if (name == "hero" || name == "camera") return fail("the name '{}' is taken by the sandbox itself", name);
    return check_name_text(name);
}

Status check_box_size(vec3 size, float mass) {
    const int zero_edges = (size.x == 0) + (size.y == 0) + (size.z == 0);
    if (zero_edges > 1) return fail("a box may be flat, but only one of its edges can be 0");
    if (zero_edges > 0 && mass > 0) return fail("a box with mass cannot have an edge of 0");
    return {};
}

}  // namespace diorama
