import numpy as np
import pytest
from hypothesis import given
from sklearn.decomposition import PCA

from algorithms import trace
from tests.algorithms.reading import mentions, named, numbers_in, result_of, shown
from tests.algorithms.sources import awkward_points, example_run, quick, real, scattered

FOUR = [(-2, -1), (-1, -2), (1, 2), (2, 1)]


def assert_agrees(X, count):
    ours, theirs = trace("pca", X, n_components=count).result, PCA(count, svd_solver="full").fit(X)
    for name in ("components_", "explained_variance_ratio_", "explained_variance_", "mean_"):
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), 1e-8, 1e-8)
    np.testing.assert_allclose(ours.transform(X[:9] * 2), theirs.transform(X[:9] * 2), 1e-8, 1e-8)


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "diabetes"])
@pytest.mark.parametrize("count", [1, 2, 4, None])
def test_the_components_are_scikit_learns(name, count):
    assert_agrees(real(name)[0], count)


@pytest.mark.parametrize(("rows", "features", "count"), [(6, 20, 5), (25_000, 4, 4), (9, 1, 1)])
def test_wide_tall_and_single_column_tables_agree_too(rows, features, count):
    assert_agrees(scattered(1, rows, features)[0], count)


def test_the_topic_makes_the_very_columns_that_prepare_a_scene():
    X, how = real("wine")[0], {"scale": "standard", "test_size": 0.3}
    run = trace("pca", X, n_components=3, **how)
    prepared = trace("kmeans", X, pca=3, **how).data.points
    np.testing.assert_allclose(run.result.transform(run.data.points), prepared, 0, 1e-13)
    np.testing.assert_allclose(prepared[: run.data.train_rows].mean(axis=0), 0, atol=1e-12)


def test_the_first_component_is_not_the_regression_line():
    across, up = trace("pca", FOUR).result.components_[0]
    assert up / across == pytest.approx(1)
    assert np.polyfit(*np.transpose(FOUR), 1)[0] == pytest.approx(0.8)


def test_each_mean_and_covariance_is_numpys():
    X = real("iris")[0]
    run = trace("pca", X)
    assert [result_of(step.formula) for step in run[1].inside] == shown(X.mean(axis=0).tolist())
    expected = np.cov(X.T)[np.tril_indices(4)].tolist()
    assert [result_of(step.formula) for step in run[2].inside] == shown(expected)


def test_on_two_features_an_angle_is_the_angle_on_the_page():
    run = example_run("pca")
    *tried, peak = named(run, "Turned")[0][1].inside
    for step in (*tried, peak):
        radians = np.radians(numbers_in(str(step.text).split("°")[0])[-1])
        variance = np.var(run.data.X @ [np.cos(radians), np.sin(radians)], ddof=1)
        assert mentions(step.text, variance)
        assert result_of(step.formula) == shown(variance)
    assert len(tried) == 11


def test_every_turn_keeps_its_right_angles_and_peaks_at_its_component():
    X = real("iris")[0]
    run, oracle = trace("pca", X), PCA().fit(X)
    turns = [step for _, step in named(run, "Turned")]
    assert [step.has_inside for step in turns] == [True, True, True, False]
    for k, step in enumerate(turns[:3]):
        axes = np.array([finer.axis for finer in step.inside])
        variances = np.var(X @ axes.T, axis=0, ddof=1)
        np.testing.assert_allclose(np.linalg.norm(axes, axis=1), 1)
        np.testing.assert_allclose(axes @ oracle.components_[:k].T, 0, atol=1e-9)
        np.testing.assert_allclose([finer.variance for finer in step.inside], variances)
        assert variances.argmax() == len(axes) - 1
        assert abs(step.state.turn(k).axis(step.angle) @ oracle.components_[k]) == pytest.approx(1)


def test_each_points_shadow_is_its_new_coordinate():
    X = real("iris")[0][::10]
    run, expected = trace("pca", X, n_components=2), PCA(2).fit_transform(X)
    for column, (_, step) in zip(expected.T, named(run, "Projected"), strict=True):
        assert [result_of(finer.formula) for finer in step.inside] == shown(column.tolist())


def test_the_inspector_tells_how_much_of_a_point_is_lost():
    X = real("iris")[0]
    run, oracle = trace("pca", X, n_components=2), PCA(2).fit(X)
    lost = np.linalg.norm(X - oracle.inverse_transform(oracle.transform(X)), axis=1)
    assert mentions(run.algorithm.inspector.why(run[-1].state, 7)[-1], lost[7])


@pytest.mark.parametrize(("X", "count"), [(FOUR, 3), (np.eye(2, 5), 3)])
def test_more_components_than_columns_or_rows_are_refused_with_the_limit(X, count):
    with pytest.raises(ValueError, match=r"can't make 3 components.*from 1 to 2"):
        trace("pca", X, n_components=count)


@pytest.mark.parametrize("count", [0, 0.95, "mle"])
def test_a_count_that_is_no_whole_number_is_refused(count):
    with pytest.raises(ValueError, match="n_components can't be"):
        trace("pca", FOUR, n_components=count)


def test_identical_points_have_no_variance_although_their_mean_rounds():
    run = trace("pca", np.full((3, 2), 0.1))
    assert run.result.explained_variance_ratio_.tolist() == [0, 0]
    assert "no variance" in str(run[-1].text)


def test_a_tie_between_directions_is_named():
    run = trace("pca", [(1, 0), (-1, 0), (0, 1), (0, -1)])
    assert "tie" in str(named(run, "Turned")[0][1].text)


def test_unscaled_wine_is_all_proline_and_the_caption_says_so():
    run = example_run("pca", "Wine, unscaled")
    assert run.result.components_[0, run.data.features.index("proline")] > 0.99
    assert "proline alone" in str(run[2].text)


def test_the_failing_example_drops_the_direction_that_parts_its_groups():
    run = example_run("pca", "Fails: groups merge")
    # The generator sets its three groups apart along this direction.
    assert abs(run.result.components_[0] @ [-0.5, 0.87]) < 0.25


@quick
@given(awkward_points(min_rows=2))
def test_all_components_are_a_rotation_that_keeps_the_variance(X):
    result, size = trace("pca", X).result, np.abs(X).max()
    axes, coordinates = result.components_, result.transform(X)
    np.testing.assert_allclose(axes @ axes.T, np.eye(len(axes)), atol=1e-12)
    np.testing.assert_allclose(result.mean_ + coordinates @ axes, X, atol=1e-12 * size)
    covariances = np.atleast_2d(np.cov(coordinates.T))
    np.testing.assert_allclose(
        covariances, np.diag(result.explained_variance_), atol=1e-12 * size**2
    )
