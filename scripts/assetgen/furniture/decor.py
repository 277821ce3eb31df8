"""Pictures, rugs, books and other small things."""

from random import Random

from .. import materials as m
from ..materials import Material
from ..mesh import Mesh, Piece, joined
from ..shapes import SIGNS, ball, box, disc, framed, lathe, panel
from ..vector import about, wide

BINDINGS = (m.RUST, m.NAVY, m.LINEN, m.MUSTARD, m.TEAL, m.OATMEAL, m.BLUSH)


def book_row(room: float, seed: int) -> Mesh:
    """Upright books from x = 0, as many as fit."""
    random = Random(seed)
    books, x, binding = Mesh(), 0.0, seed
    while x + (thickness := 0.035 + 0.03 * random.random()) <= room:
        binding += 1 + int(random.random() * 3)
        books += box(
            (x, x + thickness),
            (0, 0.2 + 0.09 * random.random()),
            (-0.11 + 0.03 * random.random(), 0.1),
            BINDINGS[binding % len(BINDINGS)],
        )
        x += thickness
    return books


def book_pile(count: int, seed: int) -> Mesh:
    return joined(
        box(
            wide(0.25 - 0.02 * i),
            (0.03 * i, 0.03 * (i + 1)),
            wide(0.18 - 0.01 * i),
            BINDINGS[(seed + 2 * i) % len(BINDINGS)],
        ).turned(9 * (i % 2) - 4)
        for i in range(count)
    )


def vase(material: Material) -> Mesh:
    return lathe(
        [(0, 0), (0.04, 0), (0.072, 0.07), (0.06, 0.14), (0.025, 0.19), (0.032, 0.24), (0, 0.2)],
        material,
        8,
        60,
    )


def fruit_bowl() -> Mesh:
    bowl = lathe([(0, 0), (0.07, 0), (0.14, 0.04), (0.165, 0.085), (0.13, 0.045), (0, 0.025)], m.PORCELAIN)
    return bowl + joined(
        ball(0.042, skin).moved(0.052, 0.078).turned(120 * i)
        for i, skin in enumerate((m.MUSTARD, m.RED_ENAMEL, m.YOUNG_LEAF))
    )


def picture(width: float = 1, height: float = 0.72, art: Material = m.SUNSET_PRINT) -> Piece:
    return [framed(wide(width), (0, height), wide(0.036), 0.035, m.OAK, art)]


def mirror() -> Piece:
    rim = lathe([(0, 0), (0.35, 0), (0.35, 0.024), (0.34, 0.03), (0.328, 0.018)], m.BRASS, 28)
    glass = (rim + lathe([(0.328, 0.018), (0, 0.018)], m.MIRROR, 28)).turned(pitch=-90)
    # Nothing is reflected, so two streaks of light say that it is glass.
    glints = joined(
        panel(about(x, broad), wide(long), -0.02, m.MIRROR_GLINT)
        for x, broad, long in ((0.09, 0.06, 0.44), (0.16, 0.018, 0.32))
    )
    return [(glass + glints.turned(roll=40)).moved(0, 0.35, 0.015)]


def clock() -> Piece:
    case = (
        lathe([(0, 0), (0.2, 0), (0.2, 0.036), (0.19, 0.044), (0.178, 0.026)], m.IRON, 24)
        + lathe([(0.178, 0.026), (0, 0.026)], m.PORCELAIN, 24)
    ).turned(pitch=-90)
    marks = joined(
        panel(wide(0.008 if hour % 3 else 0.016), (0.135, 0.165), -0.029, m.IRON).turned(roll=30 * hour)
        for hour in range(12)
    )
    hands = (
        box(wide(0.014), (-0.02, 0.09), (-0.033, -0.03), m.IRON).turned(roll=-55)
        + box(wide(0.01), (-0.02, 0.14), (-0.037, -0.034), m.IRON).turned(roll=60)
        + disc(0.012, (0.026, 0.041), m.RED_ENAMEL, 8).turned(pitch=-90)
    )
    return [(case + marks + hands).moved(0, 0.2, 0.022)]


def rug(width: float = 2.4, depth: float = 1.7) -> Piece:
    """Thin enough for a portal to lie over it."""
    pile = panel(wide(width), wide(depth), 0, m.RUG).turned(pitch=90).moved(y=0.008)
    backing = box(wide(width), (0, 0.008), wide(depth), m.OATMEAL)
    edges = Mesh(tuple(face for face in backing.faces if face.normal[1] < 0.5))
    fringe = joined(
        box(about(side * (width / 2 + 0.03), 0.06), (0, 0.005), about(depth * (i / 9 - 4 / 9), 0.05), m.LINEN)
        for side in SIGNS
        for i in range(9)
    )
    return [pile + edges + fringe]
