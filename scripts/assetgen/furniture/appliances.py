"""Things with a plug."""

from .. import materials as m
from ..mesh import Piece, joined
from ..shapes import SIGNS, box, cushion, framed, panel, tube
from ..vector import about, wide
from .joinery import four_legs, handle, knob


def microwave() -> Piece:
    body = box(wide(0.5), (0.012, 0.3), wide(0.34), m.CREAM_ENAMEL, 0.018)
    door = framed((-0.11, 0.228), (0.036, 0.276), (-0.184, -0.17), 0.028, m.STEEL, m.BLACK_GLASS) + handle(
        (-0.096, 0.075, -0.182), (-0.096, 0.237, -0.182), m.IRON
    )
    controls = (
        box(about(-0.175, 0.09), (0.225, 0.265), (-0.174, -0.17), m.BLACK_GLASS)
        + panel(about(-0.175, 0.056), (0.238, 0.252), -0.176, m.WATER)
        + joined(knob((-0.175, y, -0.17), m.RED_ENAMEL, 0.026) for y in (0.085, 0.165))
    )
    vents = joined(box(wide(0.504), (y, y + 0.008), (0, 0.12), m.IRON) for y in (0.19, 0.21, 0.23))
    return [body + door + controls + vents + joined(four_legs(0.2, 0.12, 0.012, m.IRON, 0.02, 0))]


def tv() -> Piece:
    screen = (
        framed(wide(1.12), (0.07, 0.715), wide(0.026), 0.016, m.IRON, m.SCREEN)
        + box(wide(0.7), (0.11, 0.48), (0.005, 0.045), m.IRON, 0.008)
        + box(wide(0.5), (0.05, 0.072), wide(0.02), m.STEEL, 0.005)
    )
    feet = joined(
        tube(
            [(side * 0.42, 0.007, -0.11), (side * 0.38, 0.075, 0), (side * 0.42, 0.007, 0.11)], 0.008, m.STEEL
        )
        for side in SIGNS
    )
    return [screen, feet]


def wall_tv() -> Piece:
    screen = framed(wide(1.12), (0, 0.645), wide(0.026), 0.016, m.IRON, m.SCREEN)
    return [screen + box(wide(0.7), (0.12, 0.52), (0.005, 0.045), m.IRON, 0.008)]


def fridge() -> Piece:
    body = box(wide(0.58), (0, 0.06), (-0.24, 0.28), m.IRON) + box(
        wide(0.64), (0.06, 1.72), (-0.26, 0.32), m.RED_ENAMEL, 0.03
    )
    doors = joined(
        cushion(wide(0.636), y, (-0.335, -0.255), m.RED_ENAMEL, 0.035) for y in ((0.07, 1.2), (1.21, 1.71))
    )
    handles = joined(
        handle((0.24, low, -0.333), (0.24, high, -0.333), m.STEEL, 0.011)
        for low, high in ((0.84, 1.12), (1.28, 1.46))
    )
    return [body + doors + handles + box(wide(0.14), (1.58, 1.605), (-0.34, -0.335), m.STEEL)]


def laptop() -> Piece:
    lid = framed(wide(0.32), (0, 0.21), wide(0.008), 0.01, m.STEEL, m.SCREEN).turned(pitch=16)
    keys = joined(
        box(about(0.046 * (column - 2.5), 0.04), (0.012, 0.015), about(0.028 * row, 0.022), m.IRON)
        for column in range(6)
        for row in range(3)
    )
    return [box(wide(0.32), (0, 0.012), wide(0.22), m.STEEL, 0.004) + keys, lid.moved(0, 0.012, 0.105)]
