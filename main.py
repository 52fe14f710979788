"""`python main.py` and `chalkstep` both start here."""

from visualiser.cli import main

__all__ = ["main"]

if __name__ == "__main__":
    main()
