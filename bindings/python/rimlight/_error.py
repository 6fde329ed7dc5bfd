"""The one exception that bad input raises."""

from __future__ import annotations


class Error(Exception):
    """A scene, a step, a value or a file is not valid, or the screen cannot be had.

    `file`, `line` and `column` are None unless it has a place in a text.
    """

    __module__ = "rimlight"

    def __init__(self, message: str, place: tuple[str, int, int] | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.file: str | None = place[0] if place else None
        self.line: int | None = place[1] if place else None
        self.column: int | None = place[2] if place else None

    def __str__(self) -> str:
        return self.message if self.file is None else f"{self.file}:{self.line}:{self.column}: {self.message}"
