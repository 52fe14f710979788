from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_score

from algorithms import trace
from algorithms.core.scores import scores
from tests.algorithms.reading import mentions, named, result_of
from tests.algorithms.sources import example_run, frame, quick


def table(words):
    return [list(word) for word in words.split()]


def words(rows):
    return " ".join(map("".join, rows))


def differences(first, second):
    return sum(a != b for a, b in zip(first, second, strict=True))


def test_a_case_worked_by_hand_goes_through_the_same_costs():
    # From aab and abb: {aaa aab baa} cost 1+0+2 and {abb bbb bba} 0+1+2; then 0+1+1 and 1+0+1.
    run = trace("kmodes", table("aaa aab baa abb bbb bba"), n_clusters=2, init=table("aab abb"))
    assert [step.objective for step in run[2:]] == [6, 4, 4, 4]
    assert words(run.result.cluster_centroids_) == "aaa bbb"
    assert (run.result.labels_.tolist(), run.result.cost_) == ([0, 0, 0, 1, 1, 1], 4)


def test_a_mode_need_not_be_any_row_and_a_tied_value_goes_to_the_first_category():
    run = trace("kmodes", table("aabz abay baaz aaay")[:3] + table("ccay"), n_clusters=1)
    assert words(run.result.cluster_centroids_) == "aaay"


def test_a_row_as_near_to_two_modes_joins_the_lower_and_the_caption_says_so():
    run = trace("kmodes", table("aa bb ab"), n_clusters=2, init=table("bb aa"))
    assert run[2].state.labels.tolist() == [1, 0, 0]
    assert "tie" in str(run[2].inside[2].text)


def test_a_cluster_with_no_rows_keeps_its_mode():
    run = trace("kmodes", table("aa aa ab bb"), n_clusters=3, init=table("aa bb ba"))
    assert words(run.result.cluster_centroids_) == "aa bb ba"
    assert "1 cluster is empty" in str(run[-1].text)


@pytest.mark.parametrize("init", ["random", "Huang", "Cao"])
def test_too_few_distinct_rows_are_named(init):
    run = trace("kmodes", table("ax ax by by"), n_clusters=3, init=init)
    assert run.result.cost_ == 0
    assert "only 2 distinct rows" in str(run[-1].text)


def test_cao_starts_from_the_most_typical_row_and_then_weighs_distance():
    # Values shared with the rows: 6, 6, 4, 4, 2. Times the distance from ax: 0, 0, 4, 4, 4.
    assert trace("kmodes", table("ax ax ay bx cz"), n_clusters=3, init="cao")[1].rows == (0, 2, 3)


@quick
@given(
    st.lists(st.text("abc", min_size=4, max_size=4), min_size=4, max_size=14),
    st.integers(1, 4),
    st.sampled_from(["random", "huang", "cao"]),
)
def test_every_step_is_what_counting_in_plain_python_gives(rows, clusters, init):
    run = trace("kmodes", list(map(list, rows)), n_clusters=clusters, init=init)
    modes = [rows[row] for row in run[1].rows]
    assert len(set(modes)) == min(clusters, len(set(rows)))
    for step in run[2:-1]:
        if type(step).__name__ == "Assigned":
            distances = [[differences(row, mode) for mode in modes] for row in rows]
            labels = [own.index(min(own)) for own in distances]
            for own, finer in zip(distances, step.inside, strict=True):
                assert result_of(finer.formula) == min(own)
                assert mentions(finer.text, *sorted(own)[:2])
        else:
            for k in set(labels):
                members = [row for row, label in zip(rows, labels, strict=True) if label == k]
                columns = (Counter(sorted(column)) for column in zip(*members, strict=True))
                modes[k] = "".join(own.most_common(1)[0][0] for own in columns)
        cost = sum(differences(row, modes[k]) for row, k in zip(rows, labels, strict=True))
        assert (step.state.labels.tolist(), step.objective) == (labels, cost)
        assert result_of(step.formula) == cost
    assert words(run.result.cluster_centroids_).split() == modes


def test_text_and_numbers_come_back_as_they_went_in_and_a_new_category_matches_nothing():
    X = [["a", 5], ["a", 5], ["b", 7.5], ["b", 7.5]]
    result = trace("kmodes", X, n_clusters=2, init=[["a", 5], ["b", 7.5]]).result
    assert result.cluster_centroids_.tolist() == [["a", 5], ["b", 7.5]]
    assert result.predict([["new", 7.5], ["a", 0]]).tolist() == [1, 0]


def test_the_scores_count_mismatches_and_never_measure_the_codes():
    run = example_run("kmodes")
    expected = silhouette_score(run.data.X, run.result.labels_, metric="hamming")
    assert scores(run[-1].state)["train"] == {"inertia": 10, "silhouette": pytest.approx(expected)}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n_clusters": 13}, "only 12 rows"),
        ({"init": [["tea"]]}, "shape 1 × 1"),
        ({"n_clusters": 1, "init": [["milk"] * 5]}, '"milk" for "drink"'),
        ({"init": [["a"], ["b", "c"]]}, "init can't be"),
        ({"encode": "onehot"}, "as they are"),
    ],
)
def test_bad_input_is_refused_by_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        trace("kmodes", frame("cafe"), **options)


def test_the_opening_example_regroups_twice_and_the_bad_start_ends_twice_as_high():
    run = example_run("kmodes")
    assert [step.changes for _, step in named(run, "Assigned")] == [12, 2, 1, 0]
    assert np.bincount(run.result.labels_).tolist() == [4, 4, 4]
    assert example_run("kmodes", "Fails: bad start").result.cost_ > 2 * run.result.cost_
