"""In a clone, `python cli.py` is the `clustersteps` command."""

from clustersteps.cli import main

if __name__ == "__main__":
    main()
