"""Reference shapes for mitred and bevelled outlines.

The glyphs are cut into fine chords and united as polygons, so that only the ink's true boundary is left. Each chord then gets
a band, and each convex corner its join. rimlight never unites glyphs, and works on the curves themselves.
"""

import math

import numpy as np
import shapely
import uharfbuzz as hb
from shapely.geometry.base import BaseGeometry

import geometry
from geometry import Coordinates, Glyph

ZOOM = 2.0**16  # Polygons are united on a grid, on which a corner's short chords must keep their directions.


def grown(font: hb.Font, glyphs: list[Glyph], size: float, width: float, limit: float) -> BaseGeometry:
    """The ink with its outline. A mitre of more than `limit` widths is a bevel, so with 1 all are."""
    turn = 2 * math.acos(1 - geometry.TOLERANCE / width)
    inside_curves = [np.empty((0, 2))]

    def cut(controls: Coordinates) -> Coordinates:
        inside_curves.append(_chords(controls, turn))
        return inside_curves[-1]

    zoomed = [(glyph, (x * ZOOM, y * ZOOM)) for glyph, (x, y) in glyphs]
    ink = shapely.orient_polygons(geometry.ink(font, zoomed, size * ZOOM, cut))
    smooth = shapely.MultiPoint(np.concatenate(inside_curves))
    shapely.prepare(smooth)
    parts = [part for ring in geometry.rings(ink) for part in _around(ring[:-1], width * ZOOM, limit, smooth)]
    return shapely.transform(shapely.union_all([ink, *shapely.make_valid(parts)]), lambda points: points / ZOOM)


def _chords(controls: Coordinates, turn: float) -> Coordinates:
    """Points inside a cubic, between which it turns by about `turn` at most. The outermost lie very near its ends."""
    points = geometry.on_cubic(controls, np.linspace(0, 1, 4097))
    steps = np.diff(points, axis=0)
    turned = np.abs(np.diff(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0]))))
    strayed = np.sqrt(np.hypot(*steps[1:].T) * turned / (8 * geometry.TOLERANCE * ZOOM))
    counts = np.floor(np.cumsum(np.maximum(turned / turn, strayed)))
    near = 2.0 ** np.array([-17, -9])  # The second is for a curve whose handle has no length.
    places = np.concatenate([near, (np.flatnonzero(np.diff(counts)) + 2) / 4096, 1 - near])
    points = geometry.on_cubic(controls, np.unique(places))
    kept: Coordinates = points[np.minimum(*(np.hypot(*(points - end).T) for end in controls[::3])) > 1e-2]
    return kept


def _around(points: Coordinates, width: float, limit: float, smooth: BaseGeometry) -> list[BaseGeometry]:
    """The bands and the joins of a ring that has the ink on its left. Points in `smooth` are not corners."""
    points = points[np.hypot(*(points - np.roll(points, 1, axis=0)).T) > 1e-4]
    ahead = np.roll(points, -1, axis=0) - points
    after = ahead[:, ::-1] * [1, -1] / np.hypot(*ahead.T)[:, None]
    before = np.roll(after, 1, axis=0)
    cosine = (before * after).sum(axis=1)
    mitre = (before + after) / np.maximum(1 + cosine, 1e-12)[:, None]
    is_corner = ~shapely.dwithin(smooth, shapely.points(points), 1e-4)
    is_convex = before[:, 0] * after[:, 1] > before[:, 1] * after[:, 0]
    arriving, leaving = (points + width * np.where(is_corner[:, None], side, mitre) for side in (before, after))

    bands = np.stack([points, leaving, np.roll(arriving, -1, axis=0), np.roll(points, -1, axis=0)], axis=1)
    tips = np.where((np.hypot(*mitre.T) <= limit)[:, None], points + width * mitre, arriving)
    joins = np.stack([points, arriving, tips, leaving], axis=1)[is_corner & is_convex]
    return list(np.asarray(shapely.polygons(np.concatenate([bands, joins]))))
