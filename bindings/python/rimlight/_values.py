"""Python's values as the JSON that the library reads."""

from __future__ import annotations

import dataclasses
import datetime
import decimal
import json
import os
from collections.abc import Callable, Mapping, Sequence

from ._error import Error
from ._picture import Picture, is_picture


def to_json(value: object, name_picture: Callable[[Picture], str] | None = None) -> str:
    def simplify(part: object) -> object:
        if is_picture(part):
            if name_picture is None:
                raise Error("only `set` takes a picture or a 2-D array; use `define_picture`, or else `tolist`")
            return name_picture(Picture(part))
        if isinstance(part, os.PathLike):
            return os.fsdecode(part)
        if isinstance(part, datetime.date):
            return iso_format(part)
        if isinstance(part, decimal.Decimal):
            return float(part)
        if isinstance(part, Mapping):
            return dict(part)
        if dataclasses.is_dataclass(part) and not isinstance(part, type):
            return {field.name: getattr(part, field.name) for field in dataclasses.fields(part)}
        # NumPy's arrays and numbers have this.
        if hasattr(part, "tolist"):
            return part.tolist()
        if isinstance(part, Sequence) and not isinstance(part, (bytes, bytearray)):
            return list(part)
        raise TypeError(f"it has a value of the type {type(part).__name__}")

    try:
        text = json.dumps(value, default=simplify, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
        # This fails for half of a surrogate pair.
        text.encode()
    except (TypeError, ValueError, RecursionError) as cause:
        raise Error(f"a scene cannot take this value: {cause}") from None
    return text


def iso_format(when: datetime.date) -> str:
    """A time with no zone is local, as it is elsewhere in Python."""
    return (when.astimezone(when.tzinfo) if isinstance(when, datetime.datetime) else when).isoformat()
