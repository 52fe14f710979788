import base64
import codecs
import json
import math
import pickle
import re
import struct
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np
import pytest

from algorithms.core.messages import InputError
from algorithms.core.table import MAX_COLUMNS, Column, Table
from visualiser.scenes import chalk
from visualiser.scenes.scene import Look, Named, Own, Page, Scene

GOOD = (Path(__file__).parents[2] / "fixtures" / "version-1.chalk").read_bytes()
SCENE, LESSON, COLUMNS = ("scenes", 0), ("scenes", 6), ("tables", 0, "columns")


def doubles(*values):
    return base64.b64encode(struct.pack(f"<{len(values)}d", *values)).decode()


def edited(place, value):
    saved = json.loads(GOOD)
    reduce(getitem, place[:-1], saved)[place[-1]] = value
    return json.dumps(saved).encode()


def places(value, above=()):
    inner = value.items() if isinstance(value, dict) else ()
    for key, item in enumerate(value) if isinstance(value, list) else inner:
        yield (*above, key)
        yield from places(item, (*above, key))


def refusal(data):
    with pytest.raises(InputError, match=r"^a\.chalk can't be opened") as caught:
        chalk.decode(data, "a.chalk")
    return str(caught.value.message)


NOT_FILES = {
    "empty": (b"", "empty"),
    "blank": (b" \r\n", "empty"),
    "binary": (bytes(range(256)), "not a Chalkstep file"),
    "pickle": (pickle.dumps({"format": "chalkstep"}), "not a Chalkstep file"),
    "table": (b"a,b\n1,2\n", "not a Chalkstep file"),
    "other JSON": (b'{"version": 9, "cells": []}', "not a Chalkstep file"),
    "deep list": (b"[" * 100_000, "not a Chalkstep file"),
    "deep key": (b'{"scenes":' + b'[{"a":' * 100_000, "damaged"),
    "not UTF-8": (GOOD.replace(b"shop", b"sh\xffp"), "another copy"),
    "twice": (GOOD * 2, "damaged"),
    "newer": (b'{"slides": {}, "version": 2, "format": "chalkstep"}', "Update Chalkstep"),
}


@pytest.mark.parametrize(("data", "cause"), NOT_FILES.values(), ids=NOT_FILES)
def test_what_is_not_a_scene_file_is_refused_by_its_cause(data, cause):
    assert cause in refusal(data)


def test_a_file_cut_short_at_any_byte_says_so():
    for length in range(1, len(GOOD.rstrip())):
        assert "cut short" in refusal(GOOD[:length]), length


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("version",), 0, "$.version"),
        (("version",), "1", "$.version"),
        (("scenes",), [], "$.scenes"),
        (
            ("scenes",),
            [{"algorithm": "svm", "data": {"kind": "bundled", "id": "iris"}}] * 1001,
            "1000",
        ),
        (("script",), "print(1)", "unknown field `script`"),
        ((*SCENE, "algorithm"), "kmean", 'Scene 1: There is no algorithm "kmean"'),
        ((*SCENE, "seed"), -1, "scenes[0].seed"),
        ((*SCENE, "step"), [], "scenes[0].step"),
        ((*SCENE, "parameters", "clusters"), 2, 'no parameter "clusters"'),
        ((*SCENE, "defaults", "clusters"), 2, 'no parameter "clusters"'),
        ((*SCENE, "parameters", "n_clusters"), True, "n_clusters can't be True"),
        ((*SCENE, "parameters", "init"), [[0, 1], [2]], "init can't be"),
        ((*SCENE, "preparation", "scale"), "robust", "preparation.scale"),
        ((*SCENE, "preparation", "test_size"), 1, "preparation.test_size"),
        ((*SCENE, "look", "axes"), [0, -1], "look.axes"),
        ((*SCENE, "look", "limits"), [0, math.inf, 0, 1], "damaged"),
        ((*SCENE, "look", "limits"), [-1e308, 1e308, 0, 1], "look.limits"),
        ((*SCENE, "look", "limits"), [0, 1, 2, 2], "low to high"),
        ((*SCENE, "data", "table"), 3, "not in the file"),
        ((*SCENE, "data"), {"kind": "bundled", "id": "../iris.csv"}, "no data set"),
        ((*SCENE, "data"), {"kind": "bundled", "id": "moons"}, "not a bundled"),
        ((*SCENE, "data"), {"kind": "generated", "id": "iris", "table": 0}, "not a generated"),
        (("scenes", 3, "data", "rows"), 10**12, "Scene 4: rows can't be"),
        ((*LESSON, "versus", "depth"), 2, 'no parameter "depth"'),
        ((*LESSON, "versus", "C"), -1, "C can't be"),
        ((*LESSON, "versus", "scale"), "robust", 'scale is "robust"'),
        ((*LESSON, "versus", "algorithm"), "smv", 'Scene 7: There is no algorithm "smv"'),
        ((*LESSON, "versus", "algorithm"), 3, "algorithm"),
        ((*LESSON, "versus", "algorithm"), {}, "algorithm"),
        ((*LESSON, "versus", "seed"), 1, "draws nothing at random"),
        ((*LESSON, "title"), "x" * 201, "scenes[6].title"),
        ((*LESSON, "notes"), "x" * 100_001, "scenes[6].notes"),
        ((*LESSON, "chart"), "x" * 201, "scenes[6].chart"),
        ((*LESSON, "stops"), [1, 2], "stops[0]"),
        ((*LESSON, "stops"), [[]], "stops[0]"),
        ((*LESSON, "stops"), [[0]] * 1001, "scenes[6].stops"),
        ((*LESSON, "poll"), {"question": "Why?"}, "missing required field `choices`"),
        ((*LESSON, "poll", "question"), "x" * 2001, "poll.question"),
        ((*LESSON, "poll", "choices"), ["a"], "poll.choices"),
        ((*LESSON, "poll", "choices"), list("abcde"), "poll.choices"),
        ((*LESSON, "poll", "right"), 2, "a place in `choices`"),
        ((*LESSON, "poll", "right"), -1, "poll.right"),
        (("tables", 0, "target"), "gone", '"gone" is not a column'),
        (COLUMNS, [{"name": f"{n}", "values": ""} for n in range(MAX_COLUMNS + 1)], "limit"),
        ((*COLUMNS, 1, "name"), "length", 'both named "length"'),
        ((*COLUMNS, 1, "values"), doubles(1, 2), "has 2 values"),
        ((*COLUMNS, 1, "values"), "AAAA", "cut short"),
        ((*COLUMNS, 1, "values"), "not base64!", "columns[1].values"),
        ((*COLUMNS, 1, "values"), doubles(*[math.inf] * 6), "infinity"),
        ((*COLUMNS, 2, "values"), doubles(0, 0, 0, 0, 0, 2), "none of its categories"),
        ((*COLUMNS, 2, "values"), doubles(0, 0, 0, 0, 0, -1), "none of its categories"),
        ((*COLUMNS, 2, "values"), doubles(0, 0, 0, 0, 0, 0.5), "none of its categories"),
        ((*COLUMNS, 2, "categories"), ["a", "a"], "category twice"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_edit_is_refused_by_its_cause(place, value, cause):
    assert cause in refusal(edited(place, value))


def test_a_slip_in_a_text_editor_is_found_by_its_line():
    assert "line 3 " in refusal(b'{\n"format": "chalkstep"\n"version": 1\n}')


def test_no_single_edit_gets_past_as_another_kind_of_error():
    refused = 0
    for place in places(json.loads(GOOD)):
        for value in (None, -1, 10**400, "{0}", [[]], {}):
            try:
                chalk.decode(edited(place, value), "a.chalk")
            except InputError as error:
                refused += "a.chalk" in str(error.message)
    assert refused > 1000


def test_braces_in_a_files_text_are_shown_and_never_evaluated():
    text = "{text.__class__} {"
    (page, *_) = chalk.decode(edited(("tables", 0, "notes"), [text]), "a.chalk")
    assert str(page.scene.source.table.notes[0]) == text


def test_a_file_that_notepad_has_saved_again_still_opens():
    assert len(chalk.decode(codecs.BOM_UTF8 + GOOD.replace(b"\n", b"\r\n"), "a.chalk")) == 7


def test_a_missing_file_a_folder_and_an_oversized_file_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(chalk, "MAX_BYTES", len(GOOD) - 1)
    (tmp_path / "big.chalk").write_bytes(GOOD)
    for name, cause in (("gone.chalk", "no file"), ("", "a folder"), ("big.chalk", "limit")):
        with pytest.raises(InputError, match=cause):
            chalk.read(tmp_path / name)


def own(name, rows):
    return Own("t", Table((Column(name, np.zeros(rows)),)))


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (Scene("svm", Named("iris"), look=Look(attempt=(math.nan,))), "look.attempt"),
        (Scene("svm", Named("iris"), parameters={"C": -1}), "C can't be"),
        (Scene("svm", own("\udce9", 1)), "surrogates"),
        (Scene("svm", own("x", 1000)), "larger than the limit"),
    ],
)
def test_what_could_not_be_opened_again_is_never_written(tmp_path, monkeypatch, scene, cause):
    monkeypatch.setattr(chalk, "MAX_BYTES", 5000)
    path = tmp_path / "a.chalk"
    path.write_bytes(GOOD)
    with pytest.raises(InputError, match=re.escape(cause)):
        chalk.write(path, [Page(scene)])
    assert path.read_bytes() == GOOD
