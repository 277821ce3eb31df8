"""Points, directions and axis-aligned boxes."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Span = tuple[float, float]


def vec3(values: Iterable[float]) -> Vec3:
    x, y, z = values
    return x, y, z


def add(a: Vec3, b: Vec3, times: float = 1) -> Vec3:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


def sub(a: Vec3, b: Vec3) -> Vec3:
    return add(a, b, -1)


def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec3, b: Vec3) -> Vec3:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def length(a: Vec3) -> float:
    return math.sqrt(dot(a, a))


def unit(a: Vec3) -> Vec3:
    return add((0, 0, 0), a, 1 / length(a))


def rounded(a: Vec3, digits: int = 4) -> Vec3:
    return vec3(round(value, digits) + 0.0 for value in a)  # Adding zero turns -0.0 into 0.0.


def along(axis: int, amount: float) -> Vec3:
    return vec3(amount if i == axis else 0 for i in range(3))


def major_axis(a: Vec3) -> int:
    return max(range(3), key=lambda i: round(abs(a[i]), 6))


def rotated(point: Vec3, yaw: float, pitch: float = 0, roll: float = 0) -> Vec3:
    """Ry·Rx·Rz in degrees, as in the console."""
    result = list(point)
    for degrees, i, j in ((roll, 0, 1), (pitch, 1, 2), (yaw, 2, 0)):
        if degrees:
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            result[i], result[j] = cos * result[i] - sin * result[j], sin * result[i] + cos * result[j]
    return vec3(result)


def about(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


def wide(size: float) -> Span:
    return about(0, size)


class Box(NamedTuple):
    x: Span
    y: Span
    z: Span

    @staticmethod
    def around(points: Iterable[Vec3]) -> Box:
        return Box(*((min(values), max(values)) for values in zip(*points)))

    @property
    def centre(self) -> Vec3:
        return vec3((low + high) / 2 for low, high in self)

    @property
    def size(self) -> Vec3:
        return vec3(high - low for low, high in self)

    def grown(self, x: float, y: float, z: float) -> Box:
        return Box(*((low - by, high + by) for (low, high), by in zip(self, (x, y, z))))

    def clipped(self, other: Box) -> Box:
        return Box(*((max(a[0], b[0]), min(a[1], b[1])) for a, b in zip(self, other)))

    def overlaps(self, other: Box) -> bool:
        return min(self.clipped(other).size) > 1e-6

    def holds(self, point: Vec3) -> bool:
        return all(low <= value <= high for (low, high), value in zip(self, point))
