"""Golden images, for pytest or any other runner."""

from __future__ import annotations

from ._ui import Path, Size, Ui, screen

__all__ = ["assert_golden"]


def assert_golden(
    ui: Ui,
    golden: Path,
    size: Size | None = None,
    *,
    scale: float | None = None,
    format: str | None = None,
    tolerance: int = 0,
    tolerance_pixels: int = 0,
) -> None:
    """Draws as `Ui.render` does but with no system font, and raises AssertionError unless that equals the PNG.

    Each channel may be off by `tolerance` levels, and `tolerance_pixels` pixels by any amount. The frame and a
    picture of the difference go under `target/golden-failures`. With `RIMLIGHT_UPDATE=1` in the environment, a golden
    that is missing or differs is written instead.
    """
    __tracebackhide__ = True
    failure = ui._tree.check_golden(screen(size, scale, format), golden, (tolerance, tolerance_pixels))
    if failure is not None:
        message, has_picture = failure
        advice = "\nIf what was drawn is right, run again with RIMLIGHT_UPDATE=1." if has_picture else ""
        raise AssertionError(message + advice)
