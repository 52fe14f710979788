"""k-means as a GIF by matplotlib's FuncAnimation, with artists that are made once and updated."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation, PillowWriter

from benchmarks.probe import answer, arrays, request, timed_ms


def main() -> None:
    asked = request()
    X, _ = arrays(asked["data"])
    count, rounds = asked["parameters"]["n_clusters"], asked["steps"] // 2
    centres, labels, inertias = [X[:count]], [], []
    for _ in range(rounds):
        distances = ((X[:, None] - centres[-1]) ** 2).sum(axis=2)
        labels.append(distances.argmin(axis=1))
        inertias.append(distances.min(axis=1).sum())
        centres.append(np.array([X[labels[-1] == k].mean(axis=0) for k in range(count)]))

    def save() -> None:
        figure, (stage, chart) = plt.subplots(
            1, 2, figsize=np.divide(asked["size"], 100), dpi=100, width_ratios=(3, 2)
        )
        points = stage.scatter(*X.T, c=labels[0], cmap="tab10", vmin=0, vmax=9)
        marks = stage.scatter(*centres[0].T, c="black", s=150)
        (line,) = chart.plot(inertias, marker="o")
        caption = figure.suptitle("")

        def update(frame: int) -> None:
            now, part = divmod(frame * rounds, asked["frames"])
            points.set_array(labels[now])
            marks.set_offsets(
                centres[now] + (centres[now + 1] - centres[now]) * part / asked["frames"]
            )
            line.set_data(range(now + 1), inertias[: now + 1])
            caption.set_text(f"Round {now + 1}: the inertia is {inertias[now]:,.0f}.")

        FuncAnimation(figure, update, asked["frames"]).save("peer.gif", PillowWriter(fps=16))

    plt.switch_backend("agg")
    answer(gif=timed_ms(save))


main()
