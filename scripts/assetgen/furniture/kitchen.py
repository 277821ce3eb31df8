"""Kitchen units, 0.9 m high and 0.6 m deep, that line up into a run."""

import math

from .. import materials as m
from ..mesh import Mesh, Piece, joined, surface
from ..shapes import AROUND, box, disc, framed, lathe, panel, tube
from ..vector import Span, about, wide
from .joinery import handle, knob, panelled


def _carcass(width: float, top: float = 0.86) -> Mesh:
    return box(wide(width), (0, 0.1), (-0.2, 0.28), m.IRON) + box(
        wide(width), (0.1, top), (-0.26, 0.3), m.GREEN_ENAMEL
    )


def _front(x: Span, y: Span) -> Mesh:
    return panelled(x, y, -0.26, m.GREEN_ENAMEL, m.PALE_GREEN_ENAMEL)


def _worktop(width: float) -> Mesh:
    return box(wide(width), (0.86, 0.9), wide(0.6), m.STONE, 0.004)


def counter() -> Piece:
    drawers = joined(
        _front(wide(0.6), y) + handle((-0.07, y[1] - 0.03, -0.262), (0.07, y[1] - 0.03, -0.262))
        for y in ((0.1, 0.39), (0.39, 0.68), (0.68, 0.85))
    )
    return [_carcass(0.6) + _worktop(0.6) + drawers]


def _basin() -> Mesh:
    """Rounded, and sunk into the worktop: each ring is a half width, a half depth and a height."""
    steps = ((0.31, 0.22, 0.9), (0.305, 0.215, 0.904), (0.28, 0.19, 0.904), (0.26, 0.17, 0.75))
    rings = [
        [
            (u * (x - cut_x), y, v * (z - cut_z))
            for u, v in AROUND[::-1]
            for cut_x, cut_z in ((0.03, 0), (0.009, 0.009), (0, 0.03))[:: u * v]
        ]
        for x, z, y in steps
    ]
    bands = [[(a[i - 1], a[i], b[i], b[i - 1]) for i in range(len(a))] for a, b in zip(rings, rings[1:])]
    return (
        surface(bands[0] + bands[1], m.STEEL)
        + surface([*bands[2], rings[-1]], m.DARK_STEEL, 50)
        + disc(0.03, (0.75, 0.754), m.IRON, 10)
    )


def sink() -> Piece:
    doors = joined(
        _front(about(x, 0.45), (0.1, 0.85)) + knob((x * 0.14, 0.74, -0.276)) for x in (-0.225, 0.225)
    )
    around = [
        (wide(0.9), (-0.3, -0.225)),
        (wide(0.9), (0.175, 0.3)),
        ((-0.45, -0.29), (-0.225, 0.175)),
        ((0.29, 0.45), (-0.225, 0.175)),
    ]
    top = joined(
        box(x, (0.86, 0.9), z, m.STONE) + box(x, (0.74, 0.86), (max(z[0], -0.26), z[1]), m.GREEN_ENAMEL)
        for x, z in around
    )
    arc = [(0, 1.13 + 0.075 * math.sin(a), 0.165 + 0.075 * math.cos(a)) for a in (0, 0.8, 1.57, 2.35, 3.14)]
    spout = tube([(0, 0.9, 0.24), *arc, (0, 1.09, 0.09)], 0.012, m.BRASS)
    taps = joined(disc(0.02, (0.9, 0.945), m.BRASS, 8).moved(x, 0, 0.24) for x in (-0.08, 0.08))
    return [_carcass(0.9, 0.74) + top + doors, _basin().moved(z=-0.025), spout + taps]


def _burner(radius: float) -> Mesh:
    ring = lathe([(radius, 0.9), (radius - 0.004, 0.907), (radius - 0.014, 0.907)], m.STEEL, 16)
    plate = lathe([(radius - 0.014, 0.907), (radius - 0.018, 0.91), (0.018, 0.91)], m.IRON, 16)
    return ring + plate + lathe([(0.018, 0.91), (0, 0.91)], m.RED_ENAMEL, 16)


def cooker() -> Piece:
    body = (
        box(wide(0.6), (0, 0.1), (-0.2, 0.28), m.IRON)
        + box(wide(0.6), (0.1, 0.885), (-0.27, 0.3), m.CREAM_ENAMEL, 0.008)
        + box(wide(0.58), (0.885, 0.9), (-0.26, 0.29), m.BLACK_GLASS)
    )
    oven = (
        framed(wide(0.54), (0.18, 0.7), (-0.29, -0.27), 0.075, m.CREAM_ENAMEL, m.BLACK_GLASS)
        + handle((-0.2, 0.665, -0.288), (0.2, 0.665, -0.288))
        + joined(knob((x, 0.79, -0.27), radius=0.022) for x in (-0.195, -0.065, 0.065, 0.195))
    )
    rings = joined(
        _burner(0.085 + 0.015 * u * v).moved(u * 0.14, 0, v * 0.13) for u, v in AROUND
    )
    return [body + oven + rings]


def saucepan() -> Mesh:
    return (
        lathe([(0, 0), (0.1, 0), (0.11, 0.11), (0.08, 0.13), (0, 0.14)], m.MUSTARD)
        + disc(0.016, (0.135, 0.16), m.IRON, 6)
        + box(wide(0.29), (0.085, 0.098), wide(0.05), m.IRON)
    )


def _pull(x: float, y: float, z: float = -0.262) -> Mesh:
    return handle((x - 0.07, y, z), (x + 0.07, y, z))


def base_cabinet() -> Piece:
    door = _front(wide(0.6), (0.1, 0.68)) + knob((0.265, 0.6, -0.276))
    return [_carcass(0.6) + _worktop(0.6) + door + _front(wide(0.6), (0.68, 0.85)) + _pull(0, 0.82)]


def drawer_unit() -> Piece:
    levels = (0.1, 0.33, 0.52, 0.69, 0.85)
    drawers = joined(_front(wide(0.4), y) + _pull(0, y[1] - 0.03) for y in zip(levels, levels[1:]))
    return [_carcass(0.4) + _worktop(0.4) + drawers]


def corner_unit() -> Piece:
    """An L along the walls at +Z and +X, 0.9 m each way."""
    along = (
        box(wide(0.9), (0, 0.1), (-0.05, 0.43), m.IRON)
        + box(wide(0.9), (0.1, 0.86), (-0.11, 0.45), m.GREEN_ENAMEL)
        + box(wide(0.9), (0.86, 0.9), (-0.15, 0.45), m.STONE)
        + (_front((-0.45, -0.13), (0.1, 0.85)) + knob((-0.42, 0.74, -0.276))).moved(z=0.15)
    )
    across = (
        box((-0.05, 0.45), (0, 0.1), (-0.45, -0.15), m.IRON)
        + box((-0.11, 0.45), (0.1, 0.86), (-0.45, -0.15), m.GREEN_ENAMEL)
        + box((-0.15, 0.45), (0.86, 0.9), (-0.45, -0.15), m.STONE)
        + _front((0.15, 0.45), (0.1, 0.85)).moved(z=0.15).turned(90)
    )
    joint = box((-0.11, 0.45), (0.1, 0.86), (-0.15, -0.11), m.GREEN_ENAMEL) + box(
        (-0.05, 0.45), (0, 0.1), (-0.15, -0.05), m.IRON
    )
    return [along + joint, across]


def tall_unit() -> Piece:
    doors = joined(
        _front(wide(0.6), y) + handle((0.265, grip, -0.262), (0.265, grip + 0.16, -0.262))
        for y, grip in (((0.1, 1.45), 1.05), ((1.45, 2.13), 1.52))
    )
    return [_carcass(0.6, 2.13) + doors + box(wide(0.6), (2.13, 2.15), wide(0.6), m.GREEN_ENAMEL)]


def wall_cabinet() -> Piece:
    doors = joined(
        panelled(about(x, 0.3), (0, 0.68), -0.15, m.GREEN_ENAMEL, m.PALE_GREEN_ENAMEL)
        + knob((x * 0.22, 0.09, -0.166))
        for x in (-0.15, 0.15)
    )
    body = box(wide(0.6), (0, 0.68), (-0.15, 0.17), m.GREEN_ENAMEL)
    return [body + doors + box(wide(0.6), (0.68, 0.7), (-0.175, 0.17), m.GREEN_ENAMEL)]


def hood() -> Piece:
    low = [(u * 0.3, 0.05, v * 0.24) for u, v in AROUND[::-1]]
    high = [(u * 0.12, 0.27, 0.13 + v * 0.11) for u, v in AROUND[::-1]]
    canopy = (
        box(wide(0.6), (0.004, 0.05), wide(0.48), m.STEEL)
        + box(wide(0.5), (0, 0.004), wide(0.36), m.DARK_STEEL)
        + surface([(low[i - 1], low[i], high[i], high[i - 1]) for i in range(4)], m.STEEL)
        + joined(box(about(0.04 * i, 0.02), (0.02, 0.034), (-0.243, -0.24), m.IRON) for i in range(-2, 3))
    )
    return [canopy, box(wide(0.24), (0.27, 0.8), (0.02, 0.24), m.STEEL)]


def dishwasher() -> Piece:
    door = (
        box(wide(0.592), (0.105, 0.745), (-0.278, -0.256), m.STEEL, 0.005)
        + box(wide(0.592), (0.75, 0.85), (-0.278, -0.256), m.BLACK_GLASS, 0.005)
        + panel(wide(0.08), (0.788, 0.812), -0.279, m.WATER)
        + joined(box(about(x, 0.02), (0.792, 0.808), (-0.28, -0.278), m.STEEL) for x in (0.12, 0.16, 0.2))
        + handle((-0.22, 0.69, -0.262), (0.22, 0.69, -0.262), m.DARK_STEEL)
    )
    return [_carcass(0.6) + _worktop(0.6) + door]


def washing_machine() -> Piece:
    body = box(wide(0.6), (0.015, 0.85), (-0.26, 0.3), m.PORCELAIN, 0.014) + joined(
        disc(0.025, (0, 0.015), m.IRON, 8).moved(u * 0.24, 0, 0.02 + v * 0.22) for u, v in AROUND
    )
    rim = lathe([(0.215, 0), (0.205, 0.03), (0.165, 0.036), (0.15, 0.02)], m.STEEL, 24)
    glass = lathe([(0.15, 0.02), (0.1, 0.034), (0, 0.04)], m.BLACK_GLASS, 24, 70)
    controls = (
        box((0.1, 0.27), (0.735, 0.815), (-0.265, -0.26), m.STONE, 0.002)
        + box((-0.26, -0.1), (0.75, 0.8), (-0.263, -0.26), m.BLACK_GLASS)
        + panel((-0.21, -0.15), (0.767, 0.783), -0.264, m.WATER)
        + knob((0, 0.775, -0.26), m.STEEL, 0.032)
        + box(wide(0.57), (0.705, 0.71), (-0.262, -0.26), m.DARK_STEEL)
    )
    return [body + (rim + glass).turned(pitch=-90).moved(0, 0.41, -0.26) + controls]
