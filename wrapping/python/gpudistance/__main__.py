"""`python -m gpudistance` is the `gpudistance` command."""

import sys

from ._program import main

if __name__ == "__main__":
    sys.exit(main())
