// Connects the light grid through portals: the cells in front of an entry become neighbours of those in front
// of its exit.
#pragma once

#include "render/light/light_grid.h"

namespace diorama {

/// A cell face that looks into a gate.
struct GateLink {
    int cell = 0;
    int face = 0;
    int gate = 0;
    int source = -1;  ///< The cell that it sees through the gate. -1 for the open air outside the grid.
};

class GateLinks {
public:
    /// Special values that a face can hold instead of a link index.
    static constexpr int no_gate = -1;
    static constexpr int back_of_gate = -2;
    using Faces = std::array<int, face_count>;

    GateLinks(const LightGrid& grid, std::span<const Gate> gates);

    std::span<const Gate> gates() const { return gates_; }
    std::span<const GateLink> links() const { return links_; }

    /// A compact index for each cell that touches a gate or is a link's source. -1 for all other cells.
    int slot_of(int cell) const { return slots_.empty() ? -1 : slots_[cell]; }
    std::size_t slot_count() const { return faces_.size(); }
    const Faces& faces(int slot) const { return faces_[slot]; }
    int link_at(int cell, int face) const { return slot_of(cell) < 0 ? no_gate : faces_[slots_[cell]][face]; }

    /// Whether the cell is in front of a gate, or gets a copy of such a cell from `repeat_behind`.
    bool is_at_gate(const LightGrid& grid, int cell) const;

    /// Copies each cell in front of a gate to the cell behind it, unless a wall separates them. Texture
    /// filtering reads both cells.
    template <typename Value>
    void repeat_behind(const LightGrid& grid, std::span<Value> cells) const {
        for (const GateLink& link : links_) {
            const int behind = link.cell + grid.step_through(link.face);
            if (!grid.cells[link.cell].walled(link.face) && link_at(behind, link.face ^ 1) == back_of_gate)
                cells[behind] = cells[link.cell];
        }
    }

private:
    void add_gate(const LightGrid& grid, int gate, int axis);
    Faces& faces_of(int cell);

    std::span<const Gate> gates_;
    std::vector<GateLink> links_;
    std::vector<int> slots_;
    std::vector<Faces> faces_;
};

/// The first and the last of the cells whose centres may lie in the box.
std::array<ivec3, 2> cells_around(const LightGrid& grid, const Obb& box);

}  // namespace diorama
