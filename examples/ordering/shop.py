"""The shop behind kiosk.toml: it has the menu and the stock, takes orders, and prints each for the kitchen."""

import json
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
SCENE = FOLDER / "kiosk.toml"

Table = dict[str, Any]


class Shop:
    def __init__(self) -> None:
        self.menu: Table = json.loads((FOLDER / "menu.json").read_text(encoding="utf-8"))
        self.prices: dict[str, int] = {product["sku"]: product["cents"] for product in self.menu["products"]}
        self.stock: dict[str, int] = dict(self.menu["stock"])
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
