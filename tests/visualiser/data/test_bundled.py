import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import train_test_split

from visualiser.assets import ASSETS
from visualiser.data.bundled import BUNDLED

SCIKIT_LEARN = {
    "iris": datasets.load_iris,
    "wine": datasets.load_wine,
    "breast-cancer": datasets.load_breast_cancer,
    "diabetes": datasets.load_diabetes,
}


@pytest.mark.parametrize(
    ("name", "rows", "columns", "target", "task"),
    [
        ("iris", 150, 5, "species", "classification"),
        ("wine", 178, 14, "cultivar", "classification"),
        ("breast-cancer", 569, 31, "diagnosis", "classification"),
        ("diabetes", 442, 11, "progression", "regression"),
        ("penguins", 344, 8, "species", "classification"),
        ("tips", 244, 7, "tip", "regression"),
        ("faithful", 272, 2, None, None),
    ],
)
def test_a_table_has_its_published_size_and_its_target(name, rows, columns, target, task):
    table = BUNDLED[name].load()
    assert (len(table), len(table.columns)) == (rows, columns)
    assert (table.target, table.task) == (target, task)
    if target:
        assert table.column(target).is_text == (task == "classification")


@pytest.mark.parametrize("name", SCIKIT_LEARN)
def test_values_and_class_codes_are_exactly_scikit_learns(name):
    table, expected = BUNDLED[name].load(), SCIKIT_LEARN[name]()
    features = table.default_features(table.target)
    values = np.column_stack([table.column(feature).values for feature in features])
    assert values.tobytes() == expected.data.tobytes()
    assert features == tuple(
        feature.replace(" ", "_").removesuffix("_(cm)") if name == "iris" else feature
        for feature in expected.feature_names
    )
    target = table.column(table.target)
    assert np.array_equal(target.values, expected.target)
    assert target.categories == tuple(expected.get("target_names", ()))


@pytest.mark.parametrize("name", ["penguins", "tips", "faithful"])
def test_cells_and_gaps_are_what_pandas_reads(name):
    expected = pd.read_csv(ASSETS / "datasets" / f"{name}.csv")
    for column in BUNDLED[name].load().columns:
        cells = pd.Series(column.values)
        if column.is_text:
            cells = cells.map(dict(enumerate(column.categories)))
        assert cells.dropna().to_dict() == expected[column.name].dropna().to_dict()


def test_penguins_keeps_its_gaps():
    table = BUNDLED["penguins"].load()
    assert [column.gaps for column in table.columns] == [0, 0, 2, 2, 2, 2, 11, 0]
    assert table.column("sex").categories == ("female", "male")


def test_tips_has_the_row_and_category_order_of_the_worked_example():
    table = BUNDLED["tips"].load()
    train, _ = train_test_split(table.column("tip").values, test_size=0.3, random_state=0)
    assert train.mean() == pytest.approx(2.96429412)
    assert [column.categories for column in table.columns if column.is_text] == [
        ("Male", "Female"),
        ("Yes", "No"),
        ("Thur", "Fri", "Sat", "Sun"),
        ("Lunch", "Dinner"),
    ]


def test_a_file_is_read_once():
    assert BUNDLED["iris"].load() is BUNDLED["iris"].load()


def test_every_file_is_offered_and_credited():
    folder = ASSETS / "datasets"
    credits = (folder / "CREDITS.md").read_text(encoding="utf-8")
    files = {name for name, own in BUNDLED.items() if not own.brought}
    assert {file.stem for file in folder.glob("*.csv")} == files
    assert [name for name in files if f"`{name}.csv`" not in credits] == []


def test_the_spam_counts_are_those_of_its_messages():
    spam = pd.read_csv(ASSETS / "datasets" / "spam.csv")
    counts = spam.drop(columns=["message", "label"])
    expected = CountVectorizer(vocabulary=list(counts.columns)).transform(spam.message)
    assert np.array_equal(counts, expected.toarray())


@pytest.mark.parametrize("name", ["spam", "picnics", "parcels", "cafe"])
def test_invented_data_is_called_invented(name):
    credits = (ASSETS / "datasets" / "CREDITS.md").read_text(encoding="utf-8")
    assert f"`{name}.csv`" in credits.split("## Invented data")[1]
    assert "invented" in str(BUNDLED[name].title)
