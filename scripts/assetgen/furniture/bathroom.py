"""Sanitary ware and towels."""

import math
from dataclasses import replace

from .. import materials as m
from ..mesh import Mesh, Piece, joined
from ..shapes import AROUND, SIGNS, ball, box, disc, lathe, leg, ribbon, tube
from ..vector import Span, Vec2, about, wide
from .joinery import drawer, four_legs


def towel() -> Piece:
    """Folded over a rail, with woven stripes."""
    rail_y, radius = 0.6, 0.024

    def cloth(path: list[Vec2], x: Span, stripe: bool = False) -> Mesh:
        return ribbon(path, x, m.LINEN if stripe else m.RUST)

    x = wide(0.42)
    fold = [
        (-radius * math.cos(a), rail_y + radius * math.sin(a)) for a in (math.pi * i / 6 for i in range(7))
    ]
    bands = (0, 0.05, 0.08, 0.1, 0.112, 0.132, 0.144)
    outside = joined(
        cloth([(-radius, low), (-radius, high)], x, i % 2 == 1)
        for i, (low, high) in enumerate(zip(bands, bands[1:]))
    ) + cloth([(-radius, bands[-1]), *fold, (radius, 0.16)], x)
    layers = box(x, (0, rail_y), (-radius, -0.008), m.RUST) + box(x, (0.16, rail_y), (0.008, radius), m.RUST)
    edges = Mesh(
        tuple(face for face in layers.faces if abs(face.points[0][2] + face.points[2][2]) < 1.9 * radius)
    )
    roll = tube([(x[0] + 0.002, rail_y, 0), (x[1] - 0.002, rail_y, 0)], radius - 0.002, m.RUST, 8)
    rail = tube(
        [
            (-0.28, rail_y, 0.06),
            (-0.28, rail_y, 0.015),
            (-0.265, rail_y, 0),
            (0.265, rail_y, 0),
            (0.28, rail_y, 0.015),
            (0.28, rail_y, 0.06),
        ],
        0.009,
        m.BRASS,
    )
    roses = joined(
        disc(0.026, (0, 0.012), m.BRASS, 10).turned(pitch=-90).moved(side * 0.28, rail_y, 0.07)
        for side in SIGNS
    )
    return [outside + edges + roll, rail + roses]


def _drawn_out(shape: Mesh, reach: float) -> Mesh:
    """A round shape with its halves pulled apart along X, so that its sides are straight."""
    faces = (
        replace(face, points=tuple((x + reach * math.tanh(x * 40), y, z) for x, y, z in face.points))
        for face in shape.faces
    )
    return Mesh(tuple(faces))


def bathtub() -> Piece:
    outside = lathe([(0, 0.1), (0.2, 0.1), (0.29, 0.15), (0.335, 0.26), (0.36, 0.54)], m.GREEN_ENAMEL, 24)
    rim = [(0.36, 0.54), (0.385, 0.548), (0.39, 0.57), (0.372, 0.59), (0.345, 0.585), (0.33, 0.55)]
    inside = lathe([*rim, (0.318, 0.42)], m.PORCELAIN, 24, 70)
    water = lathe([(0.318, 0.42), (0, 0.42)], m.WATER, 24)
    foot = leg((0.04, 0.03, 0.04), (0, 0.18, 0), (0.018, 0.05), m.BRASS)
    foot += ball(0.03, m.BRASS).moved(0.04, 0.03, 0.04)
    feet = joined(
        foot.turned(yaw).moved(u * 0.5, 0, v * 0.2)
        for (u, v), yaw in zip(AROUND, (180, 90, 0, 270))
    )
    tray = box(about(0.3, 0.18), (0.59, 0.6), wide(0.76), m.OAK)
    tap = tube([(0, 0.585, 0.365), (0, 0.72, 0.365), (0, 0.75, 0.32), (0, 0.72, 0.24)], 0.014, m.BRASS)
    return [_drawn_out(outside + inside + water, 0.4485) + feet + tray, tap]


def washbasin() -> Piece:
    cabinet = (
        box(wide(0.8), (0.36, 0.76), wide(0.46), m.OAK, 0.01)
        + joined(four_legs(0.33, 0.16, 0.36, m.IRON))
        + joined(drawer(wide(0.76), y, -0.23, m.OAK) for y in ((0.38, 0.56), (0.56, 0.74)))
    )
    bowl = lathe(
        [(0.1, 0.76), (0.17, 0.81), (0.185, 0.88), (0.17, 0.88), (0.14, 0.81), (0, 0.785)], m.PORCELAIN, 16
    )
    tap = tube([(0, 0.76, 0.19), (0, 0.98, 0.19), (0, 1.01, 0.15), (0, 0.98, 0.07)], 0.011, m.BRASS)
    return [cabinet, bowl.scaled(1.25, 1, 1).moved(z=-0.03) + tap]


def toilet() -> Piece:
    outside = [(0, 0), (0.13, 0), (0.115, 0.14), (0.14, 0.23), (0.175, 0.3), (0.185, 0.39)]
    bowl = lathe([*outside, (0.13, 0.39), (0.08, 0.28)], m.PORCELAIN, 20)
    bowl += lathe([(0.08, 0.28), (0, 0.28)], m.WATER, 20)
    ring = [(0.12, 0.39), (0.19, 0.39), (0.19, 0.41), (0.175, 0.425), (0.135, 0.425), (0.12, 0.41)]
    seat = lathe(ring + ring[:1], m.OAK, 20, 60)
    lid = disc(0.175, (0, 0.02), m.OAK, 20, 0.006).turned(pitch=-90).moved(0, 0.59, 0.148)
    cistern = (
        box(wide(0.22), (0.002, 0.4), (0.08, 0.3), m.PORCELAIN, 0.03)
        + box(wide(0.38), (0.38, 0.76), (0.15, 0.32), m.PORCELAIN, 0.025)
        + box(wide(0.4), (0.755, 0.785), (0.14, 0.33), m.PORCELAIN, 0.01)
        + disc(0.022, (0.785, 0.793), m.BRASS, 8).moved(z=0.235)
    )
    return [(bowl + seat).scaled(1, 1, 1.28).moved(z=-0.09), cistern + lid]
