import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from visualiser.data.generated import GENERATED


def drawn(name, **options):
    *features, target = (column.values for column in GENERATED[name].load(**options).columns)
    return np.column_stack(features), target


@pytest.mark.parametrize("name", GENERATED)
class TestEveryGenerator:
    @pytest.mark.parametrize("rows", [1, 2, 37])
    @pytest.mark.parametrize("noise", [0, None, 1000])
    def test_it_makes_the_rows_asked_for_with_no_gaps(self, name, rows, noise):
        X, y = drawn(name, rows=rows, noise=noise)
        assert len(X) == len(y) == rows
        assert (np.isfinite(X).all() or name.endswith("-gaps")) and np.isfinite(y).all()

    def test_the_seed_and_the_noise_decide_the_rows(self, name):
        def cells(**options):
            return np.column_stack(drawn(name, **options)).tobytes()

        assert cells(seed=1) == cells(seed=1)
        assert cells(seed=1) not in (cells(seed=2), cells(seed=1, noise=3))


@pytest.mark.parametrize(
    "options",
    [{"rows": 0}, {"rows": 2.5}, {"rows": 10**9}, {"noise": -1}, {"noise": np.nan}, {"seed": -1}],
)
def test_a_value_out_of_range_is_refused_by_name(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} can't be"):
        GENERATED["blobs"].load(**options)


@pytest.mark.parametrize("name", ["moons", "circles", "xor", "spirals"])
def test_a_curved_set_has_clear_classes_that_no_line_parts(name):
    X, y = drawn(name)
    assert cross_val_score(KNeighborsClassifier(3), X, y).mean() > 0.95
    assert SVC(kernel="linear").fit(X, y).score(X, y) < 0.92


@pytest.mark.parametrize(
    ("name", "found"), [("blobs", True), ("stretched", False), ("uneven", False)]
)
def test_kmeans_finds_only_the_round_and_even_groups(name, found):
    X, y = drawn(name)
    likeness = adjusted_rand_score(y, KMeans(3, n_init=5, random_state=0).fit_predict(X))
    assert likeness > 0.9 if found else likeness < 0.6


def test_uniform_labels_cannot_be_learnt():
    score = cross_val_score(KNeighborsClassifier(), *drawn("uniform", rows=1000)).mean()
    assert score == pytest.approx(0.5, abs=0.06)


def test_the_imbalanced_set_has_one_row_in_ten_of_its_rare_class():
    assert drawn("imbalanced")[1].mean() == 0.1


def test_the_noise_of_the_sine_is_its_standard_deviation():
    X, y = drawn("sine", rows=4000, noise=0.3)
    assert np.std(y - np.sin(X[:, 0])) == pytest.approx(0.3, rel=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_the_street_is_always_wide_enough_for_the_default_c(seed):
    assert np.abs(SVC(kernel="linear", C=1).fit(*drawn("street", seed=seed)).dual_coef_).max() < 1
