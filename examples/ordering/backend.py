"""Runs the burger kiosk through the pipes of `rimlight show`, as a program in any language can.

Its arguments go to `rimlight show`, as in `python3 backend.py --fullscreen`.
"""

import json
import subprocess
import sys

from shop import SCENE, Shop


def main() -> int:
    shop = Shop()
    command = ["rimlight", "show", str(SCENE), "--exit-on-eof", *sys.argv[1:]]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as screen:
        assert screen.stdout
        for line in screen.stdout:
            match json.loads(line):
                case {"event": "ready"}:
                    data = shop.menu
                case {"event": "emitted", "name": "order", "value": order}:
                    data = shop.take(order)
                case _:
                    continue
            print(json.dumps({"data": data}), file=screen.stdin, flush=True)
    return screen.returncode


if __name__ == "__main__":
    sys.exit(main())
