"""The full-screen interface."""

import os
import sys

# Textual reads this on import. With every key sent as an escape code, an input method's text is
# garbled, and a terminal that loses its connection cannot even type `reset`.
# Its Windows driver asks only for the few keys that are ambiguous, whatever the switch says.
if sys.platform != "win32":
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
