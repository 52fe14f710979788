"""The recommender, against scikit-learn's cosines and a plain simulation."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from sklearn.metrics.pairwise import cosine_similarity

from algorithms import trace
from tests.algorithms.reading import mentions, result_of, shown
from tests.algorithms.sources import awkward_points, example_run, frame, quick, scattered

FILMS = frame("films")
GENRES = FILMS[["space", "action", "comedy", "romance"]].to_numpy()


def top(scores, known, count):
    others = [row for row in range(len(scores)) if row not in known]
    return sorted(others, key=lambda row: -round(scores[row], 12))[:count]


@pytest.mark.parametrize("liked", [[0], [3, 9], [1, 2, 7, 20]])
def test_without_popularity_the_scores_are_scikit_learns_cosines(liked):
    X = scattered(0, 30, 4)[0]
    result = trace("recommender", X, liked=liked, top_n=5, popularity_weight=0).result
    [expected] = cosine_similarity([X[liked].mean(axis=0)], X)
    np.testing.assert_allclose(result.scores_, expected, atol=1e-12)
    assert result.recommendations_.tolist() == top(expected, liked, 5)


@pytest.mark.parametrize("weight", [0, 0.3, 0.6, 1])
@pytest.mark.parametrize("count", [1, 3, 20])
def test_the_rounds_of_feedback_are_those_of_a_plain_simulation(weight, count):
    plays = FILMS["popularity"].to_numpy().copy()
    for _ in range(8):
        scores = (1 - weight) * cosine_similarity(GENRES) + weight * plays / plays.max()
        for fan, own in enumerate(scores):
            plays[top(own, [fan], count)] += 1
    [mine] = cosine_similarity([GENRES[:2].mean(axis=0)], GENRES)
    expected = (1 - weight) * mine + weight * plays / plays.max()
    result = trace("recommender", None, popularity_weight=weight, top_n=count).result
    assert result.plays_.tolist() == plays.tolist()
    np.testing.assert_allclose(result.scores_, expected)
    assert result.recommendations_.tolist() == top(expected, [0, 1], count)


def test_the_bias_grows_only_when_popularity_counts():
    biased = example_run("recommender").result.top_shares_
    assert biased[-1] > biased[0] + 0.1
    assert not np.ptp(example_run("recommender", "Taste alone").result.top_shares_)


def test_each_items_cosine_is_worked_out_in_its_own_step():
    [expected] = cosine_similarity([GENRES[:2].mean(axis=0)], GENRES)
    steps = example_run("recommender")[2].inside
    for step, name, cosine in zip(steps, FILMS["film"], expected, strict=True):
        assert name in str(step.text)
        assert mentions(step.text, cosine, round(np.degrees(np.arccos(cosine))))
        assert result_of(step.formula) == shown(cosine)


@pytest.mark.parametrize(
    "liked", [["Goat Mayor", "Wrong Cake"], [9, "Goat Mayor", 9], np.array([8, 9]), {8, 9}]
)
def test_items_are_liked_by_name_or_by_row_number(liked):
    assert trace("recommender", liked=liked)[1].state.profile.tolist() == [0, 0, 4.5, 1.5]


def test_a_row_number_counts_in_the_source_when_rows_are_shuffled():
    run = trace("recommender", liked=[12], test_size=0.2)
    assert run[1].state.profile.tolist() == GENRES[12].tolist()
    assert "Love on Mars" in str(run[0].text)


def test_a_frames_distinct_text_names_its_items_and_a_tie_goes_to_the_earlier_row():
    books = pd.DataFrame({"title": ["z", "y", "x", "w"], "a": [1, 0, 3, 2], "b": [0, 1, 0, 0]})
    run = trace("recommender", books, liked="z", top_n=1, popularity_weight=0)
    assert run.result.recommended_items_ == ["x"]
    assert "tie" in str(run[3].text)


def test_a_newcomer_gets_the_most_played_items():
    run = example_run("recommender", "Fails on a newcomer")
    assert run.result.recommendations_.tolist() == top(run.result.plays_, [], 3)


@pytest.mark.parametrize(
    ("X", "options", "cause"),
    [
        (None, {"liked": ["Goat Major"]}, 'Did you mean "Goat Mayor"'),
        (None, {"liked": [14]}, "No training row has that number"),
        (None, {"liked": [-1]}, "names or row numbers"),
        (None, {"liked": [[0, 1]]}, "names or row numbers"),
        (None, {"popularity_weight": 1.5}, "popularity_weight can't be 1.5.*from 0 to 1"),
        (None, {"scale": "standard"}, "can't be negative"),
        (None, {"features": ["popularity"]}, "only feature"),
        (GENRES, {"liked": ["Goat Mayor"]}, "no names"),
    ],
)
def test_bad_input_is_refused_by_its_cause(X, options, cause):
    with pytest.raises(ValueError, match=cause):
        trace("recommender", X, **options)


@quick
@given(awkward_points())
def test_a_list_is_as_long_as_it_can_be_best_first_and_holds_nothing_liked(X):
    result = trace("recommender", X, liked=[0], top_n=4, rounds=2).result
    assert result.recommendations_.tolist() == top(result.scores_, [0], 4)
