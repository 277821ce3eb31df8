"""What the catalogue offers, in the order of its keys, and the rules for placing each item."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from .fittings import FITTINGS
from .furniture import appliances, bathroom, beds, decor, kitchen, lamps, plants, seating, storage, tables
from .furniture import windows
from .mesh import Mesh, Piece, joined
from .vector import Box, Vec3, rounded

FLOOR = ("bottom",)
CEILING = ("top",)
WALLS = ("front", "back", "left", "right")
ANYWHERE = FLOOR + CEILING + WALLS
TURN_STEP_DEGREES = 45
BACK = "straight"

BATHROOM = "Bathroom"
BEDROOM = "Bedroom"
DECOR = "Plants and decor"
DINING = "Dining"
KITCHEN = "Kitchen"
LIGHTS = "Lights"
LIVING = "Living room"
OFFICE = "Office"
WINDOWS = "Curtains and heating"


@dataclass(frozen=True)
class Item:
    id: str
    label: str
    category: str
    build: Callable[[], Piece]
    mass: float
    sides: tuple[str, ...] = FLOOR
    upright: bool = True
    hangs: bool = False
    back: str = "none"  # Or "straight" or "corner": it turns that to a wall.
    height: float | None = None  # Of its underside, when it is hung from the plan.
    on_wall: str = ""  # The item that takes its place there.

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
        mounts = {CEILING: "ceiling", WALLS: "wall"}
        optional = {"height": self.height, "on_wall": self.on_wall}
        return {
            "id": self.id,
            "label": self.label,
            "category": self.category,
            "model": f"{self.id}.obj",
            "boxes": self.boxes(),
            "sides": self.sides,
            "turn_step": TURN_STEP_DEGREES,
            "upright": self.upright,
            "faces_outward": self.hangs or self.sides == WALLS,
            "mass": self.mass,
            "mount": mounts.get(self.sides, "any" if self.hangs else "floor"),
            "back": self.back,
        } | {key: value for key, value in optional.items() if value}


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
            "category": DINING,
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
    Item("plant", "Plant", DECOR, plants.plant, 6, ANYWHERE),
    Item("stool", "Stool", DINING, seating.stool, 4),
    Item("pendant", "Pendant lamp", LIGHTS, lamps.pendant, 2, CEILING),
    Item(
        "microwave", "Microwave", KITCHEN, appliances.microwave, 12, ANYWHERE,
        upright=False, hangs=True, back=BACK,
    ),
    Item("towel", "Towel", BATHROOM, bathroom.towel, 1, ANYWHERE, upright=False, hangs=True),
    Item(
        "tv", "TV", LIVING, appliances.tv, 11, ANYWHERE,
        upright=False, hangs=True, back=BACK, on_wall="wall_tv",
    ),
    DINING_SET,
    Item("table", "Table", DINING, tables.table, 28, ANYWHERE, upright=False),
    Item("chair", "Chair", DINING, seating.chair, 5, back=BACK),
    Item("sofa", "Sofa", LIVING, seating.sofa, 55, back=BACK),
    Item("armchair", "Armchair", LIVING, seating.armchair, 16, back=BACK),
    Item("pouf", "Pouf", LIVING, seating.pouf, 4),
    Item("bench", "Bench", DINING, seating.bench, 10, back=BACK),
    Item("coffee_table", "Coffee table", LIVING, tables.coffee_table, 11),
    Item("side_table", "Side table", LIVING, tables.side_table, 5),
    Item("desk", "Desk", OFFICE, tables.desk, 24, back=BACK),
    Item("bed", "Double bed", BEDROOM, beds.bed, 70, back=BACK),
    Item("nightstand", "Nightstand", BEDROOM, storage.nightstand, 9, back=BACK),
    Item("wardrobe", "Wardrobe", BEDROOM, storage.wardrobe, 65, back=BACK),
    Item("bookcase", "Bookcase", LIVING, storage.bookcase, 60, back=BACK),
    Item("sideboard", "Sideboard", LIVING, storage.sideboard, 35, back=BACK),
    Item("shelf", "Wall shelf", LIVING, storage.wall_shelf, 6, WALLS, height=1.3),
    Item("floor_lamp", "Floor lamp", LIGHTS, lamps.floor_lamp, 4),
    Item("table_lamp", "Table lamp", LIGHTS, lamps.table_lamp, 2),
    Item("wall_lamp", "Wall lamp", LIGHTS, lamps.wall_lamp, 1, WALLS, height=1.7),
    Item("ceiling_lamp", "Ceiling lamp", LIGHTS, lamps.ceiling_lamp, 2, CEILING),
    Item("picture", "Picture", DECOR, decor.picture, 3, WALLS),
    Item("mirror", "Mirror", DECOR, decor.mirror, 5, WALLS),
    Item("clock", "Wall clock", DECOR, decor.clock, 1, WALLS, height=1.8),
    Item("rug", "Rug", DECOR, decor.rug, 8),
    Item("fig_tree", "Fig tree", DECOR, plants.fig_tree, 22),
    Item("snake_plant", "Snake plant", DECOR, plants.snake_plant, 5),
    Item("laptop", "Laptop", OFFICE, appliances.laptop, 1.4),
    Item("fridge", "Fridge", KITCHEN, appliances.fridge, 60, back=BACK),
    Item("counter", "Kitchen counter", KITCHEN, kitchen.counter, 35, back=BACK),
    Item("sink", "Kitchen sink", KITCHEN, kitchen.sink, 45, back=BACK),
    Item("cooker", "Cooker", KITCHEN, kitchen.cooker, 50, back=BACK),
    Item("bathtub", "Bathtub", BATHROOM, bathroom.bathtub, 90, back=BACK),
    Item("washbasin", "Washbasin", BATHROOM, bathroom.washbasin, 30, back=BACK),
    Item("toilet", "Toilet", BATHROOM, bathroom.toilet, 30, back=BACK),
    Item("wall_tv", "Wall TV", LIVING, appliances.wall_tv, 10, WALLS, height=0.95),
    Item("base_cabinet", "Base cabinet", KITCHEN, kitchen.base_cabinet, 30, back=BACK),
    Item("drawer_unit", "Drawer unit", KITCHEN, kitchen.drawer_unit, 28, back=BACK),
    Item("corner_unit", "Corner unit", KITCHEN, kitchen.corner_unit, 50, back="corner"),
    Item("tall_unit", "Tall unit", KITCHEN, kitchen.tall_unit, 70, back=BACK),
    Item("wall_cabinet", "Wall cabinet", KITCHEN, kitchen.wall_cabinet, 18, WALLS, height=1.45),
    Item("hood", "Cooker hood", KITCHEN, kitchen.hood, 12, WALLS, height=1.58),
    Item("dishwasher", "Dishwasher", KITCHEN, kitchen.dishwasher, 50, back=BACK),
    Item("washing_machine", "Washing machine", KITCHEN, kitchen.washing_machine, 70, back=BACK),
    Item("curtains", "Curtains", WINDOWS, windows.curtains, 4, WALLS, height=0.12),
    Item("blind", "Blind", WINDOWS, windows.blind, 3, WALLS, height=1.25),
    Item("radiator", "Radiator", WINDOWS, windows.radiator, 25, WALLS, height=0.16),
)

ITEMS = {entry.id: entry for entry in ENTRIES if isinstance(entry, Item)}


def document() -> dict[str, object]:
    items = [entry.entry() for entry in (*ENTRIES, *FITTINGS)]
    return {"format": "diorama-catalogue", "version": 1, "items": items}
