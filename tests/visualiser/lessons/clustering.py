"""What the pages on clustering claim."""

import numpy as np
from scipy.spatial.distance import cdist, pdist
from sklearn.metrics import adjusted_rand_score, silhouette_score

from tests.visualiser.lessons.facts import Claims, checks, trials

LINKAGES = ("single", "complete", "average", "centroid", "ward")


@checks("With labels, and without")
def labels(tree, kmeans):
    found = kmeans.result.labels_
    assert tree.training == 1 and tree.result.feature_importances_[1] == 1
    assert adjusted_rand_score(found, tree.X[:, 0] > tree.X[:, 0].mean()) == 1
    assert all(len(set(tree.data.y[found == label])) == 2 for label in set(found))
    return Claims("Left and right")


@checks("Different starts")
def starts(stuck, best):
    assert np.array_equal(stuck.result.cluster_centers_, stuck["init"])
    restarted = stuck.given(init="k-means++", n_init=10)
    assert restarted.clusters == best.clusters != stuck.clusters
    return Claims(
        "No, one gets stuck",
        [len(stuck.X)],
        answer=[stuck.result.inertia_, best.result.inertia_],
        try_next=[restarted["n_init"]],
    )


@checks("More and more clusters")
def more_clusters(search):
    inertias = search.result.inertias_[-3:]
    silhouettes = search.result.silhouettes_[-3:]
    assert (np.diff(inertias) < 0).all() and (np.diff(silhouettes) < 0).all()
    most = search["max_clusters"]
    return Claims(
        "Only inertia gets better",
        [most - 2, inertias[0], silhouettes[0], most - 1, most],
        answer=[*inertias[1:], *silhouettes[1:]],
        try_next=[len(search.X), search.given(max_clusters=len(search.X)).result.inertias_[-1]],
    )


@checks("Raw and standardised")
def units(raw, scaled):
    assert (raw.clusters, scaled.clusters) == ("AC BD", "AB CD")
    # The units make the difference, and not a lucky start.
    assert all(own.given(n_init=20).clusters == own.clusters for own in (raw, scaled))
    assert raw.prepared(scale="standard").clusters == scaled.clusters
    return Claims("No, it changes", np.ptp(raw.X, axis=0))


@checks("Drinks as dummy variables")
def drinks(encoding):
    assert encoding.state.categories(0) == ["coffee", "juice", "tea"]
    to_juice, to_tea, between = pdist(encoding.state.transform(np.arange(3.0)[:, None]))
    assert to_juice == to_tea < between
    return Claims("No, coffee is nearer", answer=[to_tea, between])


@checks("k-means on dummy variables")
def dummies(kmeans):
    centres = kmeans.result.cluster_centers_
    assert cdist(centres, kmeans.X).min() > 0
    coffee, tea = map(kmeans.data.features.index, ("drink_coffee", "drink_tea"))
    blend = centres[centres[:, tea].argmax(), [coffee, tea]]
    return Claims("Where no order can be", np.unique(kmeans.X), answer=blend)


@checks("k-modes on the same orders")
def modes(kmodes):
    words = np.array(
        [np.take(own, kmodes.X[:, k].astype(int)) for k, own in enumerate(kmodes.data.categories)]
    ).T
    mismatches = words != kmodes.result.cluster_centroids_[kmodes.result.labels_]
    assert kmodes.result.cost_ == mismatches.sum()
    return Claims("Neither is nearer", try_next=[len(kmodes.given(n_clusters=2).sizes)])


@checks("Moons and strays")
def moons(kmeans, dbscan):
    truth = kmeans.scene.source.load(kmeans.scene.seed).column("y").values
    on_a_moon = np.arange(len(truth)) % 12 > 0
    poor, good = (
        adjusted_rand_score(truth[on_a_moon], own.result.labels_[on_a_moon])
        for own in (kmeans, dbscan)
    )
    is_noise = dbscan.result.labels_ < 0
    assert poor < 0.5 and good == 1 and not is_noise[on_a_moon].any()
    return Claims(
        "DBSCAN",
        answer=[sum(kmeans.sizes), is_noise.sum()],
        try_next=[len(kmeans.given(n_clusters=6).sizes)],
    )


@checks("Points in a row")
def width(dbscan):
    [gap], [size] = set(np.diff(dbscan.X[:, 0])), dbscan.sizes
    smaller = dbscan.given(eps=0.9)
    assert size == len(dbscan.X) and not smaller.sizes
    return Claims(
        "The whole row",
        [gap, dbscan["eps"], dbscan["min_samples"]],
        answer=[size, np.ptp(dbscan.X)],
        try_next=[smaller["eps"]],
    )


def side_of_d(dbscan):
    labels, x = dbscan.result.labels_, dbscan.X[:, 0]
    assert dbscan.result.core_sample_indices_.tolist() == [2, 4] and labels[3] >= 0
    return f"To the {'left' if x[labels == labels[3]].mean() < x[3] else 'right'} cluster"


@checks("Read from the left")
def from_the_left(dbscan):
    laxer = dbscan.given(min_samples=3)
    assert laxer.clusters == "ABCDEFG"
    return Claims(
        side_of_d(dbscan),
        [dbscan["eps"], dbscan["min_samples"]],
        answer=dbscan.sizes,
        try_next=[laxer["min_samples"]],
    )


@checks("Read from the right")
def from_the_right(dbscan):
    [before] = trials("Read from the left")
    assert np.array_equal(dbscan.X[::-1], before.X)
    assert dbscan.run.parameters == before.run.parameters
    return Claims(side_of_d(dbscan))


@checks("Single and complete linkage")
def linkages(single, complete):
    assert (single["linkage"], complete["linkage"]) == ("single", "complete")
    assert single.clusters != complete.clusters
    return Claims("No, they differ", [single["n_clusters"]], answer=single.sizes + complete.sizes)


def heights(trial):
    return trial.result.linkage_matrix_[:, 2]


@checks("Average linkage", "Centroid linkage")
def inversion(trial):
    falls = [own for own in LINKAGES if np.diff(heights(trial.given(linkage=own))).min() < 0]
    first, second = heights(trial)
    assert falls == ["centroid"] and np.ptp(pdist(trial.X)[1:]) == 0
    return Claims("Higher" if second > first else "Lower", [first], answer=[second])


@checks("The tightest clusters")
def tightest(finer, coarser):
    assert (finer.clusters, coarser.clusters) == ("AB CD EF", "ABC DEF")
    assert all(own.given(n_init=50).clusters == own.clusters for own in (finer, coarser))
    many, few = finer["n_clusters"], coarser["n_clusters"]
    return Claims(
        "No, a cluster is torn",
        [many, few, few, many],
        answer=[many, few],
        try_next=[len(finer.given(n_clusters=4).sizes)],
    )


@checks("One dendrogram, cut twice")
def nested(finer, coarser):
    assert (finer.clusters, coarser.clusters) == ("AB CD EF", "ABCD EF")
    for linkage in LINKAGES:
        cuts = [own.given(linkage=linkage).clusters for own in (finer, coarser)]
        assert cuts != ["AB CD EF", "ABC DEF"]
    return Claims("No")


@checks("Rows as profiles")
def shapes(euclidean, correlation):
    assert (euclidean.clusters, correlation["metric"]) == ("AB CD", "correlation")
    return Claims(correlation.clusters.split()[0].removeprefix("A"))


@checks("k-means, step by step", "Merging, step by step")
def without_numbers(trial):
    return Claims()


@checks("Iris: choosing K")
def iris_k(search):
    first, second = search.result.inertias_[:2]
    species = len(search.scene.source.load(0).column("species").categories)
    return Claims(notes=[first, 1, second, 2, search.result.best_k_, species])


@checks("Iris: k-means")
def iris_kmeans(kmeans):
    rows = cdist(kmeans["init"], kmeans.X).argmin(axis=1)
    assert np.allclose(kmeans["init"], kmeans.X[rows])
    silhouette = silhouette_score(kmeans.X, kmeans.result.labels_)
    return Claims(notes=[*rows, kmeans.result.inertia_, *kmeans.sizes, silhouette])


@checks("Iris: Ward's linkage")
def iris_ward(ward):
    merges = ward.result.linkage_matrix_[:10]
    return Claims(notes=[*merges[0, :3], *merges[1, :3], len(merges), merges[-1, 2]])
