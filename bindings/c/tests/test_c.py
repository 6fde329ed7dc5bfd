"""Installs the C libraries with CMake, and builds and runs programs against them as a user would.

RIMLIGHT_PREBUILT may name a folder in which Cargo has built them. Without it, CMake has Cargo do so.
"""

import io
import json
import os
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy
import pytest
from PIL import Image

from conftest import REPOSITORY, Case

FOLDER = Path(__file__).parent.parent
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic"]
SANITIZED = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def run(*words: str | Path, given: bytes = b"", folder: Path | None = None, quiet: bool = False) -> bytes:
    done = subprocess.run(words, input=given, capture_output=True, cwd=folder, check=False)
    assert done.returncode == 0 and not (quiet and done.stderr), done.stderr.decode(errors="replace")
    return done.stdout


@pytest.fixture(scope="session")
def prefix(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Where it is installed, which is not where it was configured for."""
    work = tmp_path_factory.mktemp("installed")
    run("cmake", "-S", FOLDER, "-B", work / "build", f"-DRIMLIGHT_PREBUILT={os.environ.get('RIMLIGHT_PREBUILT', '')}")
    run("cmake", "--build", work / "build")
    run("cmake", "--install", work / "build", "--prefix", work / "prefix")
    return work / "prefix"


def compile_shared(prefix: Path, program: Path, *words: str | Path) -> Path:
    [package] = prefix.rglob("rimlight.pc")
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", package).decode())
    run(*words, *STRICT, "-o", program, *flags, f"-Wl,-rpath,{package.parent.parent}", "-pthread")
    return program


def build_with_cmake(prefix: Path, source: Path, build: Path, *flags: str) -> None:
    run("cmake", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_FLAGS={' '.join(flags)}")
    run("cmake", "--build", build)


@pytest.fixture(scope="session")
def draw(prefix: Path) -> Path:
    return compile_shared(prefix, prefix / "draw", "cc", "-std=c99", FOLDER / "tests/draw.c")


@pytest.mark.parametrize("compiler", [["cc", "-std=c99", *SANITIZED], ["c++", "-std=c++11", "-x", "c++"]], ids=str)
def test_each_function_does_its_job_refuses_bad_arguments_and_prints_nothing(prefix: Path, compiler: list[str]) -> None:
    program = compile_shared(prefix, prefix / "abi", *compiler, FOLDER / "tests/abi.c")
    assert run(program, quiet=True).endswith(b": 12 passed\n")


def test_the_shared_library_exports_just_what_the_header_declares(prefix: Path) -> None:
    [library] = prefix.rglob("librimlight.so")
    exported = set(run("nm", "--dynamic", "--defined-only", "--just-symbols", library).decode().split())
    lines = (prefix / "include/rimlight.h").read_text().splitlines()
    heads = [line.split("(")[0] for line in lines if "(" in line and line[0].isalpha()]
    assert exported == {head.split()[-1].lstrip("*") for head in heads}


def test_the_example_runs_clean_under_address_sanitizer_and_draws_its_golden(prefix: Path, tmp_path: Path) -> None:
    build_with_cmake(prefix, FOLDER / "examples", tmp_path, *STRICT, *SANITIZED)
    frames = run(tmp_path / "hud", quiet=True)
    length = len(frames) // 60
    frame, golden = Image.open(io.BytesIO(frames[33 * length : 34 * length])), REPOSITORY / "golden/harness/c-hud.png"
    if os.environ.get("RIMLIGHT_UPDATE") == "1":
        frame.save(golden)
    assert frame.tobytes() == Image.open(golden).convert("RGB").tobytes()


def test_the_manual_s_program_builds_and_prints_what_it_says(prefix: Path, manual: Callable[[str], Path]) -> None:
    folder = manual("c.md")
    build_with_cmake(prefix, folder, folder / "build", *STRICT)
    assert run(folder / "build/till", folder=folder, quiet=True) == (folder / "printed.txt").read_bytes()


def lines_of(steps: Path) -> list[str]:
    lines = [line for line in steps.read_text(encoding="utf-8").splitlines() if line.strip()[:2] not in ("", "//")]
    included = [json.loads(line)["include"] if line.startswith('{"include"') else None for line in lines]
    return [own for line, name in zip(lines, included) for own in (lines_of(steps.parent / name) if name else [line])]


def test_each_golden_has_the_same_bytes(draw: Path, case: Case) -> None:
    steps = "\n".join(lines_of(case.steps) if case.steps else [])
    drawn = run(draw, case.scene, *([case.format] if case.format else []), given=steps.encode())
    expected = numpy.array(Image.open(case.golden).convert("RGBA"), dtype=numpy.uint32)
    expected[..., :3] = (expected[..., :3] * expected[..., 3:] + 127) // 255
    is_same = drawn == expected.astype(numpy.uint8).tobytes()
    assert is_same
