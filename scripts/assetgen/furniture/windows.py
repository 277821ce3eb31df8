"""What hangs at a window, with its back to the wall at +Z."""

import math

from .. import materials as m
from ..mesh import Mesh, Piece, joined, surface
from ..shapes import SIGNS, ball, box, disc, tube
from ..vector import about, wide


def _drape(side: int) -> Mesh:
    """Gathered at the rod, fuller at the hem, and drawn aside from the middle."""
    folds, steps = 5, 6

    def row(y: float, width: float, depth: float) -> list[tuple[float, float, float]]:
        count = folds * steps
        return [
            (side * (0.92 - width * i / count), y, -0.1 + depth * math.sin(2 * math.pi * i / steps))
            for i in range(count + 1)
        ][::side]

    rows = [row(0, 0.5, 0.036), row(0.16, 0.497, 0.035), row(1.2, 0.47, 0.032), row(2.2, 0.43, 0.022)]
    bands = [[(a[i], a[i + 1], b[i + 1], b[i]) for i in range(len(a) - 1)] for a, b in zip(rows, rows[1:])]
    return surface(bands[0], m.RUST, 80) + surface(bands[1] + bands[2], m.OATMEAL, 80)


def curtains() -> Piece:
    rod = (
        tube([(-0.96, 2.23, -0.1), (0.96, 2.23, -0.1)], 0.011, m.BRASS, 8)
        + joined(ball(0.024, m.BRASS).moved(side * 0.975, 2.23, -0.1) for side in SIGNS)
        + joined(
            tube([(side * 0.935, 2.23, -0.1), (side * 0.935, 2.23, -0.004)], 0.007, m.BRASS)
            + box(about(side * 0.935, 0.03), about(2.23, 0.06), (-0.006, 0), m.BRASS)
            for side in SIGNS
        )
        + joined(
            box(about(side * (0.92 - 0.086 * i), 0.006), (2.195, 2.246), about(-0.1, 0.03), m.IRON)
            for side in SIGNS
            for i in range(6)
        )
    )
    # The outer hems return to the wall, so that it holds them all the way down.
    returns = [box(about(side * 0.922, 0.004), (0.16, 2.19), (-0.1, 0), m.OATMEAL) for side in SIGNS]
    return [rod, *(_drape(side) for side in SIGNS), *returns]


def blind() -> Piece:
    slats = joined(
        box(wide(1.18), wide(0.003), wide(0.046), m.OAK).turned(pitch=38).moved(0, 0.05 + 0.04 * i, -0.03)
        for i in range(22)
    )
    tapes = joined(box(about(x, 0.025), (0.02, 0.92), (-0.053, -0.051), m.LINEN) for x in (-0.4, 0.4))
    rails = box(wide(1.2), (0.92, 1), (-0.065, 0), m.OAK, 0.005) + box(
        wide(1.18), (0, 0.022), (-0.055, -0.005), m.OAK, 0.004
    )
    cord = tube([(0.54, 0.92, -0.06), (0.54, 0.3, -0.06)], 0.002, m.LINEN, 4) + disc(
        0.007, (0.26, 0.3), m.WALNUT, 6
    ).moved(0.54, 0, -0.06)
    return [slats + tapes + rails + cord]


def radiator() -> Piece:
    columns = joined(
        box(about(0.06 * (i - 7), 0.044), (0, 0.58), (-0.11, -0.03), m.PORCELAIN, 0.016) for i in range(15)
    )
    pipes = joined(tube([(-0.43, y, -0.07), (0.46, y, -0.07)], 0.017, m.PORCELAIN, 8) for y in (0.05, 0.53))
    valve = disc(0.022, (0, 0.06), m.BRASS, 10, 0.005).turned(roll=90).moved(0.51, 0.53, -0.07)
    brackets = joined(box(about(x, 0.03), (0.08, 0.5), (-0.035, 0), m.STEEL) for x in (-0.3, 0.3))
    return [columns + pipes + valve + brackets]
