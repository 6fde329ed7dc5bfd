"""Feeds board.toml a made-up timetable, on standard output or through the socket of `rimlight show --listen`."""

import argparse
import contextlib
import json
import random
import socket
import sys
import threading
import time
from typing import TextIO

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


def write_script(seconds: int) -> None:
    for now in range(SCRIPT_START, SCRIPT_START + seconds):
        news = [timetable(now)] if now % HEADWAY == 0 else []
        print(json.dumps([*news, {"wait": 1}]))


def feed(steps: TextIO) -> None:
    # Trains that have not changed cost the board nothing, and a write is how this learns that the board has gone.
    while True:
        print(json.dumps(timetable(int(time.time()))), file=steps, flush=True)
        time.sleep(1 - time.time() % 1)


def log_errors(events: TextIO) -> None:
    """On a socket, only the client that sent a step hears that it was refused."""
    with contextlib.suppress(ConnectionError):
        for event in map(json.loads, events):
            if event["event"] == "error":
                print(event["message"], file=sys.stderr)


def feed_socket(path: str) -> None:
    try:
        with socket.socket(socket.AF_UNIX) as board:
            board.connect(path)
            threading.Thread(target=log_errors, args=[board.makefile(encoding="utf-8")], daemon=True).start()
            feed(board.makefile("w", encoding="utf-8"))
    except OSError as cause:
        sys.exit(f"{path}: cannot reach the board: {cause.strerror}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    ways = parser.add_mutually_exclusive_group()
    ways.add_argument("seconds", type=int, nargs="?", help="write so much of a script at once, for `render --steps`")
    ways.add_argument("--socket", metavar="PATH", help="connect to this socket")
    arguments = parser.parse_args()
    if arguments.seconds is not None:
        write_script(arguments.seconds)
    elif arguments.socket:
        feed_socket(arguments.socket)
    else:
        feed(sys.stdout)


if __name__ == "__main__":
    main()
