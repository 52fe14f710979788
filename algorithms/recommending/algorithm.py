"""Recommend what is like the things that you like, and see what feedback does to that."""

from dataclasses import replace

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats, Ints, evenly_spaced
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import Integer, Real, Values
from algorithms.core.result import Result
from algorithms.core.table import Takes
from algorithms.recommending import films, inspector, lines
from algorithms.recommending.liked import LIKED, Liked, item_of
from algorithms.recommending.state import (
    POPULARITY,
    RecommenderState,
    Round,
    best,
    content_columns,
    cosines,
    first_plays,
    mixed,
)
from algorithms.recommending.steps import Compared, FedBack, Profiled, Ranked, Started, Stopped

MOST_VIEWERS = 50


def recommend(
    data: Dataset, liked: Liked, top_n: int, popularity_weight: float, rounds: int
) -> Steps:
    items, known = data.X[:, content_columns(data)], LIKED.rows(data, liked)
    plays = first_plays(data)
    state = RecommenderState(data, items, known, popularity_weight, plays)
    yield Started(state)

    profile = items[known].sum(axis=0) / max(len(known), 1)
    state = replace(state, profile=profile)
    yield Profiled(state)
    [likeness] = cosines(profile[None], items)
    state = replace(state, likeness=likeness)
    yield Compared(state)
    state = replace(state, recommended=best(state.scores, known, top_n))
    yield Ranked(state)

    # The audience is simulated: each viewer likes one item, and plays all that is recommended.
    favourites = evenly_spaced(len(items), MOST_VIEWERS)
    tastes = cosines(items[favourites], items)
    for _ in range(rounds):
        before, scores = state, mixed(tastes, plays, popularity_weight)
        lists = [best(*viewer, top_n) for viewer in zip(scores, favourites[:, None], strict=True)]
        gained = np.bincount(np.concatenate(lists), minlength=len(items))
        plays = plays + gained
        history = (*state.rounds, Round.of(gained, top_n))
        state = replace(state, plays=plays, gained=gained, rounds=history)
        state = replace(state, recommended=best(state.scores, known, top_n))
        yield FedBack(state, before, len(favourites), rounds)
    yield Stopped(state)


class RecommenderResult(Result[RecommenderState]):
    """After the last round of feedback."""

    @property
    def recommendations_(self) -> Ints:
        """Rows, the best first. None of them is liked already."""
        assert self._state.recommended is not None
        return self._state.recommended

    @property
    def recommended_items_(self) -> list[int | str]:
        """The same, as `liked` takes them: by name, or else by row number in the source."""
        return [item_of(self._state.data, row) for row in self.recommendations_]

    @property
    def scores_(self) -> Floats:
        """Of every item, liked or not."""
        return self._state.scores

    @property
    def similarities_(self) -> Floats:
        assert self._state.likeness is not None
        return self._state.likeness

    @property
    def plays_(self) -> Floats:
        return self._state.plays

    @property
    def top_shares_(self) -> Floats:
        """For each round, the share of all recommendations that went to `top_n` items."""
        return np.array([own.share for own in self._state.rounds])


def check(data: Dataset, values: Values) -> None:
    LIKED.rows(data, values["liked"])
    if not content_columns(data):
        raise InputError(
            msg('"{name}" is the only feature. Add some that describe the items.', name=POPULARITY)
        )
    if first_plays(data).min() < 0:
        raise InputError(
            msg(
                '"{name}" counts plays, so it can\'t be negative. Mend the column, or turn '
                "standardising off.",
                name=POPULARITY,
            )
        )


ALGORITHM = Algorithm(
    id="recommender",
    title=msg("Recommender"),
    summary=msg("More of what you like, until the popular takes over."),
    parameters=(
        LIKED,
        Integer(
            "top_n",
            msg("Length of the list"),
            msg("How many items are recommended to each viewer."),
            default=3,
            at_most=1_000,
            slider=(1, 6),
            place="main",
        ),
        Real(
            "popularity_weight",
            msg("Weight of popularity"),
            msg("At 0 only likeness to your taste counts, and at 1 only how often others play it."),
            default=0.6,
            at_least=0,
            at_most=1,
            slider=(0, 1),
            place="main",
        ),
        Integer(
            "rounds",
            msg("Rounds of feedback"),
            msg("How often a simulated audience plays what it is recommended."),
            default=8,
            at_most=100,
            slider=(1, 20),
        ),
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=recommend,
    result=RecommenderResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("top share"),
    check=check,
    max_rows=10_000,
    takes=lambda given: Takes(names=True),
    own_table=films.table,
    examples=(
        Example(msg("A space fan"), "films"),
        Example(msg("Taste alone"), "films", parameters={"popularity_weight": 0}),
        Example(msg("Fails on a newcomer"), "films", parameters={"liked": ()}),
    ),
)
