"""An immutable polygon mesh, with the operations that assemble one from others."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from .materials import Material
from .vector import Box, Vec2, Vec3, add, cross, dot, length, major_axis, rotated, rounded, sub, unit

Polygon = Sequence[Vec3]


def area_vector(points: Polygon) -> Vec3:
    """Along the normal, and twice as long as the area is large."""
    total: Vec3 = (0, 0, 0)
    for a, b in zip(points[1:], points[2:]):
        total = add(total, cross(sub(a, points[0]), sub(b, points[0])))
    return total


@dataclass(frozen=True)
class Face:
    """Convex, and counter-clockwise seen from outside."""

    points: tuple[Vec3, ...]
    normals: tuple[Vec3, ...]
    material: Material
    uvs: tuple[Vec2, ...] = ()

    @cached_property
    def normal(self) -> Vec3:
        return unit(area_vector(self.points))


def make_face(points: Polygon, normals: Sequence[Vec3], material: Material) -> Face:
    """A repeating texture is projected along the nearest axis, upright on vertical faces."""
    uvs: tuple[Vec2, ...] = ()
    if material.texture:
        u, v = ((2, 1), (0, 2), (0, 1))[major_axis(area_vector(points))]
        uvs = tuple((point[u] / material.tile, point[v] / material.tile) for point in points)
    return Face(tuple(points), tuple(normals), material, uvs)


@dataclass(frozen=True)
class Mesh:
    faces: tuple[Face, ...] = ()
    solids: tuple[Mesh, ...] = ()  # The closed convex shapes in it, which hide whatever they enclose.

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.faces + other.faces, self.solids + other.solids)

    @cached_property
    def bounds(self) -> Box:
        return Box.around(point for face in self.faces for point in face.points)

    @property
    def triangles(self) -> int:
        return sum(len(face.points) - 2 for face in self.faces)

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        return self._mapped(lambda point: add(point, (x, y, z)), lambda normal: normal)

    def turned(self, yaw: float = 0, pitch: float = 0, roll: float = 0) -> Mesh:
        def turn(vector: Vec3) -> Vec3:
            return rotated(vector, yaw, pitch, roll)

        return self._mapped(turn, turn)

    def scaled(self, x: float, y: float, z: float) -> Mesh:
        return self._mapped(
            lambda p: (p[0] * x, p[1] * y, p[2] * z), lambda n: unit((n[0] / x, n[1] / y, n[2] / z))
        )

    def as_solid(self) -> Mesh:
        return Mesh(self.faces, (Mesh(self.faces),))

    def without_buried_faces(self, is_solid: Callable[[Vec3], bool] = lambda point: False) -> Mesh:
        """Drops the faces that lie in or against one of its own solids, or in or against `is_solid`."""

        def buried(face: Face) -> bool:
            probes = [add(point, face.normal, 2e-4) for point in face.points]
            return all(is_solid(probe) for probe in probes) or any(
                solid._encloses(probes) for solid in self.solids
            )

        return Mesh(tuple(face for face in self.faces if not buried(face)))

    def _encloses(self, points: Polygon) -> bool:
        return all(self._reach.holds(point) for point in points) and all(
            dot(sub(point, face.points[0]), face.normal) < 1e-6 for face in self.faces for point in points
        )

    @cached_property
    def _reach(self) -> Box:
        return self.bounds.grown(1e-6, 1e-6, 1e-6)

    def _mapped(self, point: Callable[[Vec3], Vec3], normal: Callable[[Vec3], Vec3]) -> Mesh:
        faces = (
            replace(face, points=tuple(map(point, face.points)), normals=tuple(map(normal, face.normals)))
            for face in self.faces
        )
        return Mesh(tuple(faces), tuple(solid._mapped(point, normal) for solid in self.solids))


Piece = list[Mesh]


def joined(meshes: Iterable[Mesh]) -> Mesh:
    return sum(meshes, Mesh())


def surface(polygons: Iterable[Polygon], material: Material, crease_degrees: float = 0) -> Mesh:
    """Shading is smooth across edges that bend less than the crease. Collapsed corners are dropped."""
    cleaned = (
        [p for i, p in enumerate(polygon) if rounded(p) != rounded(polygon[i - 1])] for polygon in polygons
    )
    kept = [(points, unit(area_vector(points))) for points in cleaned if length(area_vector(points)) > 1e-9]
    meeting: dict[Vec3, list[Vec3]] = defaultdict(list)
    for points, _ in kept:
        for point in points:
            meeting[rounded(point, 6)].append(area_vector(points))
    limit = math.cos(math.radians(crease_degrees)) - 1e-6

    def blended(point: Vec3, own: Vec3) -> Vec3:
        total: Vec3 = (0, 0, 0)
        for area in meeting[rounded(point, 6)]:  # Large faces count for more, so a bevelled top stays flat.
            if dot(unit(area), own) >= limit:
                total = add(total, area)
        return unit(total)

    return Mesh(
        tuple(
            make_face(points, [blended(point, normal) for point in points], material)
            for points, normal in kept
        )
    )
