"""The decision tree: its parameters, its result and its examples."""

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import TASK, TASK_NAMES, Choice, Integer, Real, Span, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import ProbabilityPredictor
from algorithms.trees.cart import inspector, lines
from algorithms.trees.cart.grow import grow
from algorithms.trees.cart.quiz import questions
from algorithms.trees.cart.state import TreeState
from algorithms.trees.criteria import CRITERIA
from algorithms.trees.splitter import Rules, SortedRows, Splitter


def decision_tree(
    data: Dataset,
    criterion: str,
    max_depth: int | None,
    min_samples_split: int,
    min_samples_leaf: int,
    min_impurity_decrease: float,
    ccp_alpha: float,
) -> Steps:
    rules = Rules(max_depth, min_samples_split, min_samples_leaf, min_impurity_decrease)
    yield from grow(
        data, Splitter(SortedRows.of(data), CRITERIA[criterion](data), rules), ccp_alpha
    )


class TreeResult(ProbabilityPredictor):
    _state: TreeState

    @property
    def feature_importances_(self) -> Floats:
        return self._state.importances

    def get_depth(self) -> int:
        return int(self._state.shape[0].depth[self._state.leaves].max())

    def get_n_leaves(self) -> int:
        return len(self._state.leaves)

    def export_text(self, decimals: int = 2) -> str:
        """The whole tree, laid out as by scikit-learn's `export_text`."""
        state, written = self._state, []
        for node in state.outline():
            parent, depth = state.tree.nodes[node][:2]
            if node:
                split = state.tree.split(parent)
                written_signs = ("<=", "> ") if split.gaps is None else ("< ", ">=")
                sign = written_signs[node - split.left]
                test = f"{state.data.features[split.feature]} {sign} {split.threshold:.{decimals}f}"
                written.append("|   " * (depth - 1) + f"|--- {test}\n")
            if not state.shape[1][node]:
                answer = state.answers[node]
                if state.data.task == "classification":
                    written.append("|   " * depth + f"|--- class: {state.data.classes[answer]}\n")
                else:
                    written.append("|   " * depth + f"|--- value: [{answer:.{decimals}f}]\n")
        return "".join(written)


def criteria_for(data: Dataset) -> tuple[str, ...]:
    return ("gini", "entropy") if data.task == "classification" else ("squared_error",)


def check(data: Dataset, values: Values) -> None:
    if values["criterion"] not in criteria_for(data):
        raise InputError(
            msg(
                "The criterion {criterion} doesn't suit a {task}. Choose from: {choices}.",
                criterion=values["criterion"],
                task=TASK_NAMES[str(data.task)],
                choices=criteria_for(data),
            )
        )


def _impurity_span(data: Dataset) -> Span:
    root = float(data.y.var()) if data.task == "regression" else 0.5
    return 0.0, float(f"{root / 4 or 1:.1g}")


MAX_DEPTH = Integer(
    "max_depth",
    msg("Deepest level"),
    msg("The most questions between the root and a leaf. Deeper trees fit more, noise included."),
    default=3,
    slider=(1, 12),
    words={"none": None},
    past_end="none",
    place="main",
)

MIN_SAMPLES_LEAF = Integer(
    "min_samples_leaf",
    msg("Fewest rows in a leaf"),
    msg("A cut must leave at least this many rows on each side."),
    default=1,
    slider=(1, 30),
)

ALGORITHM = Algorithm(
    id="tree",
    title=msg("Decision tree"),
    summary=msg("One question at a time, each chosen to leave the purest groups."),
    parameters=(
        Choice(
            "criterion",
            msg("Impurity"),
            msg("How mixed a node is: Gini or entropy for classes, squared error for numbers."),
            default=None,
            options={
                "gini": msg("Gini"),
                "entropy": msg("entropy"),
                "squared_error": msg("squared error"),
            },
            offered=criteria_for,
            automatic=lambda data: criteria_for(data)[0],
            place="main",
        ),
        MAX_DEPTH,
        MIN_SAMPLES_LEAF,
        Real(
            "ccp_alpha",
            msg("Price of a leaf"),
            msg("After growing, a branch is pruned if each leaf it adds removes no more impurity."),
            default=0.0,
            at_least=0,
            slider=_impurity_span,
        ),
        Integer(
            "min_samples_split",
            msg("Fewest rows to split"),
            msg("A node with fewer rows than this becomes a leaf."),
            default=2,
            at_least=2,
            slider=(2, 40),
            place="more",
        ),
        Real(
            "min_impurity_decrease",
            msg("Least gain"),
            msg("A split must remove this much impurity, weighted by its share of all the rows."),
            default=0.0,
            at_least=0,
            slider=_impurity_span,
            place="more",
        ),
        TASK,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=decision_tree,
    result=TreeResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("impurity left in the tree"),
    check=check,
    quiz=questions,
    examples=(
        Example(
            msg("Count by eye"),
            "penguins",
            preparation=Preparation(
                features=("bill_length_mm", "flipper_length_mm"), sample=32, test_size=0.25
            ),
        ),
        Example(
            msg("All of iris"),
            "iris",
            preparation=Preparation(features=("petal_length", "petal_width")),
        ),
        Example(msg("A curve in steps"), "sine", rows=80, preparation=Preparation(test_size=0.25)),
        Example(
            msg("Fails: overfits"),
            "moons",
            rows=160,
            noise=0.4,
            preparation=Preparation(test_size=0.3),
            parameters={"max_depth": None},
        ),
    ),
)
