"""The palette: warm woods and off-whites, with terracotta, mustard and blue-green accents."""

from dataclasses import dataclass

from .vector import Vec3, vec3


@dataclass(frozen=True)
class Material:
    name: str
    colour: str = "#ffffff"  # sRGB. It multiplies the texture.
    gloss: float = 0  # From matt, 0, to polished, 1.
    opacity: float = 1
    glow: float = 0  # How brightly it emits its colour.
    texture: str = ""  # A key of `textures.PAINTERS`.
    tile: float = 1  # Metres to one repeat of the texture.

    @property
    def rgb(self) -> Vec3:
        return rgb(self.colour)


def rgb(colour: str) -> Vec3:
    return vec3(value / 255 for value in bytes.fromhex(colour.removeprefix("#")))


# The building
PLASTER = Material("plaster", "#f1e9dc")
CEILING = Material("ceiling", "#f7f3ec")
TRIM = Material("trim", "#faf7f1", gloss=0.2)
SAGE_PAINT = Material("sage_paint", "#a9bba5")
BLUE_PAINT = Material("blue_paint", "#5f8790")
CLAY_PAINT = Material("clay_paint", "#dba583")
SAND_PAINT = Material("sand_paint", "#ebd3a4")
BRICK = Material("brick", texture="brick", tile=1.92)
PLANKS = Material("planks", gloss=0.25, texture="planks", tile=2.4)
FLOOR_TILES = Material("floor_tiles", gloss=0.3, texture="floor_tiles", tile=0.8)
WALL_TILES = Material("wall_tiles", gloss=0.5, texture="wall_tiles", tile=0.6)
CONCRETE = Material("concrete", "#b9b3a9")
GLASS = Material("glass", "#d8ecf2", gloss=1, opacity=0.15)

# Hard goods
OAK = Material("oak", "#dfb27a", gloss=0.2, texture="grain", tile=0.9)
WALNUT = Material("walnut", "#966240", gloss=0.25, texture="grain", tile=0.9)
IRON = Material("iron", "#33383d", gloss=0.3)
STEEL = Material("steel", "#c3c8cc", gloss=0.8)
DARK_STEEL = Material("dark_steel", "#8b949b", gloss=0.7)
BRASS = Material("brass", "#d6a74e", gloss=0.8)
BLACK_GLASS = Material("black_glass", "#1a2026", gloss=0.9)
MIRROR = Material("mirror", "#9fbcc6", gloss=1)
MIRROR_GLINT = Material("mirror_glint", "#eef6f8", gloss=1)
PORCELAIN = Material("porcelain", "#f8f7f3", gloss=0.7)
STONE = Material("stone", "#ece8e0", gloss=0.4)
CREAM_ENAMEL = Material("cream_enamel", "#f2e6cc", gloss=0.5)
GREEN_ENAMEL = Material("green_enamel", "#5b8577", gloss=0.4)
PALE_GREEN_ENAMEL = Material("pale_green_enamel", "#6f9a8a", gloss=0.4)
CANE = Material("cane", "#f0dcb4")
RED_ENAMEL = Material("red_enamel", "#d05c3c", gloss=0.5)
TERRACOTTA = Material("terracotta", "#c9744c")
WATER = Material("water", "#a5d5dc", gloss=1)

# Cloth and paper
LINEN = Material("linen", "#f3ecdf")
OATMEAL = Material("oatmeal", "#d8c8ad")
TEAL = Material("teal", "#357f83")
DEEP_TEAL = Material("deep_teal", "#2b6a70")
MUSTARD = Material("mustard", "#e3a838")
RUST = Material("rust", "#c75e3b")
NAVY = Material("navy", "#34486a")
BLUSH = Material("blush", "#e8b19b")
LEATHER = Material("leather", "#b06a38", gloss=0.3)
RUG = Material("rug", texture="rug")
SUNSET_PRINT = Material("sunset_print", texture="sunset")
ARCHES_PRINT = Material("arches_print", texture="arches")
SCREEN = Material("screen", gloss=0.8, texture="lake")

# Plants
LEAF = Material("leaf", "#448a4e", gloss=0.3)
YOUNG_LEAF = Material("young_leaf", "#77ad55", gloss=0.3)
DARK_LEAF = Material("dark_leaf", "#2f6c48", gloss=0.3)
BARK = Material("bark", "#6f543c")
SOIL = Material("soil", "#43332a")

# Light
BULB = Material("bulb", "#ffdca3", glow=4)
LIT_SHADE = Material("lit_shade", "#ffcf8c", glow=1.2)
