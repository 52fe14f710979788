import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import AgglomerativeClustering

from algorithms import trace
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import REAL, awkward_points, quick, real, scattered, standardised

LINKAGES = ["single", "complete", "average", "centroid", "ward"]
METRICS = ["euclidean", "manhattan", "correlation", "cosine"]
PAIRINGS = [
    *itertools.product(LINKAGES[:3], METRICS),
    ("centroid", "euclidean"),
    ("ward", "euclidean"),
]


def scipy_name(metric):
    return metric.replace("manhattan", "cityblock")


def by_definition(A, B, linkage, metric="euclidean"):
    if linkage == "centroid":
        return np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))
    if linkage == "ward":
        together, first, second = (len(C) * C.var(axis=0).sum() for C in (np.vstack([A, B]), A, B))
        return np.sqrt(2 * max(together - first - second, 0))
    pick = {"single": np.min, "complete": np.max, "average": np.mean}[linkage]
    return pick(cdist(A, B, scipy_name(metric)))


def every_pair(run):
    """For each merge: its step, and the distance between each two clusters standing before it."""
    X, how = run.data.X, (run.parameters["linkage"], run.parameters["metric"])
    members = {row: [row] for row in range(len(X))}
    for made, (_, step) in enumerate(named(run, "Merged"), len(X)):
        pairs = itertools.combinations(members, 2)
        yield step, {(a, b): by_definition(X[members[a]], X[members[b]], *how) for a, b in pairs}
        members[made] = members.pop(step.decision[0]) + members.pop(step.decision[1])


@pytest.mark.parametrize(("linkage", "metric"), PAIRINGS)
@pytest.mark.parametrize("rows", [3, 90])
def test_the_merges_are_scipys(linkage, metric, rows):
    X = scattered(rows, rows, 4)[0]
    ours = trace("agglomerative", X, linkage=linkage, metric=metric).result.linkage_matrix_
    np.testing.assert_allclose(ours, hierarchy.linkage(X, linkage, scipy_name(metric)), 1e-8)


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("name", REAL)
def test_real_data_merges_as_in_scipy_once_its_ties_are_shaken_out(name, linkage):
    X = standardised(real(name)[0])[:200]
    X = X + np.random.default_rng(0).normal(0, 1e-3, X.shape)
    ours = trace("agglomerative", X, linkage=linkage).result.linkage_matrix_
    np.testing.assert_allclose(ours, hierarchy.linkage(X, linkage), 1e-8)


@pytest.mark.parametrize(("linkage", "metric"), [p for p in PAIRINGS if p[0] != "centroid"])
def test_a_cut_gives_scikit_learns_labels(linkage, metric):
    X = scattered(1, 40, 4)[0]
    heights = hierarchy.linkage(X, linkage, scipy_name(metric))[:, 2]
    cuts = [{"n_clusters": count} for count in (1, 2, 7, 40)] + [
        {"n_clusters": None, "distance_threshold": height}
        for height in (0, heights[-6:-4].mean(), 2 * heights[-1])
    ]
    for cut in cuts:
        ours = trace("agglomerative", X, linkage=linkage, metric=metric, **cut).result
        theirs = AgglomerativeClustering(linkage=linkage, metric=metric, **cut).fit(X)
        together = [labels[:, None] == labels for labels in (ours.labels_, theirs.labels_)]
        np.testing.assert_array_equal(*together)
        # Under single linkage, scikit-learn's numbering depends on its own spanning-tree search.
        if linkage != "single":
            np.testing.assert_array_equal(ours.labels_, theirs.labels_)
        assert ours.n_clusters_ == theirs.n_clusters_


def test_the_published_ward_merges_of_iris_are_reproduced():
    run = trace("agglomerative", real("iris")[0], scale="standard", linkage="ward")
    first_ten = run.result.linkage_matrix_[:10]
    pairs = "101-142 7-39 10-48 9-34 0-17 128-132 127-138 2-47 80-81 19-46"
    assert {f"{a:.0f}-{b:.0f}" for a, b in first_ten[:, :2]} == set(pairs.split())
    heights = np.repeat([0, 0.12116787, 0.13163218, 0.13383627, 0.14337896], [1, 2, 3, 2, 2])
    np.testing.assert_allclose(first_ten[:, 2], heights, atol=1e-8)


def sizes(X, **settings):
    return sorted(np.bincount(trace("agglomerative", X, **settings).result.labels_))


def test_the_linkage_changes_the_clusters():
    X = [0, 10, 21, 33, 46, 60]
    assert sizes(X, linkage="single", n_clusters=2) == [1, 5]
    assert sizes(X, linkage="complete", n_clusters=2) == [2, 4]


@pytest.mark.parametrize(("linkage", "second"), [("average", 10.30), ("centroid", 9)])
def test_a_centroid_merge_can_be_lower_than_the_last_and_is_called_an_inversion(linkage, second):
    run = trace("agglomerative", [[0, 0], [10, 0], [5, 9]], linkage=linkage)
    assert run.result.linkage_matrix_[:, 2] == pytest.approx([10, second], abs=0.005)
    assert ("inversion" in str(run[2].text)) == (second < 10)


def test_a_cut_gives_the_clusters_asked_for_despite_an_inversion_or_tied_heights():
    assert sizes([[0, 0], [2, 0], [1, 1.8]], linkage="centroid", n_clusters=2) == [1, 2]
    assert sizes([0, 1, 2, 3], linkage="single", n_clusters=2) == [1, 3]


def test_the_threshold_wins_over_n_clusters_and_a_merge_right_at_it_is_not_made():
    assert sizes([0, 1, 3, 7], linkage="single", n_clusters=1, distance_threshold=2) == [1, 1, 2]


def test_of_tied_pairs_the_first_merges_and_the_caption_says_so():
    run = trace("agglomerative", [0.1, 0.2, 0.3, 5])
    assert run[1].decision == (0, 1)
    assert ["tie" in str(step.text) for step in run[1:4]] == [True, False, False]


def test_a_chain_of_1500_points_needs_no_recursion():
    run = trace("agglomerative", np.arange(1500.0) ** 2, linkage="single", n_clusters=1)
    assert run.result.linkage_matrix_[:, 3].tolist() == list(range(2, 1501))
    assert run.algorithm.inspector.changes(run, 0) == list(range(1, 1500))


@quick
@given(awkward_points(max_rows=9), st.sampled_from(LINKAGES))
def test_every_merge_takes_a_closest_pair_even_among_ties(X, linkage):
    run = trace("agglomerative", X, linkage=linkage, n_clusters=1)
    for step, distances in every_pair(run):
        lowest = pytest.approx(min(distances.values()), abs=1e-7 * pdist(X).max() + 1e-7 * X.std())
        assert distances[step.decision] == lowest
        assert step.objective == lowest


@pytest.mark.parametrize(("linkage", "metric"), PAIRINGS)
def test_the_pairs_compared_are_the_closest_and_lead_to_the_merge(linkage, metric):
    run = trace("agglomerative", scattered(2, 11)[0], linkage=linkage, metric=metric)
    merges = list(every_pair(run))
    for number, (step, distances) in enumerate(merges):
        closest = sorted(distances, key=distances.get)[:3]
        compared = [finer for _, finer in named(step.inside, "Compared")][::-1]
        assert [(finer.link.first, finer.link.second) for finer in compared] == closest
        for finer, pair in zip(compared, closest, strict=True):
            assert result_of(finer.formula) == shown(distances[pair])
            assert mentions(finer.text, distances[pair])
        assert step.decision == closest[0]
        if number + 1 < len(merges):
            to_new = [far for pair, far in merges[number + 1][1].items() if 11 + number in pair]
            assert result_of(step.inside[-1].formula) == shown(min(to_new))


@pytest.mark.parametrize(("linkage", "metric"), PAIRINGS)
def test_large_clusters_are_measured_as_their_linkage_defines(linkage, metric):
    X = scattered(3, 600)[0]
    run = trace("agglomerative", X, linkage=linkage, metric=metric)
    for _, step in named(run, "Merged")[-60::4] + named(run, "Merged")[-2:]:
        links = [finer.link for _, finer in named(step.inside, "Compared")]
        for link in links + getattr(step.inside[-1], "links", []):
            A, B = (X[link.state.members(cluster)] for cluster in (link.first, link.second))
            assert link.distance == pytest.approx(by_definition(A, B, linkage, metric))
            if linkage in ("single", "complete"):
                ends = (X[[row]] for row in link.deciding_rows)
                assert by_definition(*ends, linkage, metric) == pytest.approx(link.distance)


@pytest.mark.parametrize("linkage", ["centroid", "ward"])
def test_a_large_offset_does_not_blur_the_means(linkage):
    X = scattered(4, 200)[0] + 1e12
    ours = trace("agglomerative", X, linkage=linkage).result.linkage_matrix_
    np.testing.assert_allclose(ours, hierarchy.linkage(X, linkage), rtol=1e-9)
