"""Reference coverage for outlined text: the glyphs' non-zero fill, and that fill grown by a disc.

Units are pixels, y points down, and pixel (i, j) is the square [i, i+1] x [j, j+1]. Coverage is plain
area, without gamma or hinting. It agrees with 64x point sampling to within 3/255.
"""

import math
from collections.abc import Callable

import numpy as np
import shapely
import uharfbuzz as hb
from fontTools.pens.basePen import BasePen
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

TOLERANCE = 0.002  # The greatest gap between a curve or arc and its polygon.

Point = tuple[float, float]
Glyph = tuple[int, Point]
Coordinates = NDArray[np.float64]
Levels = NDArray[np.int_]
Cutter = Callable[[Coordinates], Coordinates]  # From the controls of a cubic to points inside it.


def shape(font: hb.Font, text: str, size: float, direction: str | None = None) -> list[Glyph]:
    """HarfBuzz's glyph ids and origins for one run, in visual order."""
    buffer, scale = hb.Buffer(), size / font.face.upem
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.direction = direction or buffer.direction
    hb.shape(font, buffer)
    x, y, glyphs = 0, 0, []
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions):
        glyphs.append((info.codepoint, ((x + at.x_offset) * scale, -(y + at.y_offset) * scale)))
        x, y = x + at.x_advance, y + at.y_advance
    return glyphs


def on_cubic(controls: Coordinates, places: Coordinates) -> Coordinates:
    (a, b, c, d), t = controls, places[:, None]
    points: Coordinates = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
    return points


def _evenly(controls: Coordinates) -> Coordinates:
    bend = np.hypot(*np.diff(controls, 2, axis=0).T).max()
    steps = max(1, math.ceil(math.sqrt(0.75 * bend / TOLERANCE)))
    return on_cubic(controls, np.arange(1, steps) / steps)


def ink(font: hb.Font, glyphs: list[Glyph], size: float, cut: Cutter = _evenly) -> BaseGeometry:
    """The union of the filled glyphs."""
    filled = []
    for glyph, origin in glyphs:
        pen = _Flattener(size / font.face.upem, origin, cut)
        font.draw_glyph_with_pen(glyph, pen)
        filled.append(_non_zero([np.array(c + c[:1]) for c in pen.contours if len(c) > 2]))
    return shapely.union_all(filled)


def grow(area: BaseGeometry, width: float) -> BaseGeometry:
    """The area plus one capsule an edge. `area.buffer` would first simplify its input."""
    if width == 0 or area.is_empty:
        return area
    steps = max(4, math.ceil(math.pi / 4 / math.acos(max(0.0, 1 - TOLERANCE / width))))
    capsules = shapely.buffer(shapely.linestrings(_edges(rings(area))), width, quad_segs=steps)
    return shapely.union_all([area, shapely.union_all(capsules)])


def coverage(area: BaseGeometry, canvas: tuple[int, int]) -> Levels:
    """How much of each pixel the area covers, 0 to 255, indexed [row, column]."""
    width, height = canvas
    cells = np.zeros((height + 1, width + 2))
    if boundary := rings(shapely.orient_polygons(area)):
        a, b = _edges(boundary).transpose(1, 0, 2)
        edges, cuts = [np.arange(len(a))] * 2, [np.zeros(len(a)), np.ones(len(a))]
        for axis in (0, 1):  # Cut each edge at every grid line, so that a piece lies in one pixel.
            low = np.floor(np.minimum(a[:, axis], b[:, axis]))
            count = (np.floor(np.maximum(a[:, axis], b[:, axis])) - low).astype(int)
            edge = np.repeat(np.arange(len(a)), count)
            line = low[edge] + 1 + np.arange(count.sum()) - (count.cumsum() - count)[edge]
            edges.append(edge)
            cuts.append((line - a[edge, axis]) / (b - a)[edge, axis])
        edge, cut = np.concatenate(edges), np.concatenate(cuts)
        order = np.lexsort((cut, edge))
        edge, cut = edge[order], cut[order]
        points = np.clip(a[edge] + cut[:, None] * (b - a)[edge], 0, canvas)
        same_edge = edge[1:] == edge[:-1]
        middle = (points[1:] + points[:-1])[same_edge] / 2
        rise = (points[:-1, 1] - points[1:, 1])[same_edge]
        column, row = middle.astype(int).T
        np.add.at(cells, (row, column), rise * (column + 1 - middle[:, 0]))
        np.add.at(cells, (row, column + 1), rise * (middle[:, 0] - column))
    covered: NDArray[np.float64] = cells.cumsum(axis=1)[:height, :width].clip(0, 1)
    return np.rint(255 * covered).astype(int)


class _Flattener(BasePen):  # type: ignore[misc]  # fontTools ships no types.
    """Collects contours as polylines in pixels."""

    def __init__(self, scale: float, origin: Point, cut: Cutter) -> None:
        super().__init__()
        self.cut = cut
        self.scale, self.origin = np.array([scale, -scale]), np.array(origin)
        self.contours: list[list[Coordinates]] = []

    def _moveTo(self, p: Point) -> None:
        self.contours.append([p * self.scale + self.origin])

    def _lineTo(self, p: Point) -> None:
        self.contours[-1].append(p * self.scale + self.origin)

    def _curveToOne(self, p1: Point, p2: Point, p3: Point) -> None:
        controls = np.array([self._getCurrentPoint(), p1, p2, p3]) * self.scale + self.origin
        self.contours[-1] += [*self.cut(controls), controls[3]]


def _non_zero(rings: list[Coordinates]) -> BaseGeometry:
    """Cuts the plane along the rings and keeps the faces whose winding number is not zero."""
    if not rings:
        return shapely.Polygon()
    lines = shapely.union_all([shapely.LineString(ring) for ring in rings], grid_size=2**-20)
    edges, kept = _edges(rings), []
    for face in shapely.get_parts(shapely.polygonize(shapely.get_parts(lines))):
        a, b = (edges - face.representative_point().coords[0]).transpose(1, 2, 0)
        turn = np.arctan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]).sum()
        if abs(turn) > math.pi:
            kept.append(face)
    return shapely.union_all(kept)


def rings(area: BaseGeometry) -> list[Coordinates]:
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(area))]


def _edges(rings: list[Coordinates]) -> Coordinates:
    """The edges of closed rings, indexed [edge, end, axis]."""
    return np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
