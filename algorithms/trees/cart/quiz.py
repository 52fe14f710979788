"""Where is the best split?"""

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.messages import Message, contrast, msg, sentences
from algorithms.core.quiz import FEW_ROWS, Question, Questions, Verdict, WhichCut, number_question
from algorithms.core.run import Run
from algorithms.trees.cart.finer import impurity_formula
from algorithms.trees.cart.steps import KEY_DEPTH, Divided
from algorithms.trees.criteria import WeightedGini
from algorithms.trees.similarity import Similarity, gain_of
from algorithms.trees.tree import goes_left

# Among more rows than this, thresholds are too close together to point at the very best. A cut
# with this share of the best one's gain then counts as right.
MOST_ROWS_EXACT, NEAR_ENOUGH = 40, 0.95


def questions(run: Run, index: int) -> Questions:
    step = run[index]
    if not isinstance(step, Divided) or step.node.depth > KEY_DEPTH:
        return ()
    rows = np.flatnonzero(step.search.holds[: run.data.train_rows])
    is_by_gain = isinstance(step.state.splitter.criterion, Similarity)
    sums = [_impurity(step, rows)] if len(rows) <= FEW_ROWS and not is_by_gain else []
    return [*sums, _best_cut(step, rows)]


def _impurity(step: Divided, rows: Ints) -> Question:
    criterion = step.state.splitter.criterion
    text = msg("What is the {criterion} of these {n} rows?", criterion=criterion.label, n=len(rows))
    columns = [(msg("weight"), criterion.weights)] if isinstance(criterion, WeightedGini) else []
    working = impurity_formula(step.state, step.number)
    return number_question(text, step.node.impurity, working, rows=rows, columns=columns)


def _best_cut(step: Divided, rows: Ints) -> Question:
    search, node, best = step.search, step.node, step.cut.score

    def judge(cut: tuple[int, float]) -> Verdict:
        sweep = search.sweep(cut[0])
        way = step.state.splitter.ways_for_gaps(cut[0])[0]
        below = np.count_nonzero(goes_left(sweep.values, cut[1], way))
        # With gaps there are two such cuts, and the better one counts.
        scores = sweep.scores[sweep.sizes == below]
        if not len(scores):
            return Verdict(False, msg("The tree may not cut there: one side would be too small."))
        yours = float(scores.min())
        if yours <= best + sweep.margin:
            return Verdict(True, _against(step, best, best))
        gain, most = node.impurity - yours, node.impurity - best
        is_near = node.size > MOST_ROWS_EXACT and gain >= NEAR_ENOUGH * most
        near = msg("That is near enough.") if is_near else None
        return Verdict(is_near, sentences(_against(step, yours, best), near))

    text = msg("Where is the best split of these {n} rows?", n=len(rows))
    if step.state.splitter.draws_features:
        text = sentences(text, msg("This node may use only the features that it drew."))
    return WhichCut(text=text, judge=judge, rows=rows, features=search.features)


def _against(step: Divided, yours: float, best: float) -> Message:
    criterion = step.state.splitter.criterion
    if isinstance(criterion, Similarity):
        own, most = contrast(gain_of(step.node, yours), gain_of(step.node, best))
        return msg("Your split gains {yours}; the best gains {best}.", yours=own, best=most)
    own, least = contrast(yours, best)
    return msg(
        "In {criterion}, your split leaves {yours}; the best leaves {best}.",
        criterion=criterion.label,
        yours=own,
        best=least,
    )
