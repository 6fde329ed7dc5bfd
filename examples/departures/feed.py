"""Feeds board.toml a made-up timetable.

With a number of seconds as its argument, it writes that much of a script at once,
for `rimlight render --steps`.
"""

import json
import random
import sys
import time
from collections.abc import Callable, Iterator

PLACES = ["Zürich HB", "Genève-Aéroport", "Basel SBB", "Milano Centrale", "Chur", "Lugano"]
HEADWAY = 4 * 60

Step = dict[str, object]
Calendar = Callable[[float], time.struct_time]


def train(number: int, calendar: Calendar) -> dict[str, str]:
    luck = random.Random(number)
    return {
        "time": time.strftime("%H:%M", calendar(number * HEADWAY)),
        "train": f"{luck.choice(['IC', 'IR', 'RE'])} {luck.randint(1, 999)}",
        "place": PLACES[number % len(PLACES)],
        "remark": luck.choice(["", "", "", f"About {luck.randint(2, 40)} min late"]),
        "platform": str(luck.randint(1, 16)),
    }


def updates(seconds: Iterator[int], calendar: Calendar) -> Iterator[list[Step]]:
    """One line for each second, which the screen applies whole."""
    shown = None
    for now in seconds:
        line: list[Step] = [{"set": "clock", "text": time.strftime("%T", calendar(now))}]
        first = now // HEADWAY + 1
        if first != shown:
            trains = [train(first + row, calendar) for row in range(8)]
            line.append({"set": "trains", "items": trains})
            shown = first
        yield line


def ticks() -> Iterator[int]:
    while True:
        yield int(time.time())
        time.sleep(1 - time.time() % 1)


if len(sys.argv) > 1:
    for line in updates(iter(range(8 * 3600, 8 * 3600 + int(sys.argv[1]))), time.gmtime):
        print(json.dumps([*line, {"wait": 1}]))
else:
    for line in updates(ticks(), time.localtime):
        print(json.dumps(line), flush=True)
