"""What the catalogue offers, in the order of its keys, and the rules for placing each item."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from .fittings import FITTINGS
from .furniture import appliances, bathroom, beds, decor, kitchen, lamps, plants, seating, storage, tables
from .mesh import Mesh, Piece, joined
from .vector import Box, Vec3, rounded

FLOOR = ("bottom",)
CEILING = ("top",)
WALLS = ("front", "back", "left", "right")
ANYWHERE = FLOOR + CEILING + WALLS
TURN_STEP_DEGREES = 45


@dataclass(frozen=True)
class Item:
    id: str
    label: str
    build: Callable[[], Piece]
    mass: float
    sides: tuple[str, ...] = FLOOR
    upright: bool = True
    hangs: bool = False

    @cached_property
    def piece(self) -> Piece:
        """With its origin at the middle of its underside."""
        piece = self.build()
        bounds = joined(piece).bounds
        return [mesh.moved(-bounds.centre[0], -bounds.y[0], -bounds.centre[2]) for mesh in piece]

    @property
    def mesh(self) -> Mesh:
        return joined(self.piece)

    def boxes(self) -> list[dict[str, Vec3]]:
        """From coordinates as the OBJ file holds them, so that boxes and mesh agree exactly."""
        boxes = (
            Box.around(rounded(point) for face in mesh.faces for point in face.points) for mesh in self.piece
        )
        return [{"at": rounded(box.centre, 5), "size": rounded(box.size)} for box in boxes]

    def entry(self) -> dict[str, object]:
        return {
            "id": self.id,
            "label": self.label,
            "model": f"{self.id}.obj",
            "boxes": self.boxes(),
            "sides": self.sides,
            "turn_step": TURN_STEP_DEGREES,
            "upright": self.upright,
            "faces_outward": self.hangs or self.sides == WALLS,
            "mass": self.mass,
        }


@dataclass(frozen=True)
class Member:
    item: str
    at: Vec3
    yaw: float = 0


@dataclass(frozen=True)
class Group:
    id: str
    label: str
    members: tuple[Member, ...]

    def entry(self) -> dict[str, object]:
        members = [{"item": member.item, "at": member.at, "yaw": member.yaw} for member in self.members]
        return {
            "id": self.id,
            "label": self.label,
            "members": members,
            "sides": FLOOR,
            "turn_step": TURN_STEP_DEGREES,
            "upright": True,
        }


DINING_SET = Group(
    "dining_set",
    "Dining set",
    (
        Member("table", (0, 0, 0)),
        *(Member("chair", (x, 0, z), yaw) for z, yaw in ((0.45, 0), (-0.45, 180)) for x in (-0.33, 0.33)),
    ),
)

ENTRIES: tuple[Item | Group, ...] = (
    Item("plant", "Plant", plants.plant, 6, ANYWHERE),
    Item("stool", "Stool", seating.stool, 4),
    Item("pendant", "Pendant lamp", lamps.pendant, 2, CEILING),
    Item("microwave", "Microwave", appliances.microwave, 12, ANYWHERE, upright=False, hangs=True),
    Item("towel", "Towel", bathroom.towel, 1, ANYWHERE, upright=False, hangs=True),
    Item("tv", "TV", appliances.tv, 11, ANYWHERE, upright=False, hangs=True),
    DINING_SET,
    Item("table", "Table", tables.table, 28, ANYWHERE, upright=False),
    Item("chair", "Chair", seating.chair, 5),
    Item("sofa", "Sofa", seating.sofa, 55),
    Item("armchair", "Armchair", seating.armchair, 16),
    Item("pouf", "Pouf", seating.pouf, 4),
    Item("bench", "Bench", seating.bench, 10),
    Item("coffee_table", "Coffee table", tables.coffee_table, 11),
    Item("side_table", "Side table", tables.side_table, 5),
    Item("desk", "Desk", tables.desk, 24),
    Item("bed", "Double bed", beds.bed, 70),
    Item("nightstand", "Nightstand", storage.nightstand, 9),
    Item("wardrobe", "Wardrobe", storage.wardrobe, 65),
    Item("bookcase", "Bookcase", storage.bookcase, 60),
    Item("sideboard", "Sideboard", storage.sideboard, 35),
    Item("shelf", "Wall shelf", storage.wall_shelf, 6, WALLS),
    Item("floor_lamp", "Floor lamp", lamps.floor_lamp, 4),
    Item("table_lamp", "Table lamp", lamps.table_lamp, 2),
    Item("wall_lamp", "Wall lamp", lamps.wall_lamp, 1, WALLS),
    Item("ceiling_lamp", "Ceiling lamp", lamps.ceiling_lamp, 2, CEILING),
    Item("picture", "Picture", decor.picture, 3, WALLS),
    Item("mirror", "Mirror", decor.mirror, 5, WALLS),
    Item("clock", "Wall clock", decor.clock, 1, WALLS),
    Item("rug", "Rug", decor.rug, 8),
    Item("fig_tree", "Fig tree", plants.fig_tree, 22),
    Item("snake_plant", "Snake plant", plants.snake_plant, 5),
    Item("laptop", "Laptop", appliances.laptop, 1.4),
    Item("fridge", "Fridge", appliances.fridge, 60),
    Item("counter", "Kitchen counter", kitchen.counter, 35),
    Item("sink", "Kitchen sink", kitchen.sink, 45),
    Item("cooker", "Cooker", kitchen.cooker, 50),
    Item("bathtub", "Bathtub", bathroom.bathtub, 90),
    Item("washbasin", "Washbasin", bathroom.washbasin, 30),
    Item("toilet", "Toilet", bathroom.toilet, 30),
)

ITEMS = {entry.id: entry for entry in ENTRIES if isinstance(entry, Item)}


def document() -> dict[str, object]:
    items = [entry.entry() for entry in (*ENTRIES, *FITTINGS)]
    return {"format": "diorama-catalogue", "version": 1, "items": items}
