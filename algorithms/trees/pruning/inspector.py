"""A row's path down the pruned tree, and what pruning took from it."""

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.trees.cart import inspector as tree
from algorithms.trees.pruning.state import PruningState


def ask(state: PruningState, point: Floats) -> list[Message]:
    answer, *turns = tree.ask(state, point)
    if state.growth is None:
        return [answer]
    leaf, deepest = tree.path(state, point)[-1], tree.path(state.path.grown, point)[-1]
    if leaf == deepest:
        return [answer, *turns]
    cut = msg(
        "Node {node} was cut back at α = {alpha}. The full tree went on to node {deepest}, and "
        "predicted {answer}.",
        node=leaf,
        alpha=state.path.alphas[state.path.leaf_from[leaf]],
        deepest=deepest,
        answer=state.data.outcome(state.answers[deepest]),
    )
    return [answer, cut, *turns]


def why(state: PruningState, row: int) -> list[Message]:
    said = ask(state, state.data.points[row])
    if state.validation:
        said.append(msg("Fold {number} holds it out.", number=state.validation.folds[row]))
    return said


def changes(run: Run, row: int) -> list[int]:
    """The growing, each cut that takes the row's leaf away, and the choice that gives one back."""
    last: PruningState = run[-1].state
    if last.growth is None or not last.tree.pruned:
        return []
    cuts = len(last.tree.pruned)
    turns = last.path.leaf_from[tree.path(last.path.grown, last.data.points[row])[:-1]].tolist()
    chosen = [len(run) - 2] * (run.finished and last.pruned < cuts)
    return [1, *sorted(1 + turn for turn in turns if turn <= cuts), *chosen]
