"""What the tests of Python and of C share: the goldens, and the manual's code."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parent.parent
FORMATS = ("mono1", "gray4", "inks2", "inks2-planes")


@dataclass
class Case:
    golden: Path
    scene: Path
    steps: Path | None
    format: str | None


def cases() -> Iterator[Case]:
    """Each golden that `rimlight test` checks, with the scene and the steps that it is of."""
    for folder in ("golden", "tests/frozen", "examples/room-sign"):
        for golden in sorted((REPOSITORY / folder).rglob("*.golden.png")):
            parts = golden.name.split(".")[:-2]
            panel = parts.pop() if parts[-1] in FORMATS else None
            [scene] = golden.parent.glob(f"{parts[0]}.scene.*")
            steps = golden.with_name(".".join([*parts, "steps.jsonl"])) if len(parts) > 1 else None
            yield Case(golden, scene, steps, panel)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "case" in metafunc.fixturenames:
        found = list(cases())
        assert len(found) > 150
        metafunc.parametrize("case", found, ids=lambda case: str(case.golden.relative_to(REPOSITORY)))


@pytest.fixture
def manual(tmp_path: Path) -> Callable[[str], Path]:
    """Writes each block of a page that follows a paragraph starting "In `NAME`", and gives their folder."""

    def save(page: str) -> Path:
        text = (REPOSITORY / "docs" / page).read_text(encoding="utf-8")
        files = re.findall(r"^In `([^`]+)`[^\n]*(?:\n[^\n]+)*\n\n```\w+\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
        for name, code in files:
            (tmp_path / name).write_text(code, encoding="utf-8")
        return tmp_path

    return save
