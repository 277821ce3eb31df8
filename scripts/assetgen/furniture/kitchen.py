"""Kitchen units, 0.9 m high and 0.6 m deep, that line up into a run."""

from .. import materials as m
from ..mesh import Mesh, Piece, joined
from ..shapes import AROUND, box, disc, framed, lathe, tube
from ..vector import about, wide
from .joinery import drawer, front, handle, knob


def _carcass(width: float) -> Mesh:
    return box(wide(width), (0, 0.1), (-0.2, 0.28), m.IRON) + box(
        wide(width), (0.1, 0.86), (-0.26, 0.3), m.GREEN_ENAMEL
    )


def _worktop(width: float) -> Mesh:
    return box(wide(width), (0.86, 0.9), wide(0.6), m.STONE, 0.004)


def counter() -> Piece:
    drawers = joined(
        drawer(wide(0.6), y, -0.26, m.GREEN_ENAMEL) for y in ((0.1, 0.4), (0.4, 0.68), (0.68, 0.85))
    )
    return [_carcass(0.6) + _worktop(0.6) + drawers]


def sink() -> Piece:
    doors = joined(
        front(about(x, 0.45), (0.1, 0.85), -0.26, m.GREEN_ENAMEL) + knob((x * 0.25, 0.74, -0.276))
        for x in (-0.225, 0.225)
    )
    bowl = lathe([(0.21, 0.9), (0.215, 0.95), (0.195, 0.95), (0.17, 0.908), (0, 0.904)], m.PORCELAIN, 16)
    spout = tube(
        [(0, 0.9, 0.24), (0, 1.14, 0.24), (0, 1.2, 0.2), (0, 1.2, 0.12), (0, 1.13, 0.08)], 0.012, m.BRASS
    )
    return [_carcass(0.9) + _worktop(0.9) + doors, bowl.scaled(1.4, 1, 1).moved(z=-0.03), spout]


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
        lathe([(0.085, 0.9), (0.075, 0.91), (0, 0.91)], m.IRON, 10).moved(u * 0.14, 0, v * 0.13)
        for u, v in AROUND
    )
    return [body + oven + rings]


def saucepan() -> Mesh:
    return (
        lathe([(0, 0), (0.1, 0), (0.11, 0.11), (0.08, 0.13), (0, 0.14)], m.MUSTARD)
        + disc(0.016, (0.135, 0.16), m.IRON, 6)
        + box(wide(0.29), (0.085, 0.098), wide(0.05), m.IRON)
    )
