"""The `rimlight` command."""

import signal
import sys

from . import _core


def main() -> int:
    # The command never returns to Python while it runs, so Python's handler would never get to raise.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.command(["rimlight", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
