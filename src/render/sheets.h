// The large flat faces of a model, for asking whether a line runs right along one.
#pragma once

#include <optional>

#include "core/model.h"

namespace diorama {

class Sheets {
public:
    /// How far off a sheet a line may be, in metres.
    static constexpr float reach = 0.03F;

    explicit Sheets(const Model& model);

    /// The planes of the sheets that go on to both sides of the middle of a line.
    std::vector<Plane> along(vec3 from, vec3 to) const;

private:
    static constexpr int cells_along = 16;

    struct Sheet {
        Triangle triangle;
        Plane plane;

        bool holds(vec3 point) const;
    };

    glm::ivec3 cell_of(vec3 point) const;
    static int index_of(glm::ivec3 cell) { return cell.x + cells_along * (cell.y + cells_along * cell.z); }

    Aabb bounds_;
    std::vector<Sheet> sheets_;
    std::vector<std::vector<std::uint32_t>> cells_;
};

}  // namespace diorama
