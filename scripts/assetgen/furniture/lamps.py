"""Lamps. Each has one emissive surface, which the renderer turns into a light."""

from .. import materials as m
from ..materials import Material
from ..mesh import Mesh, Piece, joined
from ..shapes import ball, disc, lathe, leg, tube


def pendant(drop: float = 0.8, enamel: Material = m.RED_ENAMEL) -> Piece:
    """`drop` is its whole height, from the bulb up to the ceiling."""
    shade = (
        lathe([(0.21, 0.04), (0.195, 0.11), (0.14, 0.18), (0.06, 0.22), (0.035, 0.225)], enamel, 16)
        + lathe([(0, 0.2), (0.125, 0.17), (0.21, 0.04)], m.PORCELAIN, 16, 70)
        + lathe([(0.035, 0.225), (0.03, 0.29), (0, 0.295)], m.BRASS, 8)
        + lathe([(0, 0), (0.04, 0.018), (0.052, 0.06), (0.02, 0.13), (0.02, 0.2)], m.BULB, 8, 70)
    )
    cord = tube([(0, 0.29, 0), (0, drop - 0.02, 0)], 0.006, m.IRON, 4) + disc(
        0.055, (drop - 0.025, drop), m.BRASS, 8
    )
    return [shade, cord]


def _drum(bottom_radius: float, top_radius: float, bottom: float, top: float) -> Mesh:
    spokes = joined(
        tube([(0, top - 0.05, 0), (0, top - 0.01, top_radius - 0.004)], 0.003, m.BRASS, 3).turned(120 * i)
        for i in range(3)
    )
    return lathe([(bottom_radius, bottom), (top_radius, top)], m.LIT_SHADE, 18) + spokes


def floor_lamp() -> Piece:
    tripod = joined(
        leg((0, 0, 0.26), (0, 1.15, 0.022), (0.011, 0.016), m.WALNUT).turned(120 * i) for i in range(3)
    )
    return [
        tripod + disc(0.042, (1.13, 1.19), m.BRASS, 8),
        _drum(0.24, 0.19, 1.28, 1.6) + tube([(0, 1.19, 0), (0, 1.555, 0)], 0.008, m.BRASS),
    ]


def table_lamp() -> Piece:
    foot = lathe([(0, 0), (0.05, 0), (0.085, 0.06), (0.075, 0.13), (0.025, 0.2), (0, 0.205)], m.GREEN_ENAMEL)
    return [foot + tube([(0, 0.2, 0), (0, 0.385, 0)], 0.007, m.BRASS), _drum(0.15, 0.1, 0.24, 0.43)]


def wall_lamp() -> Piece:
    plate = disc(0.06, (0, 0.018), m.BRASS, 12, 0.005).turned(pitch=-90).moved(0, 0.06, 0.12)
    arm = tube([(0, 0.06, 0.105), (0, 0.06, 0), (0, 0.075, -0.03), (0, 0.13, -0.04)], 0.009, m.BRASS)
    return [plate + arm + ball(0.08, m.LIT_SHADE, 12).moved(0, 0.2, -0.04)]


def ceiling_lamp() -> Piece:
    return [
        lathe([(0, 0), (0.1, 0.012), (0.17, 0.045), (0.19, 0.08)], m.LIT_SHADE, 16)
        + disc(0.2, (0.08, 0.1), m.BRASS, 16)
    ]
