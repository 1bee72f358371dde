"""What the keyboard calls the key for shortcuts."""

import sys

CTRL = "Cmd" if sys.platform == "darwin" else "Ctrl"
