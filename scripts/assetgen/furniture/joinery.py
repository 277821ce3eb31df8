"""Legs, fronts and handles that many pieces share."""

from .. import materials as m
from ..materials import Material
from ..mesh import Mesh
from ..shapes import AROUND, box, framed, lathe, leg, tube
from ..vector import Span, Vec3


def four_legs(
    x: float, z: float, height: float, material: Material, radius: float = 0.024, splay: float = 0.025
) -> list[Mesh]:
    """With their tops at (±x, height, ±z)."""
    return [
        leg((u * (x + splay), 0, v * (z + splay)), (u * x, height, v * z), (radius * 0.6, radius), material)
        for u, v in AROUND
    ]


def knob(at: Vec3, material: Material = m.BRASS, radius: float = 0.015) -> Mesh:
    """Stands out toward -Z."""
    return (
        lathe([(radius * 0.5, 0), (radius, 0.018), (0, 0.024)], material, 6, 70).turned(pitch=-90).moved(*at)
    )


def handle(start: Vec3, end: Vec3, material: Material = m.BRASS, radius: float = 0.007) -> Mesh:
    """A bow that stands out toward -Z."""
    return tube(
        [start, (start[0], start[1], start[2] - 0.03), (end[0], end[1], end[2] - 0.03), end],
        radius,
        material,
        5,
    )


def front(x: Span, y: Span, z: float, material: Material) -> Mesh:
    """A door or drawer on the plane z, with a shadow gap around it."""
    gap = 0.004
    return box((x[0] + gap, x[1] - gap), (y[0] + gap, y[1] - gap), (z - 0.016, z + 0.004), material, 0.004)


def panelled(x: Span, y: Span, z: float, material: Material, inside: Material | None = None) -> Mesh:
    """As `front`, but a frame around a sunken panel."""
    gap, border = 0.004, 0.055
    x, y = (x[0] + gap, x[1] - gap), (y[0] + gap, y[1] - gap)
    return framed(x, y, (z - 0.016, z + 0.004), border, material, inside or material)


def drawer(x: Span, y: Span, z: float, material: Material) -> Mesh:
    return front(x, y, z, material) + knob((sum(x) / 2, sum(y) / 2, z - 0.016))
