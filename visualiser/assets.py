"""The assets folder, which sits beside this package both in a checkout and once installed."""

from pathlib import Path

ASSETS: Path = Path(__file__).resolve().parent.parent / "assets"
