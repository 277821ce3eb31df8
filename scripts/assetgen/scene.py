"""The scene that opens by default: the apartment, a spawn point and loose props."""

import math

from . import materials as m
from .catalogue import ITEMS
from .vector import Vec3, rounded

Entry = dict[str, object]


def _quaternion(yaw: float) -> list[float]:
    half = math.radians(yaw) / 2
    return [0, round(math.sin(half), 7), 0, round(math.cos(half), 7)]


def _box(name: str, base: Vec3, size: Vec3, yaw: float, mass: float, paint: m.Material) -> Entry:
    return {
        "name": name,
        "kind": "box",
        "at": rounded((base[0], base[1] + size[1] / 2, base[2])),
        "rot": _quaternion(yaw),
        "size": size,
        "mass": mass,
        "color": rounded(paint.rgb, 3),
    }


def _ball(name: str, x: float, z: float, radius: float, mass: float, paint: m.Material) -> Entry:
    return {
        "name": name,
        "kind": "sphere",
        "at": (x, radius, z),
        "radius": radius,
        "mass": mass,
        "color": rounded(paint.rgb, 3),
    }


def _item(name: str, item: str, x: float, z: float) -> Entry:
    return {
        "name": name,
        "kind": "model",
        "model": f"../catalogue/{item}.obj",
        "at": (x, 0, z),
        "rot": _quaternion(0),
        "boxes": ITEMS[item].boxes(),
        "mass": ITEMS[item].mass,
    }


def document() -> dict[str, object]:
    props = [
        _box("crate_1", (-2.3, 0, -0.75), (0.5, 0.5, 0.5), 12, 6, m.OAK),
        _box("crate_2", (-1.7, 0, -0.95), (0.4, 0.4, 0.4), -14, 4, m.RUST),
        _box("crate_3", (-2.28, 0.5, -0.76), (0.3, 0.3, 0.3), 40, 2, m.TEAL),
        _box("crate_4", (2.1, 0, -0.3), (0.3, 0.3, 0.3), 20, 2, m.NAVY),
        _box("crate_5", (3.134, 0, -0.676), (0.3, 0.3, 0.3), 20, 2, m.NAVY),
        _box("plank_1", (2.617, 0.3, -0.488), (1.6, 0.05, 0.26), 20, 4, m.OAK),
        _ball("ball_1", 1.15, -1.2, 0.2, 1, m.RED_ENAMEL),
        _ball("ball_2", -1.25, -0.4, 0.15, 0.6, m.MUSTARD),
        _ball("ball_3", 1.5, -0.75, 0.12, 0.4, m.TEAL),
        _item("stool_1", "stool", 1.3, -3.1),
    ]
    room = {"file": "apartment.obj", "unit": 1, "up": "y", "spawn": {"at": (0, 0, 0), "yaw": 0}}
    return {"format": "diorama-scene", "version": 1, "room": room, "objects": props}
