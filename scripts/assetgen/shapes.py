"""The shapes that everything else is made of."""

import math
from collections.abc import Sequence
from itertools import product

from .materials import Material
from .mesh import Face, Mesh, Polygon, area_vector, make_face, surface
from .vector import Box, Span, Vec2, Vec3, add, along, cross, dot, sub, unit, vec3

SIGNS = (-1, 1)
AROUND = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def box(x: Span, y: Span, z: Span, material: Material, bevel: float = 0) -> Mesh:
    """A bevel is one strip whose shading blends its two neighbours, so it looks round for 44 triangles."""
    bounds = Box(x, y, z)

    def face(corners: Sequence[tuple[Vec3, int]]) -> Face:
        """Each corner is the signs of a corner of the box, and the axis of the side that it stays on."""
        points = [
            vec3(
                bounds.centre[i] + signs[i] * (bounds.size[i] / 2 - (0 if i == axis else bevel))
                for i in range(3)
            )
            for signs, axis in corners
        ]
        normals = [along(axis, signs[axis]) for signs, axis in corners]
        order = 1 if dot(area_vector(points), normals[0]) > 0 else -1
        return make_face(points[::order], normals[::order], material)

    faces = [
        face([(_on_axes(axis, side, u, v), axis) for u, v in AROUND])
        for axis, side in product(range(3), SIGNS)
    ]
    if bevel:
        faces += [
            face(
                [
                    (_on_axes(axis, end, u, v), (axis + step) % 3)
                    for end, step in ((-1, 1), (1, 1), (1, 2), (-1, 2))
                ]
            )
            for axis, u, v in product(range(3), SIGNS, SIGNS)
        ]
        faces += [face([(vec3(signs), axis) for axis in range(3)]) for signs in product(SIGNS, repeat=3)]
    return Mesh(tuple(faces)).as_solid()


def cushion(x: Span, y: Span, z: Span, material: Material, radius: float) -> Mesh:
    """A box with well-rounded edges."""
    bounds = Box(x, y, z)
    stops = ((-1, -1), (-1, 0), (1, 0), (1, 1))  # Which end of the inner box, and which way out from it.
    faces = []
    for axis, side, i, j in product(range(3), SIGNS, range(3), range(3)):
        points, normals = [], []
        for du, dv in ((0, 0), (1, 0), (1, 1), (0, 1))[::side]:
            (end_u, out_u), (end_v, out_v) = stops[i + du], stops[j + dv]
            ends = _on_axes(axis, side, end_u, end_v)
            normals.append(unit(_on_axes(axis, side, out_u, out_v)))
            inner = vec3(bounds.centre[k] + ends[k] * (bounds.size[k] / 2 - radius) for k in range(3))
            points.append(add(inner, normals[-1], radius))
        faces.append(make_face(points, normals, material))
    return Mesh(tuple(faces)).as_solid()


def pillow(width: float, depth: float, thickness: float, material: Material) -> Mesh:
    """Lies flat about the origin: full in the middle, with a seam that is drawn in between the corners."""
    stops = (-1, -0.7, 0, 0.7, 1)

    def sheet(side: int) -> list[Polygon]:
        return _quads(
            [
                [
                    (
                        u * width / 2 * (0.92 + 0.08 * v * v),
                        side * thickness / 2 * ((1 - u * u) * (1 - v * v)) ** 0.4,
                        v * depth / 2 * (0.92 + 0.08 * u * u),
                    )
                    for v in stops
                ]
                for u in stops[::side]
            ]
        )

    return surface(sheet(1) + sheet(-1), material, 80)


def lathe(profile: Sequence[Vec2], material: Material, sides: int = 12, crease_degrees: float = 50) -> Mesh:
    """Turns (radius, y) about +Y. The profile climbs on the outside; a radius of 0 closes an end."""
    angles = [2 * math.pi * i / sides for i in range(sides + 1)]
    rings = [[(radius * math.sin(a), y, radius * math.cos(a)) for a in angles] for radius, y in profile]
    return surface(_quads(rings), material, crease_degrees)


def disc(radius: float, y: Span, material: Material, sides: int = 12, bevel: float = 0) -> Mesh:
    low, high = y
    profile = [
        (0, low),
        (radius - bevel, low),
        (radius, low + bevel),
        (radius, high - bevel),
        (radius - bevel, high),
        (0, high),
    ]
    return lathe(profile, material, sides, 50 if bevel or sides >= 8 else 65).as_solid()


def ball(radius: float, material: Material, sides: int = 8) -> Mesh:
    angles = [math.pi * i / (sides // 2) for i in range(sides // 2 + 1)]
    return lathe([(radius * math.sin(a), -radius * math.cos(a)) for a in angles], material, sides, 80)


def leg(foot: Vec3, top: Vec3, radii: Vec2, material: Material, sides: int = 6) -> Mesh:
    """Tapered and splayed, with level ends, so that it stands flat."""
    angles = [2 * math.pi * i / sides for i in range(sides)]
    return _capped(
        [
            [add(end, (math.sin(a), 0, math.cos(a)), radius) for a in angles]
            for end, radius in zip((foot, top), radii)
        ],
        material,
        70,
    )


def tube(path: Sequence[Vec3], radius: float, material: Material, sides: int = 6) -> Mesh:
    rings = []
    side: Vec3 = (1, 0, 0) if abs(unit(sub(path[1], path[0]))[0]) < 0.7 else (0, 0, 1)
    for i, point in enumerate(path):
        forward = unit(
            add(
                unit(sub(point, path[i - 1]) if i else sub(path[1], point)),
                unit(sub(path[i + 1], point) if i + 1 < len(path) else sub(point, path[i - 1])),
            )
        )
        side = unit(add(side, forward, -dot(side, forward)))
        rings.append(
            [
                add(add(point, side, radius * math.cos(a)), cross(forward, side), radius * math.sin(a))
                for a in (2 * math.pi * (k + 0.5) / sides for k in range(sides))
            ]
        )
    return _capped(rings, material, 75 if sides > 4 else 0)


def ribbon(path: Sequence[Vec2], x: Span, material: Material) -> Mesh:
    """A sheet along X that follows a path of (z, y)."""
    return surface(_quads([[(end, y, z) for end in x] for z, y in path]), material, 60)


def leaf(long: float, broad: float, droop_degrees: float, material: Material) -> Mesh:
    """Grows from the origin toward -Z, folded along its rib and curling down."""
    outline = (0.04, 0.8, 1, 0.72, 0)
    rows = []
    rib: Vec3 = (0, 0, 0)
    for i, share in enumerate(outline):
        half = share * broad / 2
        rows.append([add(rib, (-half, half * 0.3, 0)), rib, add(rib, (half, half * 0.3, 0))])
        angle = math.radians(droop_degrees * i / (len(outline) - 2))
        rib = add(rib, (0, -math.sin(angle), -math.cos(angle)), long / (len(outline) - 1))
    return surface(_quads(rows), material, 28)


def panel(x: Span, y: Span, z: float, material: Material) -> Mesh:
    """One rectangle that faces -Z and shows its whole texture."""
    points = ((x[1], y[0], z), (x[0], y[0], z), (x[0], y[1], z), (x[1], y[1], z))
    uvs = ((0, 0), (1, 0), (1, 1), (0, 1)) if material.texture else ()
    return Mesh((Face(points, ((0, 0, -1),) * 4, material, uvs),))


def frame(x: Span, y: Span, z: Span, border: float, material: Material) -> Mesh:
    """A mitred moulding about an opening, facing -Z, with a closed back."""
    bevel = min(border, z[1] - z[0]) / 4
    section = (
        (0, z[1]),
        (0, z[0] + bevel),
        (bevel, z[0]),
        (border - bevel, z[0]),
        (border, z[0] + 2 * bevel),
    )
    rings = [
        [
            (x[0] + inset, y[0] + inset, depth),
            (x[0] + inset, y[1] - inset, depth),
            (x[1] - inset, y[1] - inset, depth),
            (x[1] - inset, y[0] + inset, depth),
        ]
        for inset, depth in section
    ]
    return surface(_quads([ring + ring[:1] for ring in rings]) + [rings[0][::-1]], material)


def framed(x: Span, y: Span, z: Span, border: float, moulding: Material, inside: Material) -> Mesh:
    depth = z[0] + min(border, z[1] - z[0]) / 2
    return frame(x, y, z, border, moulding) + panel(
        (x[0] + border, x[1] - border), (y[0] + border, y[1] - border), depth, inside
    )


def _on_axes(axis: int, first: float, second: float, third: float) -> Vec3:
    """The three values, laid on the axes in cyclic order from `axis`."""
    return vec3((first, second, third)[(i - axis) % 3] for i in range(3))


def _quads(rows: Sequence[Sequence[Vec3]]) -> list[Polygon]:
    return [(a[i], a[i + 1], b[i + 1], b[i]) for a, b in zip(rows, rows[1:]) for i in range(len(a) - 1)]


def _capped(rings: list[list[Vec3]], material: Material, crease_degrees: float) -> Mesh:
    return surface(_quads([ring + ring[:1] for ring in rings]), material, crease_degrees) + surface(
        [rings[0][::-1], rings[-1]], material
    )
