"""Small textures, painted from seeded noise and plain shapes."""

# Pillow before version 10 has no type information.
# mypy: disable-error-code="import"

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageChops, ImageDraw

from .materials import rgb

SUPERSAMPLING = 4


def _shade(colour: str, factor: float) -> tuple[int, int, int]:
    red, green, blue = (min(255, round(255 * value * factor)) for value in rgb(colour))
    return red, green, blue


def _noise(size: tuple[int, int], cells: tuple[int, int], depth: int, seed: int) -> Image.Image:
    """Smooth, repeating, and from white down by `depth` levels, to multiply a picture by."""
    random = Random(seed)
    values = [[255 - int(random.random() * depth) for _ in range(cells[0])] for _ in range(cells[1])]
    nine = Image.frombytes("L", (cells[0] * 3, cells[1] * 3), b"".join(bytes(row * 3) for row in values * 3))
    middle = (cells[0], cells[1], cells[0] * 2, cells[1] * 2)
    return nine.resize(size, Image.Resampling.BICUBIC, middle).convert("RGB")


def _courses(
    size: int,
    rows: int,
    columns: int,
    joint: int,
    mortar: str,
    colours: list[str],
    shift: Callable[[int], float],
) -> Image.Image:
    """Rows of bricks, boards or tiles. `shift` gives a row's offset, in units."""
    random = Random(size + rows)
    image = Image.new("RGB", (size, size), mortar)
    draw = ImageDraw.Draw(image)
    width, height = size // columns, size // rows
    for row in range(rows):
        for column in range(columns):
            colour = _shade(colours[int(random.random() * len(colours))], 0.97 + 0.06 * random.random())
            start = int((column + shift(row)) * width) % size
            for left in (start, start - size):
                draw.rectangle(
                    (left, row * height, left + width - joint - 1, (row + 1) * height - joint - 1), colour
                )
    return image


def planks() -> Image.Image:
    boards = _courses(
        512, 16, 2, 1, "#a57c50", ["#dcb482", "#d6ab77", "#e1bc8c", "#d2a571"], lambda row: row * 0.382
    )
    return ImageChops.multiply(boards, _noise(boards.size, (6, 192), 18, 1))


def brick() -> Image.Image:
    colours = ["#c67c5a", "#cd8763", "#be7253", "#d3926d", "#c88060", "#b96f54"]
    wall = _courses(480, 24, 8, 2, "#dcc6ae", colours, lambda row: row % 2 / 2)
    return ImageChops.multiply(wall, _noise(wall.size, (80, 120), 14, 2))


def wall_tiles() -> Image.Image:
    return _courses(240, 6, 3, 2, "#eef0e8", ["#bcd6cf", "#c5dcd5", "#b3d0c9"], lambda row: row % 2 / 2)


def grain() -> Image.Image:
    return ImageChops.multiply(_noise((128, 128), (3, 64), 20, 3), _noise((128, 128), (2, 12), 12, 4))


class _Canvas:
    """Draws smooth shapes in coordinates from 0 to 1, with y down. Radii are shares of the width."""

    def __init__(self, width: int, height: int, colour: str) -> None:
        self._image = Image.new("RGB", (width * SUPERSAMPLING, height * SUPERSAMPLING), colour)

    def polygon(self, points: list[tuple[float, float]], colour: str) -> None:
        width, height = self._image.size
        ImageDraw.Draw(self._image).polygon([(x * width, y * height) for x, y in points], colour)

    def rectangle(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], colour)

    def diamond(self, x: float, y: float, half_width: float, half_height: float, colour: str) -> None:
        self.polygon(
            [(x - half_width, y), (x, y - half_height), (x + half_width, y), (x, y + half_height)], colour
        )

    def circle(self, x: float, y: float, radius: float, colour: str) -> None:
        aspect = self._image.width / self._image.height
        angles = [math.tau * i / 96 for i in range(96)]
        self.polygon([(x + radius * math.cos(a), y + radius * aspect * math.sin(a)) for a in angles], colour)

    def hills(self, y: float, height: float, phase: float, colour: str) -> None:
        ridge = [
            (i / 96, y + height * (math.sin(i / 17 + phase) + 0.4 * math.sin(i / 7.5 + 2 * phase)))
            for i in range(97)
        ]
        self.polygon(ridge + [(1, 1), (0, 1)], colour)

    def finish(self) -> Image.Image:
        return self._image.reduce(SUPERSAMPLING)


def floor_tiles() -> Image.Image:
    canvas = _Canvas(256, 256, "#d3cbbc")
    for x in (0, 0.5):
        for y in (0, 0.5):
            canvas.rectangle(x + 0.004, y + 0.004, x + 0.496, y + 0.496, "#eee7d9" if x == y else "#e7dfcf")
    for x in (0, 0.5, 1):
        for y in (0, 0.5, 1):
            canvas.diamond(x, y, 0.075, 0.075, "#5b8577")
    return canvas.finish()


def rug() -> Image.Image:
    canvas = _Canvas(448, 320, "#eee2cb")
    for inset, colour in ((0.02, "#c2603e"), (0.06, "#eee2cb"), (0.072, "#e0a947"), (0.082, "#eee2cb")):
        canvas.rectangle(inset, inset * 1.4, 1 - inset, 1 - inset * 1.4, colour)
    for row in range(3):
        for column in range(5):
            x, y = 0.18 + column * 0.16, 0.26 + row * 0.24
            outer, inner = ("#c2603e", "#e0a947") if (row + column) % 2 else ("#3b7479", "#c2603e")
            for share, colour in ((1, outer), (0.76, "#eee2cb"), (0.36, inner)):
                canvas.diamond(x, y, 0.08 * share, 0.12 * share, colour)
    image = canvas.finish()
    return ImageChops.multiply(image, _noise(image.size, (32, 160), 12, 5))


def sunset() -> Image.Image:
    canvas = _Canvas(320, 224, "#f5e4c6")
    canvas.circle(0.66, 0.36, 0.13, "#e07a45")
    for i, colour in enumerate(("#e9bb72", "#8fb0a0", "#44848a", "#2d4763")):
        canvas.hills(0.52 + 0.115 * i, 0.06, 1 + 2.1 * i, colour)
    return canvas.finish()


def arches() -> Image.Image:
    canvas = _Canvas(192, 256, "#f5ecda")
    for i, colour in enumerate(("#2f6c73", "#f5ecda", "#c75e3b", "#f5ecda", "#e3a838", "#f5ecda")):
        radius = 0.38 - 0.11 * (i // 2) - 0.09 * (i % 2)
        canvas.circle(0.5, 0.55, radius, colour)
        canvas.rectangle(0.5 - radius, 0.55, 0.5 + radius, 0.9, colour)
    canvas.circle(0.76, 0.16, 0.09, "#e3a838")
    return canvas.finish()


def lake() -> Image.Image:
    canvas = _Canvas(256, 144, "#1d2c4a")
    canvas.circle(0.28, 0.3, 0.055, "#f3e3bd")
    for i, colour in enumerate(("#3f5681", "#2f6880", "#1c4558")):
        canvas.hills(0.52 + 0.14 * i, 0.07, 4 + 1.7 * i, colour)
    return canvas.finish()


PAINTERS: dict[str, Callable[[], Image.Image]] = {
    painter.__name__: painter
    for painter in (planks, brick, wall_tiles, floor_tiles, grain, rug, sunset, arches, lake)
}
