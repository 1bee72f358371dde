"""Least Action, run from a checkout: the same command as the installed `sandbox`."""

import sys

from sandbox.cli import main

if __name__ == "__main__":
    sys.exit(main())
