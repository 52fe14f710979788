"""`algorithms.trace`, with every step recorded: its time and, if asked, its memory."""

import tracemalloc

import algorithms
from benchmarks.probe import answer, arrays, request, timed_ms, within


def main() -> None:
    asked = request()
    (X, y), slider = arrays(asked["data"]), asked["slider"]
    options, counts = asked["parameters"] | asked["preparation"], []

    def trace() -> None:
        counts.append(len(algorithms.trace(asked["algorithm"], X, y, **options)))

    # The imports are start-up, as they are for the peer.
    algorithms.trace(asked["algorithm"], X[:100], None if y is None else y[:100], **options)
    times = []
    for value in within(0.7, slider["values"], 1):
        options[slider["name"]] = value
        times.append(timed_ms(trace))
    answer(trace=times, steps=counts)
    if asked["weighs"]:
        options[slider["name"]] = slider["values"][0]
        tracemalloc.start()
        trace()
        answer(allocated=tracemalloc.get_traced_memory()[1] / 2**20)


if __name__ == "__main__":
    main()
