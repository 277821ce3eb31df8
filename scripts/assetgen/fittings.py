"""Doors and windows: a frame that cuts its own opening in a built wall, and a leaf or a sash in it."""

from collections.abc import Callable
from dataclasses import dataclass

from . import materials as m
from .materials import Material
from .mesh import Mesh, Piece, joined
from .shapes import box, panel
from .vector import Span, about, rounded

DEPTH = 0.12  # The program makes a frame as deep as its wall needs.
JAMB = 0.04
LEAF = 0.04
PLAY = 0.003  # Between a door's leaf and its frame.
UNDERCUT = 0.008


def _ring(x: Span, y: Span, z: Span, border: float, material: Material, bottom: float) -> Piece:
    between = (x[0] + border, x[1] - border)
    sides = [box(span, y, z, material) for span in ((x[0], between[0]), (between[1], x[1]))]
    rails = [(y[1] - border, y[1])] + ([(y[0], y[0] + bottom)] if bottom else [])
    return sides + [box(between, span, z, material) for span in rails]


def _handles(width: float) -> Mesh:
    """On both faces, at the edge toward +X."""
    x = width / 2 - 0.06
    return joined(
        box(across, about(1.02, height), (min(side * near, side * far), max(side * near, side * far)), m.STEEL)
        for side in (-1, 1)
        for across, height, near, far in (
            (about(x, 0.045), 0.045, LEAF / 2, 0.027),
            (about(x, 0.016), 0.016, 0.027, 0.055),
            ((x - 0.115, x + 0.009), 0.018, 0.055, 0.07),
        )
    )


def _door_leaf(material: Material, glazed: bool = False) -> Callable[[float, float], Mesh]:
    def build(width: float, height: float) -> Mesh:
        stile, rail, z = 0.11, (0.93, 1.09), about(0, LEAF)
        inner = about(0, width - 2 * stile)
        upper = (rail[1], height - stile)
        pieces = _ring(about(0, width), (0, height), z, stile, material, 0.2)
        pieces += [box(inner, rail, z, material), box(inner, (0.2, rail[0]), about(0, 0.016), material)]
        pieces.append(panel(inner, upper, 0, m.GLASS) if glazed else box(inner, upper, about(0, 0.016), material))
        return joined(pieces) + _handles(width)

    return build


def _sashes(count: int) -> Callable[[float, float], Mesh]:
    def build(width: float, height: float) -> Mesh:
        bar = 0.04
        pieces = []
        for i in range(count):
            x = (width * (i / count - 0.5), width * ((i + 1) / count - 0.5))
            pieces += _ring(x, (0, height), about(0, 0.05), bar, m.TRIM, bar)
            pieces.append(panel((x[0] + bar, x[1] - bar), (bar, height - bar), 0, m.GLASS))
        return joined(pieces)

    return build


@dataclass(frozen=True)
class Fitting:
    id: str
    label: str
    width: float  # Of the opening, like the height.
    height: float
    leaf: Callable[[float, float], Mesh] | None = None
    sill: float | None = None  # A door has none.
    material: Material = m.TRIM

    def _frame(self) -> Piece:
        bottom = 0 if self.sill is None else JAMB
        return _ring(about(0, self.width), (0, self.height), about(0, DEPTH), JAMB, self.material, bottom)

    def _leaf_size(self) -> tuple[float, float]:
        if self.sill is None:
            return self.width - 2 * (JAMB + PLAY), self.height - JAMB - PLAY - UNDERCUT
        return self.width - 2 * JAMB, self.height - 2 * JAMB

    def models(self) -> dict[str, Mesh]:
        leaf = {f"{self.id}_leaf": self.leaf(*self._leaf_size())} if self.leaf else {}
        return {self.id: joined(self._frame())} | leaf

    def entry(self) -> dict[str, object]:
        fitting: dict[str, object] = {"sill": self.sill or 0}
        if self.leaf:
            fitting |= {"leaf": f"{self.id}_leaf.obj", "leaf_at": (0, JAMB, 0)}
        if self.leaf and self.sill is None:
            fitting["leaf_at"] = rounded((0, UNDERCUT, (LEAF - DEPTH) / 2))
            fitting["hinge"] = rounded((-self._leaf_size()[0] / 2, 0, -LEAF / 2))
        bounds = [mesh.bounds for mesh in self._frame()]
        return {
            "id": self.id,
            "label": self.label,
            "category": "Doors and windows",
            "model": f"{self.id}.obj",
            "boxes": [{"at": rounded(each.centre, 5), "size": rounded(each.size)} for each in bounds],
            "upright": True,
            "fitting": fitting,
        }


FITTINGS = (
    Fitting("door", "Door", 0.9, 2.1, _door_leaf(m.TRIM)),
    Fitting("narrow_door", "Narrow door", 0.8, 2.1, _door_leaf(m.TRIM)),
    Fitting("glazed_door", "Glazed door", 0.9, 2.1, _door_leaf(m.OAK, glazed=True), material=m.OAK),
    Fitting("front_door", "Front door", 1.0, 2.1, _door_leaf(m.DEEP_TEAL)),
    Fitting("doorway", "Doorway", 1.2, 2.1, material=m.OAK),
    Fitting("window", "Window", 1.2, 1.2, _sashes(2), 0.9),
    Fitting("small_window", "Small window", 0.6, 0.6, _sashes(1), 1.5),
    Fitting("wide_window", "Wide window", 2.0, 1.25, _sashes(3), 0.85),
    Fitting("tall_window", "Tall window", 1.6, 2.1, _sashes(2), 0),
)
