"""The apartment's plan. North is -Z and east is +X; the sun stands in the north-west."""

from . import materials as m
from .architecture import Stairs, Window, balustrade, doorway, skirting, through
from .blocks import Air, Block, Grid, Solid
from .mesh import Mesh
from .vector import Box, Span, about

# The inner faces of the walls
WEST, EAST, NORTH, SOUTH = -4.6, 9.0, -5.6, 4.4
GALLERY_EDGE = 5.4
CORRIDOR = (4.6, 5.7)
BACK_ROOMS = (5.9, 9.9)
BEDROOM, STUDIO, BATHROOM, STUDY = (WEST, -0.2), (0.0, 3.0), (3.2, 5.6), (5.8, EAST)

# Heights
LOW_CEILING, GALLERY_FLOOR, HIGH_CEILING = 2.8, 3.06, 6.2
BEAM_UNDERSIDE = 5.9

OUTER_WALL = 0.3
STAIRS = Stairs(GALLERY_EDGE, (NORTH, NORTH + 1.2), risers=17, rise=0.18, going=0.28)
LOW, HIGH = (0, LOW_CEILING), (0, HIGH_CEILING)
FULL_WIDTH = (WEST - OUTER_WALL, EAST + OUTER_WALL)
HALL_DEPTH = (NORTH - OUTER_WALL, CORRIDOR[0])
WING_DEPTH = (CORRIDOR[0], BACK_ROOMS[1] + OUTER_WALL)
WEST_WALL, EAST_WALL = (FULL_WIDTH[0], WEST), (EAST, FULL_WIDTH[1])
NORTH_WALL, FAR_WALL = (HALL_DEPTH[0], NORTH), (BACK_ROOMS[1], WING_DEPTH[1])


def _room(x: Span, y: Span, z: Span, walls: m.Material = m.PLASTER, **accents: m.Material) -> Air:
    return Air(Box(x, y, z), walls, {"floor": m.PLANKS, "ceiling": m.CEILING, **accents})


ROOMS = (
    _room((WEST, GALLERY_EDGE), HIGH, (NORTH, SOUTH), north=m.BRICK),
    _room((GALLERY_EDGE, EAST), LOW, (NORTH, SOUTH), north=m.WALL_TILES, floor=m.FLOOR_TILES),
    _room(
        (GALLERY_EDGE, EAST), (GALLERY_FLOOR, HIGH_CEILING), (NORTH, SOUTH), north=m.BRICK, east=m.SAGE_PAINT
    ),
    _room((WEST, EAST), LOW, CORRIDOR, m.SAND_PAINT),
    _room(BEDROOM, LOW, BACK_ROOMS, south=m.BLUE_PAINT),
    _room(STUDIO, LOW, BACK_ROOMS),
    _room(BATHROOM, LOW, BACK_ROOMS, m.WALL_TILES, floor=m.FLOOR_TILES),
    _room(STUDY, LOW, BACK_ROOMS, east=m.CLAY_PAINT),
)


def _solids(prefix: str, **boxes: Box) -> dict[str, Solid]:
    return {name: Solid(box, f"{prefix}_{name}") for name, box in boxes.items()}


def _bays() -> dict[str, Span]:
    """The back rooms' shares of the wing, each with the partition on its east."""
    starts = (FULL_WIDTH[0], STUDIO[0], BATHROOM[0], STUDY[0], FULL_WIDTH[1])
    return dict(zip(("bedroom", "studio", "bathroom", "study"), zip(starts, starts[1:])))


def _slabs(prefix: str, hall: Span, wing: Span, east_bay: str) -> dict[str, Solid]:
    return _solids(
        prefix,
        hall=Box((FULL_WIDTH[0], GALLERY_EDGE), hall, HALL_DEPTH),
        corridor=Box(FULL_WIDTH, wing, (CORRIDOR[0], BACK_ROOMS[0])),
        **{east_bay: Box((GALLERY_EDGE, FULL_WIDTH[1]), hall, HALL_DEPTH)},
        **{name: Box(x, wing, (BACK_ROOMS[0], WING_DEPTH[1])) for name, x in _bays().items()},
    )


FLOORS = _slabs("floor", (-0.3, 0), (-0.3, 0), "kitchen")
CEILINGS = _slabs("ceiling", (HIGH_CEILING, HIGH_CEILING + 0.3), (LOW_CEILING, GALLERY_FLOOR), "gallery")
UPPER = (LOW_CEILING, HIGH_CEILING)
WALLS = _solids(
    "wall",
    hall_north=Box((FULL_WIDTH[0], GALLERY_EDGE), HIGH, NORTH_WALL),
    hall_west=Box(WEST_WALL, HIGH, (NORTH, CORRIDOR[0])),
    hall_south=Box((WEST, GALLERY_EDGE), HIGH, (SOUTH, CORRIDOR[0])),
    kitchen_north=Box((GALLERY_EDGE, FULL_WIDTH[1]), LOW, NORTH_WALL),
    kitchen_east=Box(EAST_WALL, LOW, (NORTH, CORRIDOR[0])),
    kitchen_south=Box((GALLERY_EDGE, EAST), LOW, (SOUTH, CORRIDOR[0])),
    gallery_north=Box((GALLERY_EDGE, FULL_WIDTH[1]), UPPER, NORTH_WALL),
    gallery_east=Box(EAST_WALL, UPPER, (NORTH, CORRIDOR[0])),
    gallery_south=Box((GALLERY_EDGE, EAST), UPPER, (SOUTH, CORRIDOR[0])),
    corridor_west=Box(WEST_WALL, LOW, (CORRIDOR[0], BACK_ROOMS[0])),
    corridor_east=Box(EAST_WALL, LOW, (CORRIDOR[0], BACK_ROOMS[0])),
    bedroom_west=Box(WEST_WALL, LOW, BACK_ROOMS),
    studio_west=Box((BEDROOM[1], STUDIO[0]), LOW, BACK_ROOMS),
    studio_east=Box((STUDIO[1], BATHROOM[0]), LOW, BACK_ROOMS),
    study_west=Box((BATHROOM[1], STUDY[0]), LOW, BACK_ROOMS),
    study_east=Box(EAST_WALL, LOW, BACK_ROOMS),
    **{
        f"{name}_north": Box((max(x[0], WEST), min(x[1], EAST)), LOW, (CORRIDOR[1], BACK_ROOMS[0]))
        for name, x in _bays().items()
    },
    **{f"{name}_south": Box(x, LOW, FAR_WALL) for name, x in _bays().items()},
)
PILLARS = [
    Solid(Box((GALLERY_EDGE, GALLERY_EDGE + 0.4), LOW, about(z, 0.4)), f"pillar_{i + 1}", m.BRICK)
    for i, z in enumerate((-2.6, -0.8, 1.0, 2.8))
]
BEAM_LINES = (-4.4, -2.2, 2.2)
BEAMS = [
    Solid(Box((WEST, EAST), (BEAM_UNDERSIDE, HIGH_CEILING), about(z, 0.2)), f"beam_{i + 1}", m.OAK)
    for i, z in enumerate(BEAM_LINES)
]
GALLERY = [
    Solid(Box((GALLERY_EDGE, EAST), (LOW_CEILING, GALLERY_FLOOR), (NORTH, SOUTH)), "floor_gallery"),
    Solid(
        Box((GALLERY_EDGE, GALLERY_EDGE + 0.1), (LOW_CEILING, GALLERY_FLOOR), (NORTH, SOUTH)),
        "floor_gallery",
        m.WALNUT,
    ),
]
DOORWAYS = (
    ("hall_south", (0.9, 2.1)),
    ("kitchen_south", (7.6, 8.6)),
    ("bedroom_north", (-1.6, -0.6)),
    ("studio_north", (1.0, 2.0)),
    ("bathroom_north", (3.5, 4.5)),
    ("study_north", (6.1, 7.1)),
)


def _window(name: str, wall: str, across: Span, up: Span, columns: int, rows: int) -> Window:
    return Window(f"window_{name}", through(WALLS[wall], across, up), (columns, rows, columns))


TALL, CLERESTORY = (0.6, 5.4), (3.8, 5.4)
WINDOWS = (
    _window("hall_north_1", "hall_north", (-4.2, -2.8), TALL, 2, 6),
    _window("hall_north_2", "hall_north", (-2.3, -0.9), TALL, 2, 6),
    _window("stairs_1", "hall_north", (0.9, 2.3), CLERESTORY, 2, 2),
    _window("stairs_2", "hall_north", (2.8, 4.2), CLERESTORY, 2, 2),
    _window("hall_west_1", "hall_west", (-2.8, -1.4), TALL, 2, 6),
    _window("hall_west_2", "hall_west", (-0.9, 0.5), TALL, 2, 6),
    _window("kitchen", "kitchen_north", (6.6, 8.0), (1.3, 2.4), 2, 1),
    _window("gallery", "gallery_north", (6.6, 8.0), CLERESTORY, 2, 2),
    _window("corridor", "corridor_west", (4.8, 5.5), (0.6, 2.4), 1, 2),
    _window("bedroom", "bedroom_west", (6.4, 8.5), (0.6, 2.4), 3, 2),
    _window("studio", "studio_south", (0.6, 2.4), (0.9, 2.4), 3, 2),
    _window("bathroom", "bathroom_south", (3.7, 5.1), (1.3, 2.4), 2, 1),
    _window("study", "study_south", (6.5, 8.3), (0.9, 2.4), 3, 2),
    Window("skylight", through(CEILINGS["hall"], (-3.6, 0.4), (-4.0, -2.6)), (5, 1, 2)),
)


def shell() -> Grid:
    outdoors = Air(
        Box((-20, 20), (-20, 20), (-20, 20)), m.BRICK, {"floor": m.CONCRETE, "ceiling": m.CONCRETE}
    )
    walls = [*WALLS.values(), *PILLARS]
    blocks: list[Block] = [
        outdoors,
        *ROOMS,
        *skirting(ROOMS, walls),
        *FLOORS.values(),
        *CEILINGS.values(),
        *walls,
        *GALLERY,
        *BEAMS,
        *STAIRS.blocks(),
    ]
    for wall, across in DOORWAYS:
        blocks += doorway(WALLS[wall], across)
    return Grid(blocks + [window.opening() for window in WINDOWS])


def fittings() -> dict[str, Mesh]:
    edge = GALLERY_EDGE + 0.05
    return {
        **{window.name: window.mesh() for window in WINDOWS},
        "balustrade_stairs": STAIRS.balustrade(),
        "balustrade_gallery": balustrade(
            (edge, GALLERY_FLOOR, STAIRS.z[1] - 0.05), (edge, GALLERY_FLOOR, SOUTH - 0.04)
        ),
    }
