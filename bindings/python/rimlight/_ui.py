"""A scene, with its steps, its data, its callbacks and its screen."""

from __future__ import annotations

import atexit
import datetime
import inspect
import itertools
import json
import os
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Union

from . import _core
from ._error import Error
from ._interrupts import on_any_signal
from ._picture import Picture
from ._values import iso_format, to_json

#: What the command would print, such as `{"event": "changed", "id": "gift", "value": True}`.
Event = dict[str, Any]
Path = Union[str, "os.PathLike[str]"]
Size = tuple[int, int]
Now = Union[datetime.datetime, str, None]

atexit.register(_core.finish)


class Callback:
    """A callback or a timer that has been added."""

    __module__ = "rimlight"

    def __init__(self, ui: Ui, number: int, registration: _core.Registration) -> None:
        self._ui, self._number, self._registration = weakref.ref(ui), number, registration

    def cancel(self) -> None:
        """Has it called no more."""
        ui = self._ui()
        if ui is not None:
            ui._callbacks.pop(self._number, None)
            ui._tree.cancel(self._registration)


class Ui:
    """A scene. Any thread may use it, also while it runs.

    In each way to load one, `now` starts its wall clock, which is otherwise at noon on 1 January 2000 until it runs.
    Without `system_fonts`, it looks the same on every machine.
    """

    __module__ = "rimlight"

    def __init__(self, *, now: Now = None, system_fonts: bool = True) -> None:
        """An empty scene."""
        self._open(("dict", "{}"), "rimlight", now, system_fonts)

    @classmethod
    def load(cls, path: Path, *, now: Now = None, system_fonts: bool = True) -> Ui:
        """Loads a `.toml` or `.json` file. Paths in it are relative to the file."""
        return cls.__new__(cls)._open(path, os.path.basename(path), now, system_fonts)

    @classmethod
    def from_toml(cls, scene: str, *, now: Now = None, system_fonts: bool = True) -> Ui:
        """Builds a scene from TOML. Paths in it are relative to the current directory."""
        return cls.__new__(cls)._open(("toml", _checked(scene)), "rimlight", now, system_fonts)

    @classmethod
    def from_json(cls, scene: str, *, now: Now = None, system_fonts: bool = True) -> Ui:
        """The same from JSON."""
        return cls.__new__(cls)._open(("json", _checked(scene)), "rimlight", now, system_fonts)

    @classmethod
    def from_dict(cls, scene: Mapping[str, Any], *, now: Now = None, system_fonts: bool = True) -> Ui:
        """The same from a dict of that shape."""
        return cls.__new__(cls)._open(("dict", to_json(scene)), "rimlight", now, system_fonts)

    def _open(self, source: Path | tuple[str, str], title: str, now: Now, system_fonts: bool) -> Ui:
        self._callbacks: dict[int, Callable[..., object]] = {}
        self._numbers = itertools.count()
        self._title = title
        own = weakref.ref(self)

        def dispatch(number: int, event: str | None) -> None:
            ui = own()
            callback = ui._callbacks.get(number) if ui is not None else None
            if callback is not None:
                callback(*([] if event is None else [json.loads(event)]))

        moment = iso_format(now) if isinstance(now, datetime.datetime) else now
        self._tree = _core.Tree(source, moment, system_fonts, dispatch)
        return self

    def set(self, id: str, /, **keys: object) -> None:
        """Sets keys of a node, all or none. `font_size` is `font-size`, and None restores a default.

        Where a key takes a picture's path, it also takes a `Picture`, a Pillow image or an array.
        """
        pictures: list[tuple[str, _core.Pixels]] = []

        def encode(key: str, value: object) -> tuple[str, str]:
            numbers = itertools.count(1)

            # The next picture for this key takes the name, so a stream of them does not pile up.
            def name(picture: Picture) -> str:
                pictures.append((f"<{id} {key} {next(numbers)}>", picture._pixels))
                return pictures[-1][0]

            return key, to_json(value, name)

        self._tree.set(id, [encode(key, value) for key, value in keys.items()], pictures)

    def get(self, id: str, /, *keys: str) -> dict[str, Any]:
        """The keys that are named, or else all, as they are now and as `set` takes them."""
        found: dict[str, Any] = json.loads(self._tree.get(id, list(keys)))
        return found

    def step(self, step: Mapping[str, Any] | Sequence[Mapping[str, Any]] | str) -> None:
        """Plays a step, or a list of them whole or not at all. A text is their JSON.

        Callbacks have run when it returns, unless it is called from one or while the scene runs.
        """
        self._tree.step(_checked(step) if isinstance(step, str) else to_json(step), not isinstance(step, str))

    def play(self, path: Path) -> None:
        """Plays a file of steps, such as a recording."""
        self._tree.play(path)

    def data(self, path: str = "") -> Any:
        """The data at a path such as `basket[0].count`, or all of it. What is not there is None."""
        return json.loads(self._tree.data(path))

    def set_data(self, path: str, value: object) -> None:
        """Sets the data at a path, and makes any tables on the way."""
        self._tree.set_data(path, to_json(value))

    def patch_data(self, patch: Mapping[str, Any] | Sequence[Mapping[str, Any]]) -> None:
        """Applies a JSON Merge Patch, or a JSON Patch if it is a list."""
        self._tree.patch_data(to_json(patch))

    def load_font(self, path: Path) -> None:
        """Loads a font, which text can name, and falls back on for characters that its own fonts lack."""
        self._tree.load_font(path)

    def define_picture(self, name: str, picture: object) -> None:
        """Has a name stand for a picture wherever a step or the data gives a path. None removes the name."""
        self._tree.define_picture(name, None if picture is None else Picture(picture)._pixels)

    def on(self, id: str, signal: str, callback: Callable[[Event], object]) -> Callback:
        """Calls back with the event whenever the node with this id fires this signal."""
        return self._add(_callable(callback), lambda number: self._tree.on_signal(number, (id, signal)))

    def on_event(self, callback: Callable[[Event], object]) -> Callback:
        """Calls back with every event."""
        return self._add(_callable(callback), lambda number: self._tree.on_signal(number, None))

    def on_emit(self, name: str, callback: Callable[[Any], object]) -> Callback:
        """Calls back with the value whenever the step `emit` is played with this name."""
        _callable(callback)
        return self.on("root", "emitted", lambda event: event["name"] == name and callback(event["value"]))

    def on_data(self, path: str, callback: Callable[[Any], object]) -> Callback:
        """Calls back with the data at a path after each change at or below it."""
        _callable(callback)
        own = weakref.proxy(self)
        return self._add(lambda: callback(own.data(path)), lambda number: self._tree.on_data(number, path))

    def after(self, seconds: float, callback: Callable[[], object]) -> Callback:
        """Calls back once, by the scene's clock. That moves while it runs, and with the step `wait`."""
        _callable(callback)
        callbacks, number = self._callbacks, next(self._numbers)

        def once() -> None:
            callbacks.pop(number, None)
            callback()

        return self._add(once, lambda number: self._tree.timer(number, seconds, False), number)

    def every(self, seconds: float, callback: Callable[[], object]) -> Callback:
        """Calls back each time that so many seconds have passed."""
        return self._add(_callable(callback), lambda number: self._tree.timer(number, seconds, True))

    def _add(
        self, callback: Callable[..., object], register: Callable[[int], _core.Registration], number: int | None = None
    ) -> Callback:
        number = next(self._numbers) if number is None else number
        self._callbacks[number] = callback
        try:
            return Callback(self, number, register(number))
        except BaseException:
            self._callbacks.pop(number, None)
            raise

    def render(self, size: Size | None = None, *, scale: float | None = None, format: str | None = None) -> Picture:
        """Draws the scene, as a panel of this format would show it.

        A size in pixels and a scale factor stay the screen's for later steps, unless the scene is running.
        """
        return Picture(self._tree.render(screen(size, scale, format)))

    def render_bytes(
        self, size: Size | None = None, *, format: str, scale: float | None = None, rotate: int = 0
    ) -> bytes:
        """The same as the bytes that such a panel takes, turned clockwise by so many degrees."""
        return self._tree.render_bytes(screen(size, scale, format), rotate)

    def run(self, size: Size | None = None, *, title: str | None = None, **flags: object) -> None:
        """Shows it in a window, or on a kiosk's screen, until it quits. It can then be run again.

        Further keywords are flags of `rimlight show`, such as `fullscreen=True` or `rotate=90`. What a callback
        raises ends it and is raised here, as is the KeyboardInterrupt of Ctrl+C.
        """
        if threading.current_thread() is not threading.main_thread():
            raise Error("a Ui can be run only on the main thread; any other may use it meanwhile")
        flags = {"title": self._title if title is None else title, "size": size, **flags}
        words = [_flag(name, value) for name, value in flags.items() if value is not None and value is not False]
        # Any callback at all has Python run the handlers that are due.
        with on_any_signal(lambda: self.after(0, lambda: None)):
            self._tree.run(words)

    def quit(self) -> None:
        """Ends `run`, or if it is not running, has the next end at once."""
        self._tree.quit()


def screen(size: Size | None, scale: float | None, format: str | None) -> tuple[str | None, str | None, str | None]:
    return None if size is None else _spelt(size), None if scale is None else str(scale), format


def _spelt(value: object) -> str:
    """A pair is a size, and any other sequence a list of numbers."""
    if isinstance(value, (tuple, list)):
        return ("x" if len(value) == 2 else ",").join(map(str, value))
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def _flag(name: str, value: object) -> str:
    flag = "--" + name.replace("_", "-")
    if value is True:
        return flag
    return f"{flag}={value:o}" if name == "socket_mode" and isinstance(value, int) else f"{flag}={_spelt(value)}"


def _checked(text: str) -> str:
    try:
        str.encode(text)
    except (TypeError, UnicodeError) as cause:
        raise Error(f"this is not a text that a scene can take: {cause}") from None
    return text


def _callable(callback: Callable[..., object]) -> Callable[..., object]:
    if not callable(callback) or inspect.iscoroutinefunction(callback):
        raise Error(f"a callback is a plain function, and this is {callback!r}")
    return callback
