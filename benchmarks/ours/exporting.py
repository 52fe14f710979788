"""Exports the first steps of a k-means run as a GIF, timed, and as a web page, weighed."""

from pathlib import Path

from PIL import Image

import visualiser.export.gif  # noqa: F401
from benchmarks.probe import answer, request, timed_ms
from visualiser.cli import commands


def main() -> None:
    asked = request()

    def export(name: str, *options: str) -> None:
        steps = ["--to", str(asked["steps"] - 1)]
        words = ["export", *asked["arguments"], *steps, *options, "-o", name]
        commands(words, standalone_mode=False)

    ms = timed_ms(lambda: export("ours.gif", "--size", "x".join(map(str, asked["size"]))))
    with Image.open("ours.gif") as gif:
        answer(gif=ms, frames=gif.n_frames)
    export("ours.html")
    answer(page=Path("ours.html").stat().st_size / 1e6)


main()
