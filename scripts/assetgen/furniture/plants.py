"""Potted plants. Leaves follow the golden angle, as they do in nature."""

from .. import materials as m
from ..materials import Material
from ..mesh import Mesh, Piece, joined
from ..shapes import lathe, leaf, tube

GOLDEN_ANGLE = 137.5
GREENS = (m.LEAF, m.DARK_LEAF, m.YOUNG_LEAF, m.LEAF)


def _pot(radius: float, height: float, material: Material, sides: int = 12) -> Mesh:
    profile = [(0, 0), (0.7, 0), (0.95, 0.5), (1, 1), (0.88, 1), (0.86, 0.88)]
    return lathe([(r * radius, y * height) for r, y in profile], material, sides) + lathe(
        [(0.86 * radius, 0.88 * height), (0, 0.9 * height)], m.SOIL, sides
    )


def plant() -> Piece:
    """Broad leaves on arching stalks."""
    foliage = Mesh()
    for i in range(13):
        age = 1 - i / 12
        y, z = 0.74 - 0.3 * age, -0.03 - 0.08 * age
        stalk = tube([(0, 0.26, -0.025), (0, (0.3 + y) / 2, z * 0.55), (0, y, z)], 0.006, m.YOUNG_LEAF, 3)
        blade = leaf(0.27, 0.17, 55, GREENS[i % 4]).turned(pitch=68 - 42 * age).moved(0, y, z)
        foliage += (stalk + blade).turned(GOLDEN_ANGLE * i)
    return [_pot(0.16, 0.3, m.TERRACOTTA), foliage]


def _shoot(long: float, leaves: int) -> Mesh:
    """Straight up from the origin, leafy along its upper half."""
    shoot = tube([(0, 0, 0), (0, long, 0)], 0.011, m.BARK, 4)
    for i in range(leaves):
        youth = i / (leaves - 1)
        blade = leaf(0.38 - 0.08 * youth, 0.25 - 0.06 * youth, 55, GREENS[i % 4])
        shoot += blade.turned(GOLDEN_ANGLE * i, 25 + 45 * youth).moved(y=long * (0.45 + 0.55 * youth))
    return shoot


def fig_tree() -> Piece:
    trunk = tube([(0, 0.36, 0), (0.025, 0.65, 0.01), (0, 0.95, 0), (0, 1.12, 0)], 0.02, m.BARK, 5)
    crown = _shoot(0.8, 12).moved(y=1.1) + joined(
        _shoot(0.55 + 0.06 * i, 8).turned(120 * i + 30, 33 - 3 * i).moved(y=0.92 + 0.07 * i) for i in range(3)
    )
    return [_pot(0.23, 0.42, m.PORCELAIN), trunk, crown]


def snake_plant() -> Piece:
    blades = joined(
        leaf(0.72 - 0.035 * i, 0.085, 12, GREENS[i % 4])
        .turned(pitch=90 - 1.3 * i)
        .moved(0, 0.22, -0.015 - 0.005 * i)
        .turned(GOLDEN_ANGLE * i)
        for i in range(10)
    )
    return [_pot(0.14, 0.26, m.MUSTARD), blades]


def succulent() -> Piece:
    rosette = joined(
        leaf(0.12, 0.045, 25, GREENS[i % 4]).turned(GOLDEN_ANGLE * i, 42 + 7 * i).moved(y=0.08)
        for i in range(7)
    )
    return [_pot(0.06, 0.09, m.TERRACOTTA, 8) + rosette]
