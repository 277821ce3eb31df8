"""The command line: builds everything and writes it out."""

import argparse
import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from . import building, catalogue, checks, layout, scene
from .fittings import FITTINGS
from .mesh import Mesh
from .textures import PAINTERS
from .wavefront import mtl_text, obj_text


def _json_text(document: Mapping[str, object]) -> str:
    """One list element a line, so that a change to one item is a change to one line."""

    def value_text(value: object) -> str:
        if isinstance(value, list):
            return "[\n" + ",\n".join(f"    {json.dumps(element)}" for element in value) + "\n  ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {value_text(value)}' for key, value in document.items()) + "\n}\n"


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", newline="\n")


def _write_materials(file: Path, meshes: Iterable[Mesh]) -> None:
    used = sorted(
        {face.material for mesh in meshes for face in mesh.faces}, key=lambda material: material.name
    )
    _write(file, mtl_text(used))
    folder = file.parent / "textures"
    folder.mkdir(exist_ok=True)
    for name in {material.texture for material in used if material.texture}:
        PAINTERS[name]().quantize(128).save(folder / f"{name}.png", optimize=True)


def _write_catalogue(folder: Path, meshes: Mapping[str, Mesh]) -> None:
    for name, mesh in meshes.items():
        _write(folder / f"{name}.obj", obj_text({name: mesh}, "catalogue.mtl"))
    _write_materials(folder / "catalogue.mtl", meshes.values())
    _write(folder / "catalogue.json", _json_text(catalogue.document()))
    counts = [mesh.triangles for mesh in meshes.values()]
    print(f"{folder}: {len(meshes)} models of {min(counts)} to {max(counts)} triangles")


def _write_apartment(folder: Path, parts: Mapping[str, Mesh]) -> None:
    _write(folder / "apartment.obj", obj_text(parts, "apartment.mtl"))
    _write_materials(folder / "apartment.mtl", parts.values())
    _write(folder / "apartment.json", _json_text(scene.document()))
    print(f"{folder}: {len(parts)} parts, {sum(mesh.triangles for mesh in parts.values())} triangles")


def main() -> int:
    parser = argparse.ArgumentParser(description="Writes the built-in apartment and the furniture catalogue.")
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path(__file__).resolve().parents[2] / "assets",
        help="where to write them (default: the project's assets/)",
    )
    folder: Path = parser.parse_args().folder

    models = {name: item.mesh.without_buried_faces() for name, item in catalogue.ITEMS.items()}
    for fitting in FITTINGS:
        models |= {name: mesh.without_buried_faces() for name, mesh in fitting.models().items()}
    shell, furniture = building.shell(), layout.furniture()
    skin = shell.skin()
    contents = building.fittings() | furniture
    apartment = skin | {name: mesh.without_buried_faces(shell.is_solid) for name, mesh in contents.items()}

    faults = [*checks.open_edges(skin), *checks.sunken_parts(furniture, shell.is_solid)]
    for parts in (apartment, *({name: mesh} for name, mesh in models.items())):
        faults += checks.flickering_faces(parts)
    if faults:
        print(*dict.fromkeys(faults), sep="\n", file=sys.stderr)
        return 1

    _write_catalogue(folder / "catalogue", models)
    _write_apartment(folder / "apartment", apartment)
    return 0
