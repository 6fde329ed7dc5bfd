"""Runs kiosk.toml: sends it the menu, takes its orders, and prints each for the kitchen.

Its arguments go to `rimlight show`, as in `python3 backend.py --fullscreen`.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent

Table = dict[str, Any]


class Shop:
    def __init__(self, menu: Table) -> None:
        self.prices: dict[str, int] = {product["sku"]: product["cents"] for product in menu["products"]}
        self.stock: dict[str, int] = dict(menu["stock"])
        self.number = 100

    def take(self, order: Table) -> Table:
        """Takes an order if all of it is in stock. Returns what changes in the screen's data."""
        counts: dict[str, int] = {sku: line["count"] for sku, line in order["basket"].items() if line["count"]}
        if any(count > self.stock[sku] for sku, count in counts.items()):
            return {"stock": self.stock, "visit": {"paying": False, "refused": True}}

        # A real shop would charge the card here.
        cents = sum(self.prices[sku] * count for sku, count in counts.items())
        for sku, count in counts.items():
            self.stock[sku] -= count
        self.number += 1
        print(json.dumps({"number": self.number, "items": counts, "away": order["away"], "cents": cents}), flush=True)
        receipt = {"number": self.number, "cents": cents, "minutes": 2 + sum(counts.values())}
        return {"stock": self.stock, "visit": {"paying": False, "confirming": False, "receipt": receipt}}


def main() -> int:
    menu = json.loads((FOLDER / "menu.json").read_text(encoding="utf-8"))
    shop = Shop(menu)
    command = ["rimlight", "show", str(FOLDER / "kiosk.toml"), "--exit-on-eof", *sys.argv[1:]]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as screen:
        assert screen.stdout
        for line in screen.stdout:
            match json.loads(line):
                case {"event": "ready"}:
                    data = menu
                case {"event": "emitted", "name": "order", "value": order}:
                    data = shop.take(order)
                case _:
                    continue
            print(json.dumps({"data": data}), file=screen.stdin, flush=True)
    return screen.returncode


if __name__ == "__main__":
    sys.exit(main())
