"""Importing pandas, and reading a table with it."""

from importlib import import_module

from benchmarks.probe import answer, request, timed_ms

if __name__ == "__main__":
    answer(read=timed_ms(lambda: import_module("pandas").read_csv(request()["data"])))
