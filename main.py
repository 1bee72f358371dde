"""Least Action, run from a checkout: the same command as the installed `sandbox`."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036, as an older one would fail below without saying why
    sys.exit("Least Action needs Python 3.11 or later, and this is " + sys.version.split()[0])

from sandbox.cli import main

if __name__ == "__main__":
    sys.exit(main())
