"""Feeds board.toml a made-up timetable.

With a number of seconds as its argument, it writes that much of a script at once,
for `rimlight render --steps`.
"""

import json
import random
import sys
import time

PLACES = ["Zürich HB", "Genève-Aéroport", "Basel SBB", "Milano Centrale", "Chur", "Lugano"]
HEADWAY = 4 * 60
# Where the clock of `rimlight render` starts: 2000-01-01T12:00:00Z.
SCRIPT_START = 946_728_000


def train(number: int) -> dict[str, object]:
    luck = random.Random(number)
    return {
        "leaves": number * HEADWAY,
        "name": f"{luck.choice(['IC', 'IR', 'RE'])} {luck.randint(1, 999)}",
        "place": PLACES[number % len(PLACES)],
        "delay": luck.choice([0, 0, 0, luck.randint(2, 40)]),
        "platform": luck.randint(1, 16),
    }


def timetable(now: int) -> dict[str, object]:
    """The step that gives the board the next trains."""
    first = now // HEADWAY + 1
    return {"data": {"trains": [train(first + row) for row in range(8)]}}


if len(sys.argv) > 1:
    for now in range(SCRIPT_START, SCRIPT_START + int(sys.argv[1])):
        news = [timetable(now)] if now % HEADWAY == 0 else []
        print(json.dumps([*news, {"wait": 1}]))
else:
    # Trains that have not changed cost the board nothing, and a write is how this learns that the board has gone.
    while True:
        print(json.dumps(timetable(int(time.time()))), flush=True)
        time.sleep(1 - time.time() % 1)
