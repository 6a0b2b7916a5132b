"""``python -m ggt`` is the ``ggt`` command."""

import sys

from ggt.cli import main

if __name__ == "__main__":
    sys.exit(main())
