"""Meshes as OBJ and MTL text."""

from collections.abc import Iterable, Mapping

from .materials import Material
from .mesh import Face, Mesh

HEADER = "# Written by scripts/make-assets. Metres, +Y up."


def _numbers(values: Iterable[float], digits: int) -> str:
    return " ".join(f"{round(value, digits) + 0.0:.{digits}f}".rstrip("0").rstrip(".") for value in values)


def obj_text(parts: Mapping[str, Mesh], material_file: str) -> str:
    """Equal positions, texture coordinates and normals are written once."""
    lines: list[str] = []
    tables: dict[str, dict[str, int]] = {"v": {}, "vt": {}, "vn": {}}

    def index(keyword: str, values: Iterable[float], digits: int) -> int:
        table, text = tables[keyword], _numbers(values, digits)
        return table.setdefault(text, len(table) + 1)

    def corner(face: Face, i: int) -> str:
        # Some viewers drop faces when a file mixes corners with and without texture coordinates.
        uv = index("vt", face.uvs[i] if face.uvs else (0, 0), 4)
        return f"{index('v', face.points[i], 4)}/{uv}/{index('vn', face.normals[i], 2)}"

    for name, mesh in parts.items():
        lines.append(f"o {name}")
        by_material: dict[str, list[str]] = {}
        for face in mesh.faces:
            corners = " ".join(corner(face, i) for i in range(len(face.points)))
            by_material.setdefault(face.material.name, []).append(f"f {corners}")
        for material, faces in by_material.items():
            lines += [f"usemtl {material}", *faces]
    vertices = [f"{keyword} {text}" for keyword, table in tables.items() for text in table]
    return "\n".join([HEADER, f"mtllib {material_file}", *vertices, *lines]) + "\n"


def mtl_text(materials: Iterable[Material]) -> str:
    lines = [HEADER]
    for material in materials:
        lines += ["", f"newmtl {material.name}", f"Kd {_numbers(material.rgb, 3)}"]
        if material.gloss:
            lines += [f"Ks {_numbers([material.gloss / 2] * 3, 3)}", f"Ns {round(8 * 24 ** material.gloss)}"]
        if material.glow:
            lines.append(f"Ke {_numbers((value * material.glow for value in material.rgb), 3)}")
        if material.opacity < 1:
            lines.append(f"d {material.opacity}")
        if material.texture:
            lines.append(f"map_Kd textures/{material.texture}.png")
    return "\n".join(lines) + "\n"
