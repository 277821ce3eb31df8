"""Faults that are hard to see in a picture. Nothing is written while one is found."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from .mesh import Face, Mesh, Polygon, area_vector
from .vector import Vec3, add, cross, dot, length, rounded, sub

SAME_PLANE = 2e-4  # Metres. Nearer faces than this flicker.
SMALLEST_OVERLAP = 4e-6  # Square metres.


def _edges(points: Polygon) -> Iterator[tuple[Vec3, Vec3]]:
    return zip(points, [*points[1:], points[0]])


def _overlap_area(first: Face, second: Face) -> float:
    polygon = list(second.points)
    for start, end in _edges(first.points):
        inward = cross(first.normal, sub(end, start))
        kept = []
        for a, b in _edges(polygon):
            depth_a, depth_b = dot(sub(a, start), inward), dot(sub(b, start), inward)
            if depth_a >= 0:
                kept.append(a)
            if depth_a * depth_b < 0:
                kept.append(add(a, sub(b, a), depth_a / (depth_a - depth_b)))
        if len(kept) < 3:
            return 0
        polygon = kept
    return length(area_vector(polygon)) / 2


def flickering_faces(parts: Mapping[str, Mesh]) -> Iterator[str]:
    """Faces that overlap in one plane and face the same way."""
    planes: dict[tuple[Vec3, int], list[tuple[str, Face]]] = defaultdict(list)
    for name, mesh in parts.items():
        for face in mesh.faces:
            offset = round(dot(face.normal, face.points[0]) / SAME_PLANE)
            planes[rounded(face.normal, 3), offset].append((name, face))
    for faces in planes.values():
        for (name, face), (other_name, other) in combinations(faces, 2):
            if _overlap_area(face, other) > SMALLEST_OVERLAP:
                yield f"{name}: overlaps a face of {other_name} at {rounded(face.points[0], 3)}"


def open_edges(parts: Mapping[str, Mesh]) -> Iterator[str]:
    """In a watertight skin, every edge is walked as often in one direction as in the other."""
    walked = Counter(edge for mesh in parts.values() for face in mesh.faces for edge in _edges(face.points))
    for (start, end), count in walked.items():
        if walked[end, start] != count:
            yield f"the building is open along the edge from {start} to {end}"


def sunken_parts(parts: Mapping[str, Mesh], is_solid: Callable[[Vec3], bool]) -> Iterator[str]:
    """Furniture that reaches into the building. Touching is allowed, and so is covering the skirting."""
    around = [(x, y, z) for x in (-0.016, 0.016) for y in (-0.001, 0.001) for z in (-0.016, 0.016)]
    for name, mesh in parts.items():
        for point in sorted({point for face in mesh.faces for point in face.points}):
            if all(is_solid(add(point, step)) for step in around):
                yield f"{name}: reaches into the building at {rounded(point, 3)}"
                break
