"""Reads a run as a student would: its steps at every depth, and the numbers that they show."""

import itertools
import math
import re

import numpy as np
import pytest

from algorithms import Run
from visualiser.i18n import use_language

NUMBER = r"\d+(?:\.\d+)?"
TIMES_TEN = r"\\times 10\^\{(-?\d+)\}"


def named(steps, kind):
    """Each step of this kind, with the step before it."""
    return [
        (steps[index - 1], step) for index, step in enumerate(steps) if type(step).__name__ == kind
    ]


def spread(count, most):
    """Up to `most` indices, from the first to the last. `None` is all of them."""
    if most is None or count <= most:
        return list(range(count))
    return sorted({round(turn * (count - 1) / (most - 1)) for turn in range(most)})


def walk(steps, most=None, run=None, address=()):
    """Steps at every depth, each with its address and the run whose pseudocode it follows.

    Of a long sequence it takes `most`, and the first to name each line.
    """
    run = steps if isinstance(steps, Run) else run
    firsts = {step.line: index for index, step in reversed(list(enumerate(steps)))}
    for index in sorted({*spread(len(steps), most), *firsts.values()}):
        step = steps[index]
        yield (*address, index), step, run
        yield from walk(step.inside, most and 2, run, (*address, index))


def assert_reads_well(text):
    assert text
    assert not re.search(r"[{}–]|\bnan\b|\bNone\b|np\.|\b1 (row|point|other)s\b|  ", text), text


def assert_reads_well_in_each_language(messages):
    for language in ("ja", "en"):
        use_language(language)
        for message in messages:
            assert_reads_well(str(message))


def shown(value):
    """Equal to `value` as it is written, with three significant digits."""
    return pytest.approx(value, rel=5.1e-3, abs=1e-12)


def result_of(formula):
    """The number after a formula's last equals sign."""
    (value,) = numbers_in(formula.rsplit("=", 1)[1])
    return value


def numbers_in(text):
    plain = re.sub(r"(?<=\d),(?=\d)", "", str(text)).replace("−", "-")
    plain = re.sub(TIMES_TEN, r"e\1", plain)
    return [float(found) for found in re.findall(rf"-?{NUMBER}(?:e[-+]?\d+)?", plain)]


def mentions(text, *values):
    written = numbers_in(text)
    return all(shown(value) in written for value in values)


def as_python(side):
    """One side of an equation as a Python expression, or None if it isn't plain arithmetic."""
    side = re.sub(r"\\left|\\right|\\[;,]", "", side)
    side = re.sub(TIMES_TEN, r"e\1", side)
    side = re.sub(r"\|([^|]*)\|", r"abs(\1)", side)
    side = re.sub(r"\\log_2(\\frac\{\d+\}\{\d+\})", r"*log2(\1)", side)
    side = re.sub(r"\\ln(\\frac\{\d+\}\{\d+\})", r"log(\1)", side)
    swaps = {"}{": ")/(", r"\frac": "", r"\times": "*", r"\infty": "inf", "^": "**", "\\": ""}
    for old, new in (swaps | {"{": "(", "}": ")"}).items():
        side = side.replace(old, new)
    rest = re.sub(rf"{NUMBER}(e-?\d+)?|sqrt|log2?|abs|min|max|inf|[-+*/(), ]", "", side)
    is_sum = re.search(r"\d", side) and not re.search(r",$|m..\([^,]*$", side)
    return side if is_sum and not rest else None


def worked_out(expression):
    """Its value, and how far the rounding of its numbers could have moved that."""
    names = {"sqrt": lambda x: math.sqrt(max(x, 0)), "log": math.log, "log2": math.log2}
    names["inf"] = math.inf
    value, leeway = np.array(eval(expression, names)), 0.0
    for found in re.finditer(rf"(?<!\*\*)(?<![\w.]){NUMBER}(e-?\d+)?", expression):
        nudged = f"{expression[: found.start()]}({found[0]}*1.005){expression[found.end() :]}"
        leeway += abs(eval(nudged, names) - value)
    return value, leeway


def equal_sides(formula):
    for equation in formula.split(r"\qquad"):
        yield from itertools.pairwise(filter(None, map(as_python, equation.split("="))))


def assert_adds_up(pair):
    (left, leeway), (right, more) = map(worked_out, pair)
    assert np.all(abs(left - right) <= leeway + more + 1e-12), pair
