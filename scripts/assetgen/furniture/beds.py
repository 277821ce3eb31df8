"""Beds."""

from .. import materials as m
from ..mesh import Piece, joined
from ..shapes import SIGNS, box, cushion, pillow
from ..vector import about, wide
from .joinery import four_legs


def bed() -> Piece:
    """A double, with its foot toward -Z."""
    base = joined(four_legs(0.72, 0.92, 0.16, m.OAK, 0.04)) + box(
        wide(1.7), (0.16, 0.29), wide(2.1), m.OAK, 0.015
    )
    bedding = (
        cushion(wide(1.58), (0.27, 0.5), wide(2.02), m.LINEN, 0.06)
        + cushion(wide(1.65), (0.3, 0.55), (-1.04, 0.36), m.BLUSH, 0.075)
        + cushion(wide(1.67), (0.33, 0.572), (0.16, 0.44), m.LINEN, 0.075)
        + cushion(wide(1.68), (0.295, 0.565), (-0.85, -0.35), m.RUST, 0.075)
    )
    pillows = joined(
        pillow(0.68, 0.44, 0.18, m.LINEN).turned(pitch=-28).moved(side * 0.38, 0.63, 0.8) for side in SIGNS
    ) + pillow(0.44, 0.3, 0.13, m.MUSTARD).turned(pitch=-48).moved(0, 0.63, 0.57)
    head = box(wide(1.74), (0.15, 1.05), (1.05, 1.09), m.OAK, 0.015) + joined(
        cushion(about(side * 0.405, 0.8), (0.45, 1.0), (0.99, 1.07), m.OATMEAL, 0.035) for side in SIGNS
    )
    return [base + bedding, pillows, head]
