"""Things to put things on."""

from .. import materials as m
from ..mesh import Piece, joined
from ..shapes import box, disc, leg
from ..vector import wide
from .joinery import drawer, four_legs


def table() -> Piece:
    top = box(wide(1.6), (0.715, 0.75), wide(0.9), m.OAK, 0.012) + box(
        wide(1.44), (0.65, 0.715), wide(0.74), m.OAK, 0.006
    )
    return [top, *four_legs(0.67, 0.32, 0.65, m.OAK, 0.04, 0.04)]


def coffee_table() -> Piece:
    top = disc(0.32, (0.37, 0.4), m.WALNUT, 24, 0.01).scaled(1.8, 1, 1)
    shelf = box(wide(0.72), (0.16, 0.175), wide(0.34), m.WALNUT, 0.004)
    return [top, shelf + joined(four_legs(0.33, 0.14, 0.37, m.WALNUT, 0.025, 0.05))]


def side_table() -> Piece:
    legs = joined(leg((0, 0, 0.2), (0, 0.47, 0.11), (0.011, 0.019), m.OAK).turned(120 * i) for i in range(3))
    return [legs + disc(0.24, (0.47, 0.5), m.STONE, 20, 0.008)]


def desk() -> Piece:
    top = (
        box(wide(1.4), (0.72, 0.75), wide(0.66), m.WALNUT, 0.01)
        + box(wide(1.3), (0.62, 0.72), wide(0.58), m.WALNUT, 0.005)
        + joined(drawer(x, (0.625, 0.715), -0.29, m.CREAM_ENAMEL) for x in ((-0.62, 0), (0, 0.62)))
    )
    return [top, *four_legs(0.6, 0.24, 0.62, m.IRON, 0.022, 0.04)]
