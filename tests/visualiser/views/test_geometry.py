"""What is shaded on the stage agrees with what the model says at each place."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path

import algorithms
from visualiser.views.kmeans import voronoi_cells
from visualiser.views.shared.plane import plane_of
from visualiser.views.shared.regions import regions_of

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
seeds = st.integers(0, 10_000)
# The number of features, and those on the axes. None means principal components.
PLANES = [(1, (0,)), (2, (0, 1)), (2, (1, 0)), (4, (3, 1)), (4, ())]


@seeded
@given(seeds, st.sampled_from(PLANES), st.integers(1, 7), st.sampled_from([1e-6, 1, 1e6]))
def test_a_place_lies_in_the_cell_of_its_nearest_centre_only(seed, shown, clusters, unit):
    luck, (features, axes) = np.random.default_rng(seed), shown
    run = algorithms.trace("kmeans", luck.normal(5, 1, (20, features)) * unit, n_clusters=clusters)
    plane = plane_of(run.data, axes)
    cells = voronoi_cells(run.result.cluster_centers_, plane)
    for x, y in luck.uniform((plane.x.low, plane.y.low), (plane.x.high, plane.y.high), (30, 2)):
        holding = [
            k for k, own in enumerate(cells) if len(own) and Path(own).contains_point((x, y))
        ]
        assert holding == run.result.predict([plane.lift(x, y)]).tolist()


@seeded
@given(seeds, st.sampled_from(PLANES[1:4]), st.integers(1, 6))
def test_the_leaves_of_trees_sum_to_their_predictions_even_on_a_threshold(seed, shown, depth):
    luck, (features, axes) = np.random.default_rng(seed), shown
    points = luck.integers(0, 6, (30, features))
    runs = [
        algorithms.trace("tree", points, luck.normal(size=30), max_depth=depth) for _ in range(2)
    ]
    states, plane = [run[-1].state for run in runs], plane_of(runs[0].data, axes)
    regions = regions_of([state.shape[0] for state in states], plane)
    leaves = np.flatnonzero(regions.is_leaf & regions.in_slice)
    values = np.concatenate([state.answers for state in states])[leaves]
    xs, ys = np.arange(-1, 7, 0.5), np.arange(-1, 6, 0.25)
    places = [plane.lift(x, y) for y in ys for x in xs]
    expected = sum(run.result.predict(places) for run in runs)
    assert np.allclose(regions.sum_on_grid(leaves, values, xs, ys).ravel(), expected)
