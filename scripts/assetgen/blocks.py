"""Builds one watertight skin from overlapping axis-aligned blocks of solid and of air.

The blocks' sides cut space into cells, and a later block overwrites an earlier one. Faces appear only
between a solid cell and an empty one, so none is hidden and none overlaps another.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from .materials import Material
from .mesh import Mesh, Polygon, surface
from .vector import Box, Vec3, vec3

SIDES = (("west", "east"), ("floor", "ceiling"), ("north", "south"))  # Toward -axis, and +axis.


@dataclass(frozen=True)
class Solid:
    box: Box
    part: str
    material: Material | None = None  # Unset: each face takes the finish of the air that it meets.


@dataclass(frozen=True)
class Air:
    box: Box
    finish: Material
    accents: Mapping[str, Material] = field(default_factory=dict)  # By the names in SIDES.


Block = Solid | Air


class Grid:
    def __init__(self, blocks: Sequence[Block]) -> None:
        """The first block is the air around all the others."""
        self._blocks = blocks
        self._cuts = [
            sorted({round(end, 4) for block in blocks for end in block.box[axis]}) for axis in range(3)
        ]
        self._counts = [len(cuts) - 1 for cuts in self._cuts]
        self._strides = (self._counts[1] * self._counts[2], self._counts[2], 1)
        self._cells = [0] * (self._counts[0] * self._strides[0])
        for number, block in enumerate(blocks):
            xs, ys, zs = (
                range(bisect_left(cuts, round(low, 4)), bisect_left(cuts, round(high, 4)))
                for cuts, (low, high) in zip(self._cuts, block.box)
            )
            for x, y in product(xs, ys):
                start = x * self._strides[0] + y * self._strides[1] + zs.start
                end = start + len(zs)
                self._cells[start:end] = [number] * len(zs)

    def is_solid(self, point: Vec3) -> bool:
        cell = [bisect_right(cuts, value) - 1 for cuts, value in zip(self._cuts, point)]
        return all(0 <= i < count for i, count in zip(cell, self._counts)) and isinstance(
            self._blocks[self._cells[sum(i * s for i, s in zip(cell, self._strides))]], Solid
        )

    def skin(self, stitched: bool = True) -> dict[str, Mesh]:
        """By part. Stitching costs triangles, and is only needed where the skin keeps light out."""
        rectangles = [
            found
            for axis in range(3)
            for layer in range(1, self._counts[axis])
            for found in self._rectangles(axis, layer)
        ]
        corners = {point for _, _, points in rectangles for point in points}
        parts: dict[str, Mesh] = {block.part: Mesh() for block in self._blocks if isinstance(block, Solid)}
        for part, material, points in rectangles:
            parts[part] += surface(self._stitched(points, corners) if stitched else [points], material)
        return {name: mesh for name, mesh in parts.items() if mesh.faces}

    def _rectangles(self, axis: int, layer: int) -> Iterator[tuple[str, Material, Polygon]]:
        """The faces on one cutting plane."""
        u, v = (axis + 1) % 3, (axis + 2) % 3
        squares: dict[tuple[str, Material, int], set[tuple[int, int]]] = defaultdict(set)
        for i, j in product(range(self._counts[u]), range(self._counts[v])):
            cell = layer * self._strides[axis] + i * self._strides[u] + j * self._strides[v]
            below, above = self._cells[cell - self._strides[axis]], self._cells[cell]
            if below != above:
                for side, pair in enumerate(((below, above), (above, below))):
                    solid, air = self._blocks[pair[0]], self._blocks[pair[1]]
                    if isinstance(solid, Solid) and isinstance(air, Air):
                        finish = air.accents.get(SIDES[axis][side], air.finish)
                        squares[solid.part, solid.material or finish, side].add((i, j))
        for (part, material, side), cells in squares.items():
            for i0, j0, i1, j1 in _merged(cells):
                indices = [{axis: layer, u: i, v: j} for i, j in ((i0, j0), (i1, j0), (i1, j1), (i0, j1))]
                points = [vec3(self._cuts[k][index[k]] for k in range(3)) for index in indices]
                yield part, material, points[::-1] if side else points

    def _stitched(self, rectangle: Polygon, corners: set[Vec3]) -> list[Polygon]:
        """Takes in the corners of neighbours that lie on its edges, where light would otherwise leak."""
        outline: list[Vec3] = []
        for start, end in zip(rectangle, [*rectangle[1:], rectangle[0]]):
            axis = next(k for k in range(3) if start[k] != end[k])
            low, high = sorted((start[axis], end[axis]))
            between = [
                vec3(cut if k == axis else start[k] for k in range(3))
                for cut in self._cuts[axis]
                if low < cut < high
            ]
            outline += [start, *sorted(corners.intersection(between), reverse=start > end)]
        if len(outline) == 4:
            return [outline]
        middle = Box.around(rectangle).centre
        return [(middle, outline[i - 1], outline[i]) for i in range(len(outline))]


def _merged(cells: set[tuple[int, int]]) -> Iterator[tuple[int, int, int, int]]:
    """Covers the cells with large rectangles, greedily."""
    left = set(cells)
    for i0, j0 in sorted(cells):
        if (i0, j0) in left:
            i1, j1 = i0 + 1, j0 + 1
            while (i0, j1) in left:
                j1 += 1
            while all((i1, j) in left for j in range(j0, j1)):
                i1 += 1
            left -= set(product(range(i0, i1), range(j0, j1)))
            yield i0, j0, i1, j1
