from pathlib import Path

import pytest

from algorithms import catalogue
from algorithms.core.table import MAX_COLUMNS, MAX_ROWS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run kmaens", 'Did you mean "kmeans"'),
        ("rnu kmeans", "list, run or export"),
        ("--seed 1 run kmeans", "comes first"),
        ("--seed 1", "Name an algorithm"),
        ("run sales.csv", "--data sales.csv"),
        ("run gone.chalk", "no file gone.chalk"),
        ("run kmeans --data irsi", 'Did you mean "iris"'),
        ("run kmeans --data gone.csv", "no file gone.csv"),
        ("run kmeans --data .", "is a folder"),
        ("run kmeans --data iris --features petal_lenght", 'Did you mean "petal_length"'),
        ("run tree --data iris --target specis", 'Did you mean "species"'),
        ("run tree --data faithful", "--target"),
        ("run tree --data tips --features day", "--encode"),
        ("run tree --data iris --set task=regression", "regression needs numbers"),
        ("run kmeans --set n_cluster=2", 'Did you mean "n_clusters"'),
        ("run kmeans --set n_clusters", "NAME=VALUE"),
        ("run kmeans --set n_clusters=0", "n_clusters can't be 0"),
        ("run dbscan --set eps=NaN", "eps can't be nan"),
        ("run kmeans --set init=[[0,Infinity]]", "finite points"),
        ("run kmeans --rows 2", "only 2 rows"),
        ("run agglomerative --set linkage=ward --set metric=cosine", "euclidean"),
        ("run kmeans --rows 0", "rows can't be 0"),
        ("run kmeans --noise -1", "noise can't be"),
        ("run kmeans --data iris --rows 5", "--sample"),
        ("run kmeans --data iris --sheet A", "for a file"),
        ("run kmeans --scale standrad", 'Did you mean "standard"'),
        ("run kmeans --test-size 1", "below 1"),
        ("run kmeans --pca 3", "from 1 to 2"),
        ("run kmeans --sample 0", "1 or more"),
        ("run kmeans --seed -1", "from 0 to"),
        ("run kmeans --seed x", "--seed"),
        ("run kmeans --scene 2", "no scene 2"),
        ("export kmeans -o a.doc", ".chalk"),
        ("export kmeans -o gone/a.chalk", "folder doesn't exist"),
        ("export kmeans --step 999 -o a.chalk", "no step 999"),
        ("export kmeans --step first -o a.chalk", "3.12"),
        ("export kmeans --size 9x9 -o a.png", "1920x1080"),
    ],
)
def test_a_bad_line_is_refused_by_its_cause_and_writes_nothing(refusal, line, cause):
    assert cause in refusal(line)
    assert list(Path().iterdir()) == []


BAD_FILES = {
    "empty.csv": (b"", "is empty"),
    "binary.csv": (bytes(range(256)), "not text"),
    "header.csv": (b"a,b\n", "no rows"),
    "stray.csv": (b"a,b\n1,2\n3,4O\n5,6\n", 'line 3, column "b"'),
    "infinite.csv": (b"a,b\n1,2\n3,inf\n5,6\n", "not a finite number"),
    "ragged.csv": (b"a,b,c\n1,2,3\n4,5\n6,7,8\n", "line 3 has 2 cells"),
    "ambiguous.csv": (b"a;b\n1,234;2\n3,456;4\n5,678;6\n", "--decimal"),
    "gaps.csv": (b"a,b\n1,NA\nNA,2\n", "Every row has a gap"),
    "broken.xlsx": (b"PK\x03\x04", "broken.xlsx"),
    "empty.chalk": (b"", "is empty"),
    "binary.chalk": (bytes(range(256)), "not a Chalkstep file"),
    "cut.chalk": (b'{"format": "chalkstep", "vers', "cut short"),
    "edited.chalk": (b'{"format": "chalkstep", "version": 1, "scenes": 3}', "$.scenes"),
    "newer.chalk": (b'{"format": "chalkstep", "version": 99}', "version 99"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_by_its_cause_and_the_output_stays_as_it_was(refusal, name):
    data, cause = BAD_FILES[name]
    Path(name).write_bytes(data)
    Path("old.chalk").write_bytes(b"old")
    what = name if name.endswith(".chalk") else f"kmeans --data {name}"
    assert cause in refusal(f"run {what} --json")
    assert cause in refusal(f"export {what} -o old.chalk")
    assert Path("old.chalk").read_bytes() == b"old"


@pytest.mark.parametrize("algorithm", ["agglomerative", "svm"])
def test_rows_past_an_algorithms_limit_are_refused_and_a_sample_is_not(refusal, report, algorithm):
    limit = catalogue.find(algorithm).max_rows
    line = f"run {algorithm} --data moons --rows {limit + 1}"
    assert limit >= 10_000 and f"--sample {limit}" in refusal(line)
    assert report(f"{line} --sample 20")["rows"] == 20


NAMED_ROWS = "x,name\n" + "".join(f"{row},n{row}\n" for row in range(300))
PAST_LIMITS = {
    "rows": ("a,b\n" + "1,2\n" * (MAX_ROWS + 1000), "kmeans"),
    "columns": (("1," * MAX_COLUMNS + "1\n") * 3, "kmeans"),
    "classes": (NAMED_ROWS, "tree --target name"),
    "one-hot columns": (NAMED_ROWS, "kmeans --features name --encode onehot"),
}


@pytest.mark.parametrize("limit", PAST_LIMITS)
def test_a_table_past_a_limit_is_refused_naming_sample(refusal, limit):
    text, line = PAST_LIMITS[limit]
    Path("big.csv").write_text(text)
    message = refusal(f"run {line} --data big.csv")
    assert "the limit is" in message and "--sample" in message
