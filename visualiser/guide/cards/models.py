"""Cards for the models that learn from a target."""

from algorithms.core.messages import msg
from visualiser.guide.entries import Card

CARDS = {
    "tree": Card(
        idea=msg(
            "Try every threshold of every feature, and keep the split that leaves the purest "
            "two groups. Do the same in each group until a rule says stop. A leaf predicts its "
            "commonest class, or its mean."
        ),
        failures=(
            msg("Grown without a limit, it learns the noise by heart."),
            msg(
                "A slanted boundary takes a staircase of splits, and a trend is never carried "
                "past the data."
            ),
            msg("A small change in the rows can give a very different tree."),
        ),
        scaling=msg(
            "No. A split depends only on the order of a column's values, and scaling keeps "
            "that order."
        ),
        terms=("node", "leaf", "split", "impurity", "gini", "entropy", "importance", "overfitting"),
    ),
    "pruning": Card(
        idea=msg(
            "Grow the tree in full. Then cut the branch that removes the least impurity per "
            "extra leaf, again and again, down to the root. Cross-validation picks the best of "
            "these ever smaller trees."
        ),
        failures=(
            msg("With few rows the folds disagree, and the chosen α is partly luck."),
            msg("It can only remove splits, and never mends a poor one near the root."),
            msg("If α is chosen on the test rows, their score is no longer fair."),
        ),
        scaling=msg(
            "Not the features. But in regression α is in the target's unit squared, so it "
            "changes if the target is scaled."
        ),
        terms=(
            "pruning",
            "overfitting",
            "impurity",
            "leaf",
            "cross-validation",
            "training-and-test",
        ),
    ),
    "forest": Card(
        idea=msg(
            "Grow many deep trees, each on its own bootstrap sample, with a random few "
            "features at each split. Each tree overfits in its own way, so their average is "
            "steadier than any one of them."
        ),
        failures=(
            msg("The trees are much alike, so that their errors don't cancel."),
            msg("Like one tree, it never predicts beyond the values that it has seen."),
            msg("You need to explain a prediction: nobody can read a hundred trees."),
        ),
        scaling=msg("No. It is made of trees, which use only the order of a column's values."),
        terms=("bagging", "bootstrap", "out-of-bag", "overfitting", "importance", "split"),
    ),
    "adaboost": Card(
        idea=msg(
            "Fit a stump, and give it a say by how well it did. Make the rows that it got "
            "wrong weigh more, so that the next stump attends to them. The model is the vote "
            "of all the stumps, weighted by their says."
        ),
        failures=(
            msg("Some labels are wrong: those rows gain weight round after round."),
            msg("No stump beats a guess, and it has to stop."),
            msg(
                "Features matter only in combination, as in XOR, which a sum of stumps can't "
                "express."
            ),
        ),
        scaling=msg("No. A stump uses only the order of a column's values."),
        terms=("boosting", "stump", "say", "row-weight", "learning-rate", "overfitting"),
    ),
    "gradient-boosting": Card(
        idea=msg(
            "Start from a constant. Fit a small tree to the residuals, add a share of it to "
            "the model, and repeat. Each round is a step downhill on the loss."
        ),
        failures=(
            msg(
                "Too many rounds, or too high a rate, fit the noise. Watch the loss on "
                "held-out rows."
            ),
            msg("Past the ends of the data, the prediction is flat."),
            msg("Squared error chases outliers, and this classic form takes no missing values."),
        ),
        scaling=msg("No. It is made of trees, which use only the order of a column's values."),
        terms=("boosting", "residual", "learning-rate", "mse", "log-loss", "overfitting"),
    ),
    "xgboost": Card(
        idea=msg(
            "Gradient boosting that uses the loss's curvature as well as its slope, and puts a "
            "price on complexity: λ shrinks each leaf, and γ prunes splits that gain too "
            "little. Each split learns where to send missing values."
        ),
        failures=(
            msg("With deep trees and many rounds, it still overfits."),
            msg("On few rows, γ or min_child_weight can forbid every split."),
            msg("Past the ends of the data, the prediction is flat."),
        ),
        scaling=msg(
            "Not the features. But in regression the gain is in the target's unit squared, so "
            "γ must suit that unit."
        ),
        terms=(
            "gradient",
            "similarity",
            "split-gain",
            "missing-value",
            "learning-rate",
            "boosting",
        ),
    ),
    "svm": Card(
        idea=msg(
            "Of all the boundaries between two classes, take the one with the widest street "
            "around it. Only the support vectors hold it in place. C sets the price of a point "
            "inside the street, and a kernel lets the street bend."
        ),
        failures=(
            msg(
                "A large C or γ wraps the boundary around single points. Too small, and it "
                "misses the pattern."
            ),
            msg("The classes overlap, and the margin is hard: no street exists."),
            msg("There are very many rows, or you need probabilities rather than scores."),
        ),
        scaling=msg(
            "Yes. The margin and the kernels rest on distances and dot products. Unscaled "
            "columns also slow the solver down."
        ),
        terms=(
            "margin",
            "support-vector",
            "soft-margin",
            "slack",
            "kernel",
            "multiplier",
            "bias",
            "tube",
        ),
    ),
    "naive-bayes": Card(
        idea=msg(
            "Start from each class's share of the rows. For each feature, multiply by how "
            "likely its value is in that class, as if the features were independent. Divide by "
            "the total, and take the likeliest class."
        ),
        failures=(
            msg("Features repeat each other: the same evidence counts twice, and it is too sure."),
            msg("Features matter only in combination, or a class is far from bell-shaped."),
            msg("Without smoothing, one unseen value rules a class out."),
        ),
        scaling=msg(
            "No. Each feature gets a bell curve of its own, in its own unit. Counts must stay "
            "counts."
        ),
        terms=("prior", "likelihood", "posterior", "independence", "smoothing", "variance"),
    ),
}
