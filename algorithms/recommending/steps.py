"""The steps of the recommender, and what each says."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.formula import formula, operand, series, vector
from algorithms.core.messages import Message, Text, msg, percent, plural, sentences
from algorithms.core.step import LazySteps, Step
from algorithms.recommending import lines
from algorithms.recommending.state import RecommenderState, best, content_columns, popularity

MOST_NAMED = 3
KEY_ROUNDS = 8


def _names(state: RecommenderState, rows: Ints) -> list[Text]:
    named: list[Text] = [state.data.name(row) for row in rows[:MOST_NAMED]]
    return named + ["…"] * (len(rows) > MOST_NAMED)


class RecommenderStep(Step[RecommenderState]):
    @property
    def is_key(self) -> bool:
        return True

    @property
    def objective(self) -> float:
        return self.state.rounds[-1].share if self.state.rounds else float("nan")

    @property
    def decision(self) -> Hashable:
        recommended = self.state.recommended
        return None if recommended is None else tuple(recommended.tolist())


class Started(RecommenderStep):
    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The items")

    @property
    def text(self) -> Message:
        state = self.state
        items = plural(
            "Here is {n} item, described by numbers.",
            "Here are {n} items, each described by numbers.",
            len(state.items),
        )
        if not len(state.liked):
            return sentences(items, msg("You like none of them yet: tick some in the table."))
        liked = msg(
            "You like these: {names}. Tick others in the table to change that.",
            names=_names(state, state.liked),
        )
        return sentences(items, liked)


class Profiled(RecommenderStep):
    LINE = lines.PROFILE

    @property
    def title(self) -> Message:
        return msg("Your profile")

    @property
    def text(self) -> Message:
        state, profile = self.state, self.state.profile
        assert profile is not None
        if not len(state.liked):
            return msg(
                "With nothing liked there is nothing to average, so your profile is all zeros. "
                "This is the cold start problem."
            )
        strongest = int(profile.argmax())
        return plural(
            "Your profile is the {n} item that you like. It is highest in {feature}, at {value}.",
            "Your profile is the mean of the {n} items that you like. It is highest in {feature}, "
            "at {value}.",
            len(state.liked),
            feature=state.data.features[content_columns(state.data)[strongest]],
            value=profile[strongest],
        )

    @property
    def formula(self) -> str:
        state = self.state
        if state.profile is None or not len(state.liked):
            return ""
        totals = state.items[state.liked].sum(axis=0)
        means = (formula(r"\frac{$total}{$n}", total=own, n=len(state.liked)) for own in totals)
        return formula(
            r"p=\frac{{\sum}_i x_i}{n}=\left($means\right)=$profile",
            means=series(means, r",\,"),
            profile=vector(state.profile),
        )


def cosine_formula(state: RecommenderState, row: int) -> str:
    assert state.profile is not None and state.likeness is not None
    profile, item = state.profile, state.items[row]
    if not (profile.any() and item.any()):
        return ""
    products = (f"{operand(p)}\\times {operand(x)}" for p, x in zip(profile, item, strict=True))
    return formula(
        r"\cos\,\theta=\frac{p\cdot x}{\|p\|\,\|x\|}=\frac{$products}{$p\times $x}=$cosine",
        products=series(products),
        p=operand(float(np.linalg.norm(profile))),
        x=operand(float(np.linalg.norm(item))),
        cosine=float(state.likeness[row]),
    )


class Compared(RecommenderStep):
    LINE = lines.COMPARE

    @property
    def title(self) -> Message:
        return msg("Cosines")

    @property
    def closest(self) -> int | None:
        """Of the items that you don't like already."""
        assert self.state.likeness is not None
        return next(iter(best(self.state.likeness, self.state.liked, 1).tolist()), None)

    @property
    def text(self) -> Message:
        state, row = self.state, self.closest
        assert state.profile is not None and state.likeness is not None
        if not state.profile.any():
            return msg("A profile of zeros points nowhere, so every item gets a cosine of 0.")
        meaning = msg("An item that points the same way as your profile has a cosine of 1.")
        if row is None:
            return meaning
        closest = msg(
            "Of those that are new to you, {item} comes closest, with {cosine}.",
            item=state.data.name(row),
            cosine=state.likeness[row],
        )
        return sentences(meaning, closest)

    @property
    def formula(self) -> str:
        return "" if (row := self.closest) is None else cosine_formula(self.state, row)

    @property
    def inside(self) -> Sequence[Step[Any]]:
        state, likeness = self.state, self.state.likeness
        assert likeness is not None
        return LazySteps(
            len(likeness),
            lambda row: ItemCompared(replace(state, likeness=likeness[: row + 1]), row),
        )


@dataclass(frozen=True, eq=False)
class ItemCompared(Step[RecommenderState]):
    row: int

    LINE = lines.COMPARE_ONE

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        state = self.state
        assert state.profile is not None and state.likeness is not None
        if not (state.profile.any() and state.items[self.row].any()):
            return msg(
                "All zeros have no direction, so the cosine of your profile and {item} counts as "
                "0.",
                item=self.title,
            )
        cosine = float(state.likeness[self.row])
        angle = msg(
            "The angle between your profile and {item} is {angle}°, and its cosine is {cosine}.",
            item=self.title,
            angle=round(math.degrees(math.acos(cosine))),
            cosine=cosine,
        )
        known = msg("You like it already, so it won't be recommended.")
        return sentences(angle, known if self.row in state.liked else None)

    @property
    def formula(self) -> str:
        return cosine_formula(self.state, self.row)


class Ranked(RecommenderStep):
    LINE = lines.RANK

    @property
    def title(self) -> Message:
        return msg("Your list")

    @property
    def text(self) -> Message:
        state, listed = self.state, self.state.recommended
        assert listed is not None
        if not len(listed):
            return msg("You like every item already, so there is nothing left to recommend.")
        how = msg(
            "A score is {taste} cosine and {weight} popularity (plays, n). The highest make your "
            "list: {names}.",
            taste=percent(1 - state.weight),
            weight=percent(state.weight),
            names=_names(state, listed),
        )
        last = state.scores[best(state.scores, state.liked, len(listed) + 1)[len(listed) - 1 :]]
        is_tie = len(last) == 2 and last.round(12)[0] == last.round(12)[1]
        return sentences(how, msg("A tie goes to the earlier row.") if is_tie else None)

    @property
    def formula(self) -> str:
        state = self.state
        assert state.recommended is not None and state.likeness is not None
        if not len(state.recommended):
            return ""
        row = state.recommended[0]
        return formula(
            r"s=(1-w)\cos\,\theta+w\,\frac{n}{n_{\max}}"
            r"=$taste\times $cosine+$weight\times $popularity=$score",
            taste=1 - state.weight,
            cosine=operand(state.likeness[row]),
            weight=state.weight,
            popularity=operand(popularity(state.plays)[row]),
            score=state.scores[row],
        )


@dataclass(frozen=True, eq=False)
class FedBack(RecommenderStep):
    before: RecommenderState
    viewers: int
    last: int

    LINE = lines.REPEAT

    @property
    def title(self) -> Message:
        return msg("Round {n}", n=len(self.state.rounds))

    @property
    def newcomers(self) -> Ints:
        """The items that this round brought on to your list."""
        return np.flatnonzero((self.state.ranks > 0) & (self.before.ranks == 0))

    @property
    def text(self) -> Message:
        state, latest = self.state, self.state.rounds[-1]
        if not latest.total:
            return msg("With only one item, there is nothing to recommend to anyone.")
        if len(state.rounds) == 1:
            played = msg(
                "Now {n} simulated viewers, each a fan of one item, play their own lists.",
                n=self.viewers,
            )
        else:
            played = msg("The viewers play their lists again.")
        spread = plural(
            "The top item gets {share} of these plays.",
            "The top {n} items get {share} of these plays.",
            latest.hits,
            share=percent(latest.share),
        )
        if not len(self.newcomers):
            return sentences(played, spread)
        joined = msg("Your list gains {item}.", item=state.data.name(self.newcomers[0]))
        return sentences(played, spread, joined)

    @property
    def formula(self) -> str:
        latest = self.state.rounds[-1]
        if not latest.total:
            return ""
        return formula(
            r"\frac{{\sum}_{i\leq k}\,n_i}{{\sum}_i\,n_i}=\frac{$top}{$all}=$share",
            top=latest.of_hits,
            all=latest.total,
            share=latest.share,
        )

    @property
    def is_key(self) -> bool:
        return len(self.state.rounds) <= KEY_ROUNDS or len(self.state.rounds) == self.last


class Stopped(RecommenderStep):
    LINE = lines.REPEAT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        state, first, last = self.state, self.state.rounds[0], self.state.rounds[-1]
        done = plural("Done after {n} round.", "Done after {n} rounds.", len(state.rounds))
        if not len(state.liked):
            verdict = msg("Knowing nothing of your taste, it can't make your list a personal one.")
        elif last.share > first.share:
            verdict = msg(
                "The top items' share grew from {first} to {last}: what is recommended gets "
                "played, and so is recommended more. This is popularity bias.",
                first=percent(first.share),
                last=percent(last.share),
            )
        elif not state.weight:
            verdict = msg(
                "Popularity has no weight, so the plays changed no list, and the top items' share "
                "stayed at {last}.",
                last=percent(last.share),
            )
        else:
            verdict = msg(
                "The top items' share did not grow: it began at {first} and ended at {last}.",
                first=percent(first.share),
                last=percent(last.share),
            )
        return sentences(done, verdict)
