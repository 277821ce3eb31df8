"""Cupboards and shelves."""

from .. import materials as m
from ..mesh import Piece, joined
from ..shapes import SIGNS, box, tube
from ..vector import about, wide
from .decor import book_pile, book_row, vase
from .joinery import drawer, four_legs, front, handle, knob, panelled
from .plants import succulent


def bookcase(seed: int = 0) -> Piece:
    levels = [0.08 + 0.375 * i for i in range(5)]
    case = (
        joined(box(about(side * 0.435, 0.03), (0, 1.93), wide(0.32), m.OAK, 0.005) for side in SIGNS)
        + box(wide(0.92), (1.93, 1.96), (-0.17, 0.16), m.OAK, 0.006)
        + box(wide(0.84), (0.055, 1.93), (0.14, 0.155), m.GREEN_ENAMEL)
        + joined(box(wide(0.84), (y - 0.025, y), (-0.15, 0.14), m.OAK) for y in levels)
    )
    shelves = [
        book_row(0.8, seed).moved(-0.41),
        book_row(0.42, seed + 1).moved(-0.41) + vase(m.PORCELAIN).moved(0.24),
        book_pile(3, seed).moved(-0.24) + book_row(0.4, seed + 2).moved(0.01),
        book_row(0.62, seed + 3).moved(-0.41),
        vase(m.TERRACOTTA).moved(-0.26) + book_row(0.34, seed + 4).moved(0.07),
    ]
    return [case + joined(shelves[(i + 2 * seed) % 5].moved(y=y) for i, y in enumerate(levels))]


def sideboard() -> Piece:
    body = (
        box(wide(1.6), (0.18, 0.62), wide(0.42), m.WALNUT, 0.012)
        + joined(
            front(about(side * 0.515, 0.51), (0.205, 0.595), -0.21, m.OAK) + knob((side * 0.32, 0.5, -0.226))
            for side in SIGNS
        )
        + joined(drawer(wide(0.52), y, -0.21, m.CREAM_ENAMEL) for y in ((0.205, 0.4), (0.4, 0.595)))
    )
    return [body + joined(four_legs(0.68, 0.14, 0.18, m.IRON))]


def nightstand() -> Piece:
    body = box(wide(0.44), (0.2, 0.52), wide(0.38), m.OAK, 0.012) + joined(
        drawer(wide(0.4), y, -0.19, m.CREAM_ENAMEL) for y in ((0.22, 0.36), (0.36, 0.5))
    )
    return [body + joined(four_legs(0.16, 0.13, 0.2, m.OAK))]


def wardrobe() -> Piece:
    doors = joined(
        panelled(about(side * 0.285, 0.57), (0.45, 1.97), -0.28, m.OAK, m.CANE)
        + joined(
            box(about(side * 0.285, 0.46), about(0.54 + 0.061 * i, 0.022), (-0.294, -0.286), m.OAK)
            for i in range(23)
        )
        + handle((side * 0.03, 1.0, -0.296), (side * 0.03, 1.24, -0.296), m.IRON)
        + drawer(about(side * 0.285, 0.57), (0.17, 0.45), -0.28, m.WALNUT)
        for side in SIGNS
    )
    return [
        box(wide(1.2), (0.14, 2), wide(0.56), m.WALNUT, 0.012)
        + doors
        + joined(four_legs(0.51, 0.2, 0.14, m.WALNUT, 0.03))
    ]


def wall_shelf() -> Piece:
    board = box(wide(0.9), (0.14, 0.168), wide(0.24), m.OAK, 0.006)
    brackets = joined(
        tube([(x, 0.14, -0.07), (x, 0.01, 0.11), (x, 0.14, 0.11)], 0.007, m.IRON, 4) for x in (-0.32, 0.32)
    )
    things = book_row(0.3, 11).moved(-0.4, 0.168) + joined(succulent()).moved(0.26, 0.168)
    return [board + brackets, things]
