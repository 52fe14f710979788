"""Terms of trees and their ensembles."""

from algorithms.core.messages import msg
from visualiser.guide.entries import Term

_TREES = ("tree", "pruning", "forest", "adaboost", "gradient-boosting", "xgboost")

TERMS = (
    Term(
        "node",
        msg("Node and root"),
        msg("|node|nodes|root|"),
        msg(
            "A place in a tree, with the training rows that reach it. The root is the first "
            "node, and holds every row. A node's depth is the number of splits above it."
        ),
        elsewhere=msg("A node that splits is a decision node, or an internal node."),
        mistake=msg("The root is at depth 0, so a tree of depth 3 has up to 8 leaves."),
        only_in=_TREES,
    ),
    Term(
        "leaf",
        msg("Leaf node"),
        msg(
            "|leaf|leaves|!which leaves|!that leaves|!cut leaves|!split leaves|!leaves "
            "the|!best leaves|"
        ),
        msg(
            "A node that is not split, and so gives the prediction: its commonest class, or "
            "the mean of its values. In boosting, it holds a correction."
        ),
        elsewhere=msg("Terminal node, or region."),
        only_in=_TREES,
    ),
    Term(
        "split",
        msg("Split and its threshold"),
        msg("|split|splits|threshold|thresholds|"),
        msg(
            "A question about one feature, which sends a node's rows to two children. The "
            "thresholds tried lie midway between neighbouring values. A row goes left if it is "
            "≤ the threshold (< in XGBoost)."
        ),
        elsewhere=msg(
            "Cut point. ID3 and C4.5 can make more than two children; CART, shown here, always "
            "makes two."
        ),
        mistake=msg(
            "Each split is the best for its own node only. That need not give the best tree."
        ),
        only_in=_TREES,
    ),
    Term(
        "impurity",
        msg("Impurity of a node"),
        msg("|impurity|pure|size-weighted|"),
        msg(
            "How mixed a node is: Gini or entropy for classes, and squared error for numbers. "
            "A pure node has 0. A split is scored by its children's impurities, weighted by "
            "their sizes."
        ),
        formula=r"\frac{n_L}{n}I_L+\frac{n_R}{n}I_R",
        elsewhere=msg(
            "Many books maximise the gain, which is the parent's impurity minus this. The same "
            "split wins."
        ),
        only_in=_TREES,
    ),
    Term(
        "gini",
        msg("Gini impurity (Gini index)"),
        msg("|Gini impurity|Gini|"),
        msg(
            "The chance that two rows drawn from a node, with replacement, differ in class. It "
            "is 0 for a pure node, and 0.5 for two classes in equal shares."
        ),
        formula=r"G=1-\sum_k p_k^2=\sum_k p_k(1-p_k)",
        elsewhere=msg("Σp(1 − p) is the same number. For two classes it is 2p(1 − p)."),
        mistake=msg(
            "A split's Gini is weighted by the children's sizes. It is not their plain mean or sum."
        ),
    ),
    Term(
        "entropy",
        msg("Entropy of a node"),
        msg("|entropy|"),
        msg(
            "How uncertain the class of a node's row is, in bits. It is 0 for a pure node, and "
            "1 for two classes in equal shares."
        ),
        formula=r"H=-\sum_k p_k\log_2 p_k",
        elsewhere=msg(
            "Its fall at a split is the information gain. Natural logs give 0.693 times the "
            "number, and the same splits."
        ),
    ),
    Term(
        "importance",
        msg("Feature importance"),
        msg("|importance|importances|"),
        msg(
            "A feature's share of all the impurity that the splits remove, each split counted "
            "by the rows that reach it. XGBoost uses the mean gain per split instead."
        ),
        elsewhere=msg("Mean decrease in impurity (MDI), or Gini importance."),
        mistake=msg(
            "It is the total impurity removed, not how high in the tree the feature stands. "
            "Nor does it show a cause."
        ),
        only_in=_TREES,
    ),
    Term(
        "pruning",
        msg("Cost-complexity pruning"),
        msg("|pruning|pruned|unpruned|weakest link|α|"),
        msg(
            "Cutting a grown tree back. A branch's α is the impurity R that it removes per "
            "extra leaf, and the weakest link, with the lowest α, goes first. A branch is cut "
            "if its α ≤ ccp_alpha."
        ),
        formula=r"\alpha=\frac{R(t)-R(T_t)}{|T_t|-1}",
        elsewhere=msg(
            "Weakest-link pruning, or post-pruning. Some books let R be the error rate, or a "
            "sum rather than a mean, which gives other values of α."
        ),
        mistake=msg("Choose α by cross-validation, never on the test rows."),
        only_in=("pruning", "tree"),
    ),
    Term(
        "bootstrap",
        msg("Bootstrap sample"),
        msg("|bootstrap|"),
        msg(
            "As many rows as the data has, drawn at random with replacement. Some come up more "
            "than once, and about 37% not at all."
        ),
        formula=r"\left(1-\frac{1}{n}\right)^n\approx e^{-1}\approx 0.368",
    ),
    Term(
        "bagging",
        msg("Bagging and random forests"),
        msg("|bagging|forest|"),
        msg(
            "Bagging averages models that are each fitted to their own bootstrap sample. A "
            "random forest bags trees, and lets each split use only a random few of the "
            "features."
        ),
        elsewhere=msg(
            "Bootstrap aggregating. Many books take a majority vote; here, as in scikit-learn, "
            "the trees' probabilities are averaged."
        ),
        mistake=msg("The features are drawn afresh for each split, not once for each tree."),
        only_in=("forest",),
    ),
    Term(
        "out-of-bag",
        msg("Out of bag (OOB)"),
        msg("|out of bag|out-of-bag|"),
        msg(
            "The rows that a tree's bootstrap never drew. Judging each row by only the trees "
            "that never saw it gives a fair score, with no rows set aside."
        ),
    ),
    Term(
        "boosting",
        msg("Boosting"),
        msg("|boosting|AdaBoost|"),
        msg(
            "Adding small models one round at a time, each fitted to what the earlier ones "
            "still get wrong. AdaBoost reweights the rows; gradient boosting fits the "
            "residuals."
        ),
        mistake=msg("Unlike more trees in a forest, more rounds can overfit."),
    ),
    Term(
        "stump",
        msg("Decision stump"),
        msg("|stump|stumps|"),
        msg("A tree of depth 1: one split and two leaves."),
        elsewhere=msg("It is the usual weak learner, or base learner."),
    ),
    Term(
        "say",
        msg("Amount of say"),
        msg("|say|"),
        msg(
            "A stump's weight in AdaBoost's vote. It grows as the stump's weighted error e "
            "falls, and is 0 for a mere guess among K classes. Here η is the learning rate."
        ),
        formula=r"\alpha=\eta\left(\ln\frac{1-e}{e}+\ln(K-1)\right)",
        elsewhere=msg(
            "For two classes, many books use ½ ln((1 − e)/e), and also shrink the right rows' "
            "weights. The says are halved; the scaled weights and the predictions are the "
            "same."
        ),
        only_in=("adaboost",),
    ),
    Term(
        "row-weight",
        msg("Weight of a row"),
        msg("|weight|weights|"),
        msg(
            "How much a row counts when the next stump is fitted. The wrong rows' weights are "
            "multiplied by exp(say), and then all are scaled to add up to 1."
        ),
        elsewhere=msg(
            "Sample weight. Some notes draw a new sample by these weights; here the stump uses "
            "them directly."
        ),
        only_in=("adaboost",),
    ),
    Term(
        "residual",
        msg("Residual (pseudo-residual)"),
        msg("|residual|residuals|"),
        msg(
            "What the model still gets wrong: the true value minus the prediction. For "
            "classes, it is the truth (1 or 0) minus the predicted chance."
        ),
        formula=r"r_i=y_i-\hat{y}_i",
        elsewhere=msg(
            "It is the negative gradient of the loss (half the squared error, or the log "
            "loss), which gives gradient boosting its name."
        ),
        mistake=msg("Each tree is fitted to the residuals, not to the target."),
    ),
    Term(
        "learning-rate",
        msg("Learning rate (shrinkage)"),
        msg("|learning rate|"),
        msg(
            "The share η of each tree's corrections that is added to the model. A lower rate "
            "needs more rounds, and usually does better on new rows."
        ),
        formula=r"F_m(x)=F_{m-1}(x)+\eta\,h_m(x)",
        elsewhere=msg("Also written ν, eta or λ."),
    ),
    Term(
        "gradient",
        msg("Gradient and hessian"),
        msg("|gradient|gradients|hessian|hessians|"),
        msg(
            "The slope g and the curvature h of a row's loss. For numbers, g is the prediction "
            "minus the truth, and h is 1. For two classes, g = p − y and h = p(1 − p); for "
            "more, h is doubled."
        ),
        elsewhere=msg("Notes that speak of residuals use −g. The sum of h in a node is its cover."),
        only_in=("xgboost",),
    ),
    Term(
        "similarity",
        msg("Similarity score"),
        msg("|similarity|λ|"),
        msg(
            "How well the gradients in a node agree. G and H are its sums of g and h. The "
            "penalty λ lowers the similarity S, and shrinks the leaf's output w towards 0."
        ),
        formula=r"S=\frac{G^2}{H+\lambda},\quad w=-\frac{G}{H+\lambda}",
        elsewhere=msg(
            "Summed over the leaves and multiplied by −½, it is the main term of the structure "
            "score."
        ),
        only_in=("xgboost",),
    ),
    Term(
        "split-gain",
        msg("Gain and γ in XGBoost"),
        msg("|gain|gains|γ|"),
        msg(
            "A split's gain is its children's similarities minus its parent's. γ is the price "
            "of a split: from the leaves upwards, a split that gains less than γ is pruned."
        ),
        formula=r"\Delta S=S_L+S_R-S",
        elsewhere=msg(
            "The XGBoost paper puts ½ in front, and subtracts γ. The library has no ½, and nor "
            "has this app."
        ),
        mistake=msg("This γ has nothing to do with the γ of an SVM's kernel."),
        only_in=("xgboost",),
    ),
    Term(
        "missing-value",
        msg("Missing value"),
        msg("|missing value|missing values|missing|"),
        msg(
            "An empty cell of the table. At each split, XGBoost tries such rows on both sides, "
            "and keeps the better one as the default direction."
        ),
        mistake=msg("Classic gradient boosting doesn't take missing values. XGBoost does."),
    ),
)
