import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.preprocessing import scale

from algorithms import catalogue, trace
from visualiser.assets import ASSETS

RESULTS = {
    "kmeans": {"labels_", "cluster_centers_", "inertia_"},
    "dbscan": {"labels_", "core_sample_indices_"},
    "agglomerative": {"labels_", "linkage_matrix_"},
    "tree": {"feature_importances_"},
    "gradient-boosting": {"feature_importances_", "train_score_"},
    "svm": {"support_"},
}
KEYS = {"algorithm", "parameters", "rows", "rows_left_out", "features", "steps", "stopped"}


@pytest.mark.parametrize("algorithm", RESULTS)
def test_each_example_reports_the_documented_keys(report, algorithm):
    found = report(f"run {algorithm}")
    assert found.keys() == KEYS | {"result", "scores"}
    assert found["algorithm"] == algorithm and found["result"].keys() >= RESULTS[algorithm]
    captions = report(f"run {algorithm} --steps")["captions"]
    assert (len(captions), captions[-1]) == (found["steps"], found["stopped"])


def test_the_listing_has_defaults_that_set_accepts_and_data_that_runs(report, chalkstep):
    listing, text = report("list"), chalkstep("list").stdout
    assert [entry["id"] for entry in listing["algorithms"]] == list(catalogue.MODULES)
    assert all({"id", "title"} <= lesson.keys() for lesson in listing["lessons"])
    for entry in listing["algorithms"]:
        line = f"run {entry['id']} --data blobs --rows 20"
        sets = [f"--set '{p['name']}={json.dumps(p['default'])}'" for p in entry["parameters"]]
        assert report(f"{line} {' '.join(sets)}") == report(line)
        assert entry["title"] in text
    names = [entry["id"] for entry in listing["datasets"]]
    assert {"iris", "breast-cancer", "faithful", "moons", "imbalanced"} <= set(names)
    for name in names:
        algorithm = "kmodes" if name in ("picnics", "cafe") else "kmeans"
        assert report(f"run {algorithm} --data {name} --sample 10")["rows"] == 10 and name in text


@pytest.mark.parametrize(
    ("line", "parts", "names"),
    [
        ("kmeans --data iris", ["train"], {"inertia", "silhouette"}),
        (
            "tree --data iris --test-size 0.3",
            ["train", "test"],
            {"accuracy", "precision", "recall", "f1"},
        ),
        ("tree --data tips", ["train"], {"mse", "r2"}),
    ],
)
def test_the_scores_suit_the_task(report, line, parts, names):
    scores = report(f"run {line}")["scores"]
    assert {part: set(found) for part, found in scores.items()} == dict.fromkeys(parts, names)


def test_infinity_is_a_word_and_nan_is_null(report):
    assert report("run svm --set C=inf")["parameters"]["C"] == "inf"
    assert report("run kmeans --set n_clusters=1")["scores"]["train"]["silhouette"] is None


def test_rows_with_gaps_are_counted_in_both_forms_of_report(report, chalkstep):
    line = "run tree --data penguins --features body_mass_g,sex --encode ordinal --test-size 0.2"
    found = report(line)
    assert (found["rows"], found["rows_left_out"]) == (333, 11)
    assert found["features"] == ["body_mass_g", "sex"]
    assert "11 with gaps left out" in chalkstep(line).stdout


def test_the_command_line_and_python_give_the_same_run(report):
    run = trace("kmeans", load_iris().data, n_clusters=4, random_state=5)
    found = report("run kmeans --data iris --set n_clusters=4 --seed 5")
    assert (found["steps"], found["result"]["inertia_"]) == (len(run), run.result.inertia_)


def test_k_means_on_iris_gives_the_published_result(report):
    centres = scale(load_iris().data)[[82, 46, 120]].tolist()
    found = report(f"run kmeans --data iris --scale standard --set 'init={centres}'")
    assert np.bincount(found["result"]["labels_"]).tolist() == [53, 50, 47]
    published = {"inertia": 139.8204963597497, "silhouette": 0.45994823920518635}
    assert found["scores"]["train"] == pytest.approx(published, rel=1e-10)


def test_ward_on_iris_gives_the_published_merges(report):
    found = report("run agglomerative --data iris --scale standard --set linkage=ward")
    merges = found["result"]["linkage_matrix_"][:10]
    published = "101-142 7-39 10-48 9-34 0-17 128-132 127-138 2-47 80-81 19-46"
    assert {f"{a:.0f}-{b:.0f}" for a, b, *_ in merges} == set(published.split())
    heights = np.repeat([0, 0.12116787, 0.13163218, 0.13383627, 0.14337896], [1, 2, 3, 2, 2])
    assert [merge[2] for merge in merges] == pytest.approx(heights, abs=1e-8)


def test_the_tips_tree_gives_the_published_scores(report):
    found = report(
        "run tree --data tips --features total_bill,size,sex,smoker,day,time --encode drop-first "
        "--target tip --test-size 0.3 --seed 0 --set max_depth=4"
    )
    published = {"mse": 1.1060246260428703, "r2": 0.3590618660303134}
    assert found["scores"]["test"] == pytest.approx(published, rel=1e-10)
    importances = [0.87823592, 0.07825569, 0, 0.03169922, 0, 0.01180916, 0, 0]
    assert found["result"]["feature_importances_"] == pytest.approx(importances, abs=1e-8)


def test_the_iris_svm_gives_the_published_accuracy_and_support(report):
    found = report(
        "run svm --data iris --test-size 0.3 --scale standard --pca 2 --set kernel=poly --set C=100"
    )
    assert (found["rows"], found["features"]) == (150, ["PC1", "PC2"])
    assert found["scores"]["test"]["accuracy"] == pytest.approx(42 / 45)
    assert found["result"]["n_support_"] == [2, 12, 10]


def titled(frame, name):
    Path(name).write_text("Penguins\n\n" + frame.to_csv(index=False).replace("\n", ",\n"), "utf-8")


FORMS = {
    "bom.csv": {"encoding": "utf-8-sig", "lineterminator": "\r\n"},
    "unicode.txt": {"encoding": "utf-16", "sep": "\t"},
    "japanese.csv": {"encoding": "cp932", "na_rep": "不明"},
    "western.csv": {"encoding": "cp1252", "sep": ";", "decimal": ",", "na_rep": "–"},
    "thousands.tsv": {"sep": "\t", "float_format": "{:,}".format, "na_rep": "N/A"},
    "titled.csv": titled,
    "book.xlsx": lambda frame, name: frame.to_excel(name, index=False, startrow=2),
    "book.ods": lambda frame, name: frame.to_excel(name, index=False),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_table_saved_in_any_form_gives_identical_results(report, name):
    frame, form = pd.read_csv(ASSETS / "datasets" / "penguins.csv")[3::6], FORMS[name]
    frame.to_csv("clean.csv", index=False)
    if callable(form):
        form(frame, name)
    else:
        frame.to_csv(name, index=False, **form)
    line = "run tree --steps --target species --encode onehot "
    line += "--features bill_length_mm,body_mass_g,island --data"
    assert report(f"{line} {name}") == report(f"{line} clean.csv")


def test_odd_column_names_can_be_chosen_and_are_shown_just_so(report, chalkstep):
    Path("odd.csv").write_text('<b>x</b>,{0},"a,b",$\\frac$\n1,2,3,p\n4,5,6,q\n')
    line = """run tree --data odd.csv --features '{0},"a,b",<b>x</b>' --target '$\\frac$'"""
    assert report(line)["features"] == ["{0}", "a,b", "<b>x</b>"]
    assert "Features: {0}, a,b, <b>x</b>" in chalkstep(line).stdout


def test_the_readers_notes_go_to_stderr_and_leave_the_json_clean(chalkstep):
    Path("bare.csv").write_text("1,2\n3,5\n8,13\n")
    result = chalkstep("run kmeans --data bare.csv --json")
    assert "no header" in result.stderr and json.loads(result.stdout)["rows"] == 3
