"""The `clustersteps` command."""

import sys

from .commands import execute


def main() -> None:
    sys.exit(execute(sys.argv[1:]))
