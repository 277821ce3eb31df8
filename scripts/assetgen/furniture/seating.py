"""Things to sit on."""

from .. import materials as m
from ..materials import Material
from ..mesh import Mesh, Piece, joined
from ..shapes import AROUND, SIGNS, box, cushion, disc, lathe, leg, pillow, tube
from ..vector import about, wide
from .joinery import four_legs


def stool() -> Piece:
    seat = lathe(
        [(0, 0.575), (0.155, 0.575), (0.175, 0.595), (0.172, 0.612), (0.155, 0.62), (0, 0.62)],
        m.RED_ENAMEL,
        16,
    )
    legs = joined(four_legs(0.085, 0.085, 0.575, m.OAK, 0.022, 0.065))
    rungs = joined(
        tube([(-0.125, y, 0.125), (0.125, y, 0.125)], 0.009, m.BRASS).turned(90 * i)
        for i, y in enumerate((0.21, 0.24) * 2)
    )
    return [seat + legs + rungs]


def chair(paint: Material = m.GREEN_ENAMEL) -> Piece:
    """Spindle-backed."""
    seat = box(wide(0.44), (0.425, 0.46), wide(0.42), m.OAK, 0.014)
    legs = joined(four_legs(0.16, 0.15, 0.425, paint, 0.02, 0.04))
    rungs = joined(
        tube([(side * 0.18, 0.2, -0.17), (side * 0.18, 0.2, 0.17)], 0.008, paint, 5) for side in SIGNS
    )

    def bow(x: float) -> float:
        return 0.26 - 1.1 * x * x

    spindles = joined(
        leg((x * 0.85, 0.46, bow(x) - 0.075), (x, 0.8, bow(x)), (0.01, 0.008), paint, 5)
        for x in (-0.18, -0.09, 0, 0.09, 0.18)
    )
    rail = tube([(x, 0, bow(x)) for x in (-0.22, -0.11, 0, 0.11, 0.22)], 0.014, paint, 6)
    return [seat + legs + rungs, spindles + rail.scaled(1, 2.8, 1).moved(y=0.815)]


def _scatter_cushion(material: Material, size: float = 0.42) -> Mesh:
    return pillow(size, size, 0.16, material).turned(pitch=-68)


def sofa(cloth: Material = m.TEAL, frame: Material = m.DEEP_TEAL, seats: int = 3) -> Piece:
    half = seats * 0.33
    middles = [-half + 0.66 * (i + 0.5) for i in range(seats)]
    base = (
        joined(four_legs(half + 0.04, 0.35, 0.15, m.WALNUT, 0.032))
        + box(wide(2 * half + 0.26), (0.15, 0.2), wide(0.86), m.WALNUT, 0.012)
        + box(wide(2 * half), (0.2, 0.3), (-0.42, 0.3), frame, 0.015)
        + joined(cushion(about(x, 0.655), (0.3, 0.46), (-0.46, 0.24), cloth, 0.05) for x in middles)
    )
    arms = [
        cushion(about(side * (half + 0.075), 0.17), (0.2, 0.63), (-0.44, 0.435), frame, 0.055)
        for side in SIGNS
    ]
    back = cushion(wide(2 * half + 0.06), (0.205, 0.76), (0.29, 0.45), frame, 0.05)
    back += joined(
        cushion(wide(0.65), (0, 0.43), wide(0.18), cloth, 0.07).turned(pitch=12).moved(x, 0.44, 0.19)
        for x in middles
    )
    back += _scatter_cushion(m.MUSTARD).turned(-22).moved(0.24 - half, 0.65, 0.03)
    back += _scatter_cushion(m.LINEN).turned(20).moved(half - 0.24, 0.65, 0.03)
    return [base, back, *arms]


def armchair(cloth: Material = m.MUSTARD) -> Piece:
    """Two deep cushions in an open wooden frame."""
    seat = (
        (
            cushion(wide(0.58), (0, 0.15), wide(0.6), cloth, 0.055)
            + box(wide(0.62), (-0.04, 0), wide(0.56), m.WALNUT)
        )
        .turned(pitch=5)
        .moved(0, 0.29, -0.05)
    )
    back = (
        cushion(wide(0.57), (0, 0.54), wide(0.14), cloth, 0.06)
        + box(wide(0.62), (0.17, 0.22), (0.07, 0.095), m.WALNUT)
        + pillow(0.4, 0.26, 0.11, m.LINEN).turned(pitch=-88).moved(0, 0.21, -0.115)
    )
    sides = [
        box(about(side * 0.33, 0.07), (0.56, 0.588), (-0.36, 0.4), m.WALNUT, 0.01)
        + joined(
            leg((side * 0.32, 0, foot), (side * 0.32, 0.56, top), (0.015, 0.024), m.WALNUT)
            for foot, top in ((-0.35, -0.28), (0.4, 0.2))
        )
        for side in SIGNS
    ]
    return [seat, back.turned(pitch=17).moved(0, 0.35, 0.22), *sides]


def pouf(cloth: Material = m.RUST) -> Piece:
    """A fluted drum on a wooden foot, under a piped and buttoned top."""
    flute = lathe([(0.012, 0.05), (0.04, 0.075), (0.04, 0.265), (0.02, 0.29)], cloth, 6, 80)
    drum = joined(flute.moved(z=0.24).turned(18 * i) for i in range(20))
    piping = lathe([(0.24, 0.278), (0.268, 0.28), (0.275, 0.29), (0.266, 0.3)], m.LINEN, 20, 80)
    top = lathe([(0.266, 0.3), (0.245, 0.335), (0.18, 0.355), (0.08, 0.358), (0.02, 0.34)], cloth, 20)
    button = lathe([(0.02, 0.34), (0.016, 0.35), (0, 0.353)], m.LINEN, 20)
    return [disc(0.245, (0, 0.07), m.WALNUT, 20) + drum + piping + top + button]


def bench() -> Piece:
    legs = joined(
        leg((u * 0.54, 0, v * 0.15), (u * 0.5, 0.37, v * 0.12), (0.014, 0.024), m.OAK) for u, v in AROUND
    )
    return [
        legs
        + box(wide(1.2), (0.37, 0.405), wide(0.38), m.OAK, 0.01)
        + cushion(wide(1.14), (0.405, 0.465), wide(0.34), m.LEATHER, 0.025)
    ]
