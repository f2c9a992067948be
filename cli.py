"""The `clustersteps` command. In a clone, `python cli.py` is the same."""

import sys
from pathlib import Path


def main() -> None:
    # As Streamlit does for the app: the packages beside this file are found by their own names.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from commands.main import execute

    sys.exit(execute(sys.argv[1:]))


if __name__ == "__main__":
    main()
