"""Where the apartment's furniture stands. Stretches of wall are left bare on purpose, for portals."""

from . import building as b
from . import materials as m
from .catalogue import DINING_SET, ITEMS
from .furniture import decor, kitchen, lamps, plants, seating, storage
from .mesh import Mesh, Piece, joined

# The yaw that turns an item's front that way
FACING_NORTH, FACING_WEST, FACING_SOUTH, FACING_EAST = 0, 90, 180, -90
RUG_TOP = 0.008
SKIRTING_GAP = 0.02

Thing = str | Piece | Mesh  # A catalogue id, or something made for this place.


def _mesh(thing: Thing) -> Mesh:
    if isinstance(thing, str):
        return ITEMS[thing].mesh
    return thing if isinstance(thing, Mesh) else joined(thing)


def _at(thing: Thing, x: float, z: float, yaw: float = 0, y: float = 0) -> Mesh:
    return _mesh(thing).turned(yaw).moved(x, y, z)


def _against(thing: Thing, wall: float, facing: float, along: float, y: float = 0, gap: float = 0) -> Mesh:
    """With its back to the wall at that x or z."""
    mesh = _mesh(thing)
    mesh = mesh.moved(z=-mesh.bounds.z[1] - gap)
    x, z = (along, wall) if facing in (FACING_NORTH, FACING_SOUTH) else (wall, along)
    return _at(mesh, x, z, facing, y)


def _standing(thing: Thing, wall: float, facing: float, along: float, y: float = 0) -> Mesh:
    return _against(thing, wall, facing, along, y, SKIRTING_GAP)


def _hanging(thing: Thing, x: float, z: float, ceiling: float) -> Mesh:
    mesh = _mesh(thing)
    return _at(mesh, x, z, y=ceiling - mesh.bounds.y[1])


def _living_area() -> dict[str, Mesh]:
    return {
        "rug": _at(decor.rug(3.2, 2.5), -2.35, -3.3),
        "sofa": _at("sofa", -2.35, -4.08, FACING_SOUTH, RUG_TOP),
        "coffee_table": _at(
            _mesh("coffee_table")
            + decor.book_pile(2, 1).moved(0.22, 0.4)
            + joined(plants.succulent()).moved(-0.2, 0.4),
            -2.3,
            -2.85,
            y=RUG_TOP,
        ),
        "armchair": _at("armchair", -3.45, -2.62, -98, RUG_TOP),
        "pouf": _at("pouf", -1.15, -2.5, y=RUG_TOP),
        "floor_lamp": _at("floor_lamp", -3.8, -5.0),
        "fig_tree": _at("fig_tree", -1.5, -4.95),
        "bookcase_hall_1": _standing(storage.bookcase(0), b.WEST, FACING_EAST, -4.6),
        "bookcase_hall_2": _standing(storage.bookcase(1), b.WEST, FACING_EAST, -3.66),
        "picture_hall": _against(decor.picture(1.2, 1.6, m.ARCHES_PRINT), b.NORTH, FACING_SOUTH, 0, 2.7),
        "sideboard": _standing("sideboard", b.SOUTH, FACING_NORTH, -1.2),
        "tv": _at("tv", -1.2, b.SOUTH - 0.24, y=0.62),
    }


def _dining_area() -> dict[str, Mesh]:
    x, z = 2.9, b.BEAM_LINES[1]
    table, *chairs = (
        _at(member.item, x + member.at[0], z + member.at[2] * 1.15, member.yaw)
        for member in DINING_SET.members
    )
    return {
        "dining_table": table + decor.fruit_bowl().moved(x, 0.75, z),
        **{f"dining_chair_{i + 1}": chair for i, chair in enumerate(chairs)},
        "pendant_dining": _hanging(lamps.pendant(3.9), x, z, b.BEAM_UNDERSIDE),
        "plant_stairs": _at("plant", 2.6, -3.95),
    }


def _kitchen() -> dict[str, Mesh]:
    def unit(item: str, x: float) -> Mesh:
        return _against(item, b.NORTH, FACING_SOUTH, x)

    return {
        "cooker": unit("cooker", 5.95) + kitchen.saucepan().moved(6.09, 0.91, b.NORTH + 0.43),
        "counter_1": unit("counter", 6.55),
        "sink": unit("sink", 7.3),
        "counter_2": unit("counter", 8.05),
        "microwave": _against("microwave", b.NORTH, FACING_SOUTH, 8.07, 0.9, 0.08),
        "fridge": _standing("fridge", b.NORTH, FACING_SOUTH, 8.67),
        "shelf_kitchen": _against("shelf", b.EAST, FACING_WEST, -3.6, 1.35),
        "clock": _against("clock", b.EAST, FACING_WEST, -2.5, 1.7),
        "bench": _standing("bench", b.EAST, FACING_WEST, -3.4),
        "pendant_kitchen": _hanging(lamps.pendant(0.6, m.CREAM_ENAMEL), 7.3, -3.6, b.LOW_CEILING),
        "lamp_pillars": _hanging("ceiling_lamp", 7.3, 1.9, b.LOW_CEILING),
    }


def _gallery() -> dict[str, Mesh]:
    y = b.GALLERY_FLOOR
    return {
        "sofa_gallery": _standing(seating.sofa(m.RUST, m.RUST, 2), b.EAST, FACING_WEST, -2.4, y),
        "picture_gallery": _against(decor.picture(1.6, 1.1), b.EAST, FACING_WEST, -2.4, y + 1.25),
        "floor_lamp_gallery": _at("floor_lamp", 8.5, -3.7, y=y),
        "side_table_gallery": _at(_mesh("side_table") + decor.vase(m.TEAL).moved(y=0.5), 8.6, -1.2, y=y),
        "bookcase_gallery": _standing(storage.bookcase(2), b.EAST, FACING_WEST, 0.2, y),
        "plant_gallery": _at("snake_plant", 5.9, -3.6, y=y),
    }


def _back_rooms() -> dict[str, Mesh]:
    far = b.BACK_ROOMS[1]
    return {
        "lamp_corridor": _hanging("ceiling_lamp", 3.4, sum(b.CORRIDOR) / 2, b.LOW_CEILING),
        "bed": _standing("bed", far, FACING_NORTH, -2.6),
        "nightstand": _standing("nightstand", far, FACING_NORTH, -1.4),
        "table_lamp": _at("table_lamp", -1.4, far - 0.22, y=0.52),
        "picture_bedroom": _against("picture", far, FACING_NORTH, -2.6, 1.4),
        "wardrobe": _standing("wardrobe", b.BACK_ROOMS[0], FACING_SOUTH, -2.7),
        "lamp_studio": _against("wall_lamp", b.BACK_ROOMS[0], FACING_SOUTH, 2.5, 1.9),
        "bathtub": _standing("bathtub", far, FACING_NORTH, 4.4),
        "washbasin": _standing("washbasin", b.BATHROOM[1], FACING_WEST, 7.0),
        "mirror": _against("mirror", b.BATHROOM[1], FACING_WEST, 7.0, 1.2),
        "toilet": _standing("toilet", b.BATHROOM[1], FACING_WEST, 8.2),
        "towel": _against("towel", b.BATHROOM[0], FACING_EAST, 8.5, 0.8),
        "lamp_bathroom": _hanging("ceiling_lamp", 4.4, 7.8, b.LOW_CEILING),
        "desk": _standing("desk", far, FACING_NORTH, 7.4) + _at("laptop", 7.4, far - 0.36, y=0.75),
        "desk_chair": _at(seating.chair(m.IRON), 7.35, far - 0.95, 170),
        "desk_lamp": _at("table_lamp", 7.9, far - 0.22, y=0.75),
        "picture_study": _against(decor.picture(0.6, 0.8, m.ARCHES_PRINT), b.EAST, FACING_WEST, 9.0, 1.2),
    }


def furniture() -> dict[str, Mesh]:
    """By part name."""
    return {**_living_area(), **_dining_area(), **_kitchen(), **_gallery(), **_back_rooms()}
