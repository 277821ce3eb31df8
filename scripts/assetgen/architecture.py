"""Building elements: doorways, windows, skirting, stairs and balustrades."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from . import materials as m
from .blocks import Air, Block, Grid, Solid
from .mesh import Mesh, joined, surface
from .shapes import box, tube
from .vector import Box, Span, Vec3, about, add, along, length, sub, vec3

TRIM_DEPTH = 0.015  # Thin enough for a portal to cover.
SKIRTING_HEIGHT = 0.1
CASING_WIDTH = 0.08
RAIL_HEIGHT = 1.0


def _thin_axis(bounds: Box) -> int:
    return min(range(3), key=lambda axis: bounds.size[axis])


def _with(bounds: Box, axis: int, span: Span) -> Box:
    return Box(*(span if i == axis else bounds[i] for i in range(3)))


def through(wall: Solid, first: Span, second: Span) -> Box:
    """A hole in a wall, given across and up, or in a ceiling, given in x and z."""
    holes = (Box(wall.box.x, second, first), Box(first, wall.box.y, second), Box(first, second, wall.box.z))
    return holes[_thin_axis(wall.box)]


def skirting(rooms: Sequence[Air], walls: Sequence[Solid]) -> Iterator[Solid]:
    """It is one part with its wall, and goes in before the walls do."""
    for room in rooms:
        strip = _with(room.box, 1, (room.box.y[0], room.box.y[0] + SKIRTING_HEIGHT))
        for wall in walls:
            board = wall.box.grown(TRIM_DEPTH, 0, TRIM_DEPTH)
            if board.overlaps(strip):
                yield Solid(board.clipped(strip), wall.part, m.TRIM)


def doorway(wall: Solid, across: Span, height: float = 2.2) -> list[Block]:
    proud = along(_thin_axis(wall.box), TRIM_DEPTH)
    casing = through(wall, (across[0] - CASING_WIDTH, across[1] + CASING_WIDTH), (0, height + CASING_WIDTH))
    return [
        Solid(casing.grown(*proud), wall.part, m.OAK),
        Air(through(wall, across, (0, height)).grown(*proud), m.PLANKS),
    ]


@dataclass(frozen=True)
class Window:
    """Steel-framed, in the middle of its wall's thickness."""

    name: str
    hole: Box
    panes: Vec3  # How many along each axis.

    def opening(self) -> Air:
        return Air(self.hole, m.TRIM)

    def mesh(self) -> Mesh:
        thin = _thin_axis(self.hole)
        first, second = (axis for axis in range(3) if axis != thin)
        middle = self.hole.centre[thin]
        sash = _with(self.hole, thin, about(middle, 0.05))
        panes = [
            _with(_with(sash, first, u), second, v) for u in self._lights(first) for v in self._lights(second)
        ]
        blocks: list[Block] = [Air(sash.grown(1, 1, 1), m.IRON), Solid(sash, self.name, m.IRON)]
        bars = Grid(blocks + [Air(pane, m.IRON) for pane in panes]).skin(stitched=False)[self.name]
        glass = [
            vec3(
                {thin: middle, first: self.hole[first][i], second: self.hole[second][j]}[k] for k in range(3)
            )
            for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))
        ]
        return bars + surface([glass], m.GLASS)

    def _lights(self, axis: int) -> list[Span]:
        border, bar = 0.035, 0.035
        pitch = (self.hole.size[axis] - 2 * border) / self.panes[axis]
        return [
            about(self.hole[axis][0] + border + pitch * (i + 0.5), pitch - bar)
            for i in range(int(self.panes[axis]))
        ]


@dataclass(frozen=True)
class Stairs:
    """A closed flight that climbs toward +X. Its last riser is the edge of the floor above."""

    top_x: float
    z: Span
    risers: int
    rise: float
    going: float

    @property
    def foot_x(self) -> float:
        return self.top_x - (self.risers - 1) * self.going

    def blocks(self) -> Iterator[Solid]:
        for step in range(1, self.risers):
            x, y = (self.foot_x + (step - 1) * self.going, self.foot_x + step * self.going), step * self.rise
            yield Solid(Box(x, (0, y), self.z), "stairs", m.PLASTER)
            yield Solid(Box(x, (y - 0.05, y), self.z), "stairs", m.WALNUT)

    def balustrade(self) -> Mesh:
        """On the +Z side, with two balusters to a tread."""
        z = self.z[1] - 0.05
        feet = [
            (self.foot_x + (i + 0.5) * self.going / 2, (i // 2 + 1) * self.rise, z)
            for i in range(2 * (self.risers - 1))
        ]
        return _railing(
            feet, (self.foot_x, self.rise / 2, z), (self.top_x + 0.05, self.risers * self.rise - 0.06, z)
        )


def balustrade(start: Vec3, end: Vec3) -> Mesh:
    count = round(length(sub(end, start)) / 0.15)
    return _railing([add(start, sub(end, start), i / count) for i in range(count + 1)], start, end)


def _railing(feet: Sequence[Vec3], start: Vec3, end: Vec3) -> Mesh:
    """The handrail runs at its height above the line from start to end."""
    run = sub(end, start)

    def baluster(i: int, foot: Vec3) -> Mesh:
        x, y, z = foot
        share = ((x - start[0]) * run[0] + (z - start[2]) * run[2]) / (run[0] ** 2 + run[2] ** 2)
        width = 0.036 if i % 10 == 0 else 0.018
        bar = box(about(x, width), (y, start[1] + run[1] * share + RAIL_HEIGHT), about(z, width), m.IRON)
        return Mesh(tuple(face for face in bar.faces if abs(face.normal[1]) < 0.5))

    ends = [
        add(add(point, (0, RAIL_HEIGHT, 0)), run, reach / length(run))
        for point, reach in ((start, -0.03), (end, 0.03))
    ]
    return joined(baluster(i, foot) for i, foot in enumerate(feet)) + tube(ends, 0.034, m.WALNUT, 8)
