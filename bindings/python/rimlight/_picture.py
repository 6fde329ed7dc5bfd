"""Pictures, to and from NumPy and Pillow, neither of which is needed."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from . import _core
from ._error import Error

if TYPE_CHECKING:
    import PIL.Image


def is_picture(value: object) -> bool:
    """An array of one dimension is a list, as of a chart's values."""
    return isinstance(value, Picture) or _is_pillow(value) or getattr(value, "ndim", 0) > 1


def _is_pillow(value: object) -> bool:
    return any(kind.__module__ == "PIL.Image" and kind.__name__ == "Image" for kind in type(value).__mro__)


def _pixels_of(source: Any) -> _core.Pixels:
    if isinstance(source, _core.Pixels):
        return source
    if isinstance(source, Picture):
        return source._pixels
    if _is_pillow(source):
        if source.mode.startswith(("I", "F")):
            raise Error(f"a picture has 8 bits a channel, and Pillow would clip this one of the mode {source.mode}")
        return _core.Pixels(source.width, source.height, 4, source.convert("RGBA").tobytes())
    try:
        view = memoryview(source)
    except (TypeError, ValueError):
        raise Error(f"a picture is an array or a Pillow image, and this is a {type(source).__name__}") from None
    if view.format != "B" or view.shape is None or view.ndim not in (2, 3):
        found = f"the shape {view.shape} and the type {getattr(source, 'dtype', view.format)}"
        hint = "; for a list of lists, use `tolist`"
        raise Error(f"a picture's array is height by width by channels, of uint8, and this has {found}{hint}")
    height, width, channels = (*view.shape, 1)[:3]
    return _core.Pixels(width, height, channels, view.tobytes())


class Picture:
    """Pixels of red, green, blue and straight alpha, which never change.

    `numpy.asarray` takes one, and gives height by width by 4.
    """

    __module__ = "rimlight"

    def __init__(self, source: object) -> None:
        """Copies a Pillow image, or an array of uint8 that is grey, grey and alpha, RGB or RGBA."""
        self._pixels: _core.Pixels = _pixels_of(source)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self._pixels.size

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a PNG, whole or not at all. For any other format, go through `to_pillow`."""
        if os.path.splitext(path)[1].lower() not in ("", ".png"):
            raise Error(f"{os.fspath(path)}: only a PNG can be saved; for any other format use `to_pillow().save`")
        self._pixels.save(path)

    def to_png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._pixels.png()

    def to_pillow(self) -> PIL.Image.Image:
        """A copy, in the mode RGBA."""
        import PIL.Image

        return PIL.Image.frombytes("RGBA", self.size, self.tobytes())

    def tobytes(self) -> bytes:
        """Its rows from the top, at four bytes a pixel."""
        return self._pixels.rgba()

    @property
    def __array_interface__(self) -> dict[str, object]:
        width, height = self.size
        # With strides, Pillow's `fromarray` asks `tobytes` for the pixels.
        layout = {"shape": (height, width, 4), "strides": (4 * width, 4, 1), "typestr": "|u1"}
        return {**layout, "data": bytearray(self.tobytes()), "version": 3}

    def _repr_png_(self) -> bytes:
        """Shows it in a notebook."""
        return self.to_png()

    def __eq__(self, other: object) -> bool:
        return self._pixels == other._pixels if isinstance(other, Picture) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.size, self.tobytes())

    def __repr__(self) -> str:
        return "<rimlight.Picture {}x{}>".format(*self.size)


def _restore(size: tuple[int, int], rgba: bytes) -> Picture:
    return Picture(_core.Pixels(*size, 4, rgba))
