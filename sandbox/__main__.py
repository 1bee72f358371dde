"""`python -m sandbox`, for where pip's scripts are not on the path."""

import sys

from sandbox.cli import main

if __name__ == "__main__":
    sys.exit(main())
