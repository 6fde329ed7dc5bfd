"""A UI toolkit that draws on the CPU: in a window, on a kiosk's bare screen, or to a picture."""

from ._core import VERSION as __version__
from ._error import Error
from ._picture import Picture
from ._ui import Callback, Event, Ui

__all__ = ["Callback", "Error", "Event", "Picture", "Ui", "__version__"]
