"""Holds a built `rimlight` against HarfBuzz and exact geometry: `check.py PATH/TO/rimlight [--all]`.

A white label with a red outline is drawn on black, so green is the fill's coverage and red is the
grown shape's. HarfBuzz shifts a TrueType glyph whose left bearing differs from its xMin and ttf-parser
does not, so the cases avoid such glyphs (DejaVu has some).
"""

import itertools
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import uharfbuzz as hb
from PIL import Image

import corners
import geometry

MAX_ERROR = 16  # Of 255, in any pixel: this rules out holes and spill too.
MAX_EDGE_MEAN = 4.0


@dataclass(frozen=True)
class Case:
    font: Path
    text: str
    size: float
    width: float
    weight: int = 400
    join: str = "round"
    limit: float = 4
    is_vertical: bool = False


def installed(name: str) -> Path:
    files = subprocess.check_output(["fc-list", "--format", "%{file}\n"], text=True)
    for file in map(Path, files.splitlines()):
        if file.name == name:
            return file
    sys.exit(f"{name} is not installed; `.ci/run` names the packages")


def cases() -> Iterator[Case]:
    samples = [
        ("Inter-Regular.otf", "ij. Hi8!", 400),
        ("Inter-Thin.otf", "Wave:i%", 100),
        ("Inter-roman.var.ttf", "A4#&tfe", 900),
        ("NotoNaskhArabic-Regular.ttf", "تثبيت شيء", 400),
        ("NotoSerifCJK-Regular.ttc", "警鬱。愛", 400),
        ("LiberationSerif-Italic.ttf", "office; jig", 400),
        ("NotoSansDevanagari-Regular.ttf", "क्षत्रिय", 400),
        ("NotoSans-Regular.ttf", ".", 400),
    ]
    for name, text, weight in samples:
        font = installed(name)
        for size, width in itertools.product((12, 24, 64, 200), (0.5, 1, 2, 4, 10, 40)):
            for join in ("round", "miter", "bevel"):
                yield Case(font, text, size, width, weight, join)
        for limit in (1.6, 30):
            yield Case(font, text, 64, 3, weight, "miter", limit)
    columns = ["縦書き「かぎ」、ラーメン。", "ちょっと（括弧）〜！", "竖排《文字》，好。"]
    for name, text in itertools.product(("NotoSansCJK-Regular.ttc", "NotoSerifCJK-Regular.ttc"), columns):
        yield Case(installed(name), text, 40, 2, is_vertical=True)


def draw(binary: str, case: Case, canvas: tuple[int, int], margin: int) -> tuple[list[geometry.Glyph], geometry.Levels]:
    """The glyphs that `inspect` reports, and the pixels that `render` draws."""
    label = {
        "kind": "label",
        "id": "text",
        "text": case.text,
        "font": case.font.name,
        "font-size": case.size,
        "font-weight": case.weight,
        "color": "#ffffff",
        "outline": {"width": case.width, "color": "#ff0000", "join": case.join, "miter-limit": case.limit},
        "writing-mode": "vertical-rl" if case.is_vertical else "horizontal-tb",
        "position": [margin + 0.3, margin + 0.4],
    }
    with tempfile.TemporaryDirectory() as folder:
        scene, image = Path(folder, "scene.json"), Path(folder, "out.png")
        scene.write_text(json.dumps({"background": "#000000", "fonts": [str(case.font)], "children": [label]}))
        common = [str(scene), "--size", "{}x{}".format(*canvas), "--no-system-fonts"]
        report = json.loads(subprocess.check_output([binary, "inspect", *common]))
        subprocess.run([binary, "render", *common, "-o", str(image)], check=True, stdout=subprocess.DEVNULL)
        pixels = np.asarray(Image.open(image).convert("RGB")).astype(int)
    node = next(node for node in report["nodes"] if node.get("id") == "text")
    return [(g["id"], tuple(g["origin"])) for line in node["lines"] for g in line["glyphs"]], pixels


def fault(binary: str, case: Case) -> str | None:
    """What is wrong with the case, if anything."""
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(case.font))))
    font.set_variations({"wght": case.weight})
    expected = geometry.shape(font, case.text, case.size, "ttb" if case.is_vertical else None)
    margin = math.ceil(case.width * (case.limit if case.join == "miter" else 1) + case.size / 2) + 2
    run = max(origin[case.is_vertical] for _, origin in expected)
    along, across = math.ceil(run + 1.5 * case.size) + 2 * margin, math.ceil(2 * case.size) + 2 * margin
    canvas = (across, along) if case.is_vertical else (along, across)
    drawn, pixels = draw(binary, case, canvas, margin)

    if [glyph for glyph, _ in drawn] != [glyph for glyph, _ in expected]:
        return f"glyphs {[g for g, _ in drawn]}, HarfBuzz has {[g for g, _ in expected]}"
    offsets = np.array([at for _, at in drawn]) - np.array([at for _, at in expected])
    drift = np.ptp(offsets, axis=0).max()
    if drift > 0.3 + 0.002 * case.size:
        return f"glyphs lie up to {drift:.2f} px from HarfBuzz's positions"

    ink = geometry.ink(font, drawn, case.size)
    if case.join == "round":
        grown = geometry.grow(ink, case.width)
    else:
        grown = corners.grown(font, drawn, case.size, case.width, case.limit if case.join == "miter" else 1)
    for part, area, channel in (("fill", ink, 1), ("outline", grown, 0)):
        truth = geometry.coverage(area, canvas)
        edge = (truth > 0) & (truth < 255)
        if not edge.any():
            return "the reported glyphs lie off the canvas"
        error = np.abs(pixels[..., channel] - truth)
        if error.max() > MAX_ERROR or error[edge].mean() > MAX_EDGE_MEAN:
            holes = ((truth == 255) & (pixels[..., channel] < 230)).sum()
            return f"{part}: worst pixel {error.max()}, edge mean {error[edge].mean():.1f}, {holes} hole pixels"
    return None


def judge(binary: str, all_cases: list[Case]) -> int:
    """Prints each fault and a count; returns the exit status."""
    failed = 0
    with ProcessPoolExecutor() as pool:
        for case, found in zip(all_cases, pool.map(fault, itertools.repeat(binary), all_cases)):
            if found:
                failed += 1
                print(f"{case.font.name} {case.text!r} size {case.size}, {case.join} {case.width}: {found}")
    print(f"outlines: {len(all_cases) - failed} passed, {failed} failed")
    return int(failed > 0)


def is_quick(index: int, case: Case) -> bool:
    """Corners are slow to construct. A step of five meets every size, width and join of each font."""
    return case.join == "round" or case.limit != Case.limit or index % 5 < 2


if __name__ == "__main__":
    wants_all = sys.argv[2:] == ["--all"]
    sys.exit(judge(sys.argv[1], [case for index, case in enumerate(cases()) if wants_all or is_quick(index, case)]))
