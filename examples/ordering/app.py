"""Runs the burger kiosk through the Python package, in a window or on the console."""

import rimlight
from shop import SCENE, Shop


def build() -> rimlight.Ui:
    shop = Shop()
    ui = rimlight.Ui.load(SCENE)
    ui.patch_data(shop.menu)
    ui.on_emit("order", lambda order: ui.patch_data(shop.take(order)))
    return ui


if __name__ == "__main__":
    build().run(title="Burgers")
