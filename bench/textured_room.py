"""A room whose walls are tiled with many large images, each different."""

import random
import struct
import zlib
from pathlib import Path


def noisy_png(side: int, seed: int) -> bytes:
    """It packs to about three fifths of its RGB pixels, as a photograph does."""
    draw = random.Random(seed)
    level = draw.randrange(240)
    pixels = draw.randbytes(3 * side * side).translate(bytes(level + i % 16 for i in range(256)))
    rows = b"".join(b"\0" + pixels[3 * side * y:3 * side * (y + 1)] for y in range(side))
    packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0),
              b"IDAT" + packer.compress(rows) + packer.flush(), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def write_textured_room(folder: Path, count: int, side: int) -> Path:
    """8 by 8 m and 3 m high. Each image is one upright strip of a wall."""
    folder.mkdir(exist_ok=True)
    corners = [(0, 0), (8, 0), (8, 8), (0, 8), (0, 0), (0, 0)]

    def on_wall(strip: int) -> tuple[float, float]:
        wall, fraction = divmod(4 * strip / count, 1)
        (x, z), (next_x, next_z) = corners[int(wall):int(wall) + 2]
        return x + (next_x - x) * fraction, z + (next_z - z) * fraction

    obj = ["mtllib room.mtl", "vt 0 0", "vt 1 0", "vt 1 1", "vt 0 1"]
    for y in (0, 3):
        obj += [*(f"v {x} {y} {z}" for x, z in corners[:4]), "f -1 -2 -3 -4"]
    mtl = []
    for i in range(count):
        (folder / f"{i}.png").write_bytes(noisy_png(side, i))
        mtl += [f"newmtl m{i}", f"map_Kd {i}.png"]
        (x, z), (next_x, next_z) = on_wall(i), on_wall(i + 1)
        obj += [f"usemtl m{i}", f"v {x} 0 {z}", f"v {next_x} 0 {next_z}", f"v {next_x} 3 {next_z}",
                f"v {x} 3 {z}", "f -4/1 -3/2 -2/3 -1/4"]
    (folder / "room.mtl").write_text("\n".join(mtl) + "\n")
    (folder / "room.obj").write_text("\n".join(obj) + "\n")
    return folder / "room.obj"
