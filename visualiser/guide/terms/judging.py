"""Terms for judging a model."""

from algorithms.core.messages import msg
from visualiser.guide.entries import Term

_SCORING = ("metrics", "resampling", "cross-validation", "grid-search")

TERMS = (
    Term(
        "training-and-test",
        msg("Training and test rows"),
        msg("|training rows|training row|test rows|test row|"),
        msg(
            "A model learns from the training rows. The test rows, drawn hollow, are held out "
            "to show how it does on rows that it has never seen."
        ),
        elsewhere=msg("Training set, and test or hold-out set."),
        mistake=msg(
            "Once the test rows have helped to choose anything, their score is no longer fair. "
            "That is leakage."
        ),
    ),
    Term(
        "overfitting",
        msg("Overfitting a model"),
        msg("|overfit|overfits|overfitted|overfitting|quirks|"),
        msg(
            "Learning the quirks of the training rows, so that the model gets better on them "
            "and worse on new rows. A model too simple for either is underfitted."
        ),
        elsewhere=msg("High variance. Underfitting is high bias."),
        mistake=msg("A training score alone can't show it, however high."),
    ),
    Term(
        "mse",
        msg("Mean squared error (MSE)"),
        msg("|mean squared error|MSE|"),
        msg(
            "The mean of the squared gaps between the true values and the predictions. One "
            "large miss can count for more than many small ones."
        ),
        formula=r"\text{MSE}=\frac{1}{n}\sum_i(y_i-\hat{y}_i)^2",
        elsewhere=msg(
            "Its root, the RMSE, is in the target's own unit. The sum, not divided by n, is "
            "the RSS or SSE."
        ),
    ),
    Term(
        "r-squared",
        msg("R² (R squared)"),
        msg("|R²|"),
        msg(
            "The share of the target's variance that the model accounts for. It is 1 for "
            "perfect predictions, and 0 for always saying the mean."
        ),
        formula=r"R^2=1-\frac{\text{MSE}}{\sigma_y^2}",
        elsewhere=msg("The coefficient of determination."),
        mistake=msg("Despite its name, it is negative for a model that does worse than the mean."),
    ),
    Term(
        "log-loss",
        msg("Log loss (cross-entropy)"),
        msg("|log loss|"),
        msg(
            "The mean of minus the log of the chance that the model gave to the true class. A "
            "confident mistake costs a great deal."
        ),
        formula=r"-\frac{1}{n}\sum_i\ln P(y_i\mid x_i)",
        elsewhere=msg(
            "Negative log-likelihood. The deviance is twice this, as is gradient boosting's "
            "train_score_ for two classes."
        ),
    ),
    Term(
        "accuracy",
        msg("Accuracy and error rate"),
        msg("|accuracy|error rate|"),
        msg("Accuracy is the share of rows that get the right class. The error rate is the rest."),
        formula=r"\frac{TP+TN}{TP+FP+FN+TN}",
        mistake=msg(
            "With a rare class, high accuracy proves little. If 1 row in 100 is positive, "
            "always saying no scores 99%."
        ),
    ),
    Term(
        "confusion-matrix",
        msg("Confusion matrix cells"),
        msg(
            "|confusion matrix|four cells|true positive|true negative|false positive|false "
            "negative|false alarm|false alarms|"
        ),
        msg(
            "The counts of truth against call. A positive row is found (TP) or missed (FN). A "
            "negative row is cleared (TN) or is a false alarm (FP). The last class is the "
            "positive one."
        ),
        elsewhere=msg(
            "A false positive is a type I error, and a false negative is a type II error. "
            "Books differ on which axis is the truth, so read the labels."
        ),
        only_in=("metrics", "resampling"),
    ),
    Term(
        "precision",
        msg("Precision (PPV)"),
        msg("|precision|"),
        msg(
            "Of the rows that are called positive, the share that truly are. With no positive "
            "calls, it counts as 0."
        ),
        formula=r"\frac{TP}{TP+FP}",
        elsewhere=msg("Positive predictive value."),
        only_in=_SCORING,
    ),
    Term(
        "recall",
        msg("Recall (sensitivity)"),
        msg("|recall|"),
        msg("Of the rows that truly are positive, the share that the model finds."),
        formula=r"\frac{TP}{TP+FN}",
        elsewhere=msg("True positive rate, or hit rate."),
        mistake=msg(
            "Calling every row positive gives a recall of 100%, so read it together with precision."
        ),
        only_in=_SCORING,
    ),
    Term(
        "f-score",
        msg("F1 and Fβ"),
        msg("|F1|F2|β|harmonic mean|"),
        msg(
            "F1 is the harmonic mean of precision P and recall R, so it is high only if both "
            "are. In Fβ, a β above 1 favours recall, and a β below 1 favours precision."
        ),
        formula=r"F_1=\frac{2PR}{P+R},\quad F_\beta=\frac{(1+\beta^2)PR}{\beta^2P+R}",
        elsewhere=msg("F-measure, or F-score."),
        mistake=msg("It is not the plain mean of the two, and it ignores true negatives."),
        only_in=_SCORING,
    ),
    Term(
        "decision-threshold",
        msg("Decision threshold"),
        msg("|threshold|thresholds|"),
        msg(
            "The score at or above which a row is called positive. Lowering it finds more "
            "positives and raises more false alarms, with no new training."
        ),
        elsewhere=msg("Cut-off, or operating point."),
        mistake=msg("A lower threshold never lowers recall, but precision can go either way."),
        only_in=("metrics",),
    ),
    Term(
        "cross-validation",
        msg("Folds and cross-validation"),
        msg("|fold|folds|cross-validation|cross-validated|validation set|"),
        msg(
            "The training rows are cut into k folds. Each takes one turn as the validation "
            "set, judging a model fitted to the rest, and the k scores are averaged. "
            "Stratified folds each get their share of every class."
        ),
        elsewhere=msg("k-fold CV. With one row in each fold, it is leave-one-out."),
        mistake=msg(
            "Scaling and PCA must be fitted afresh for each fold, or the held-out rows leak "
            "into the model."
        ),
    ),
    Term(
        "hyperparameter",
        msg("Hyperparameter grid"),
        msg("|grid|hyperparameter|hyperparameters|winner|"),
        msg(
            "A hyperparameter is set before training and not learnt, like max_depth or C. A "
            "grid holds every combination of the values to try. Of equal best scores, the "
            "first wins."
        ),
        elsewhere=msg("Tuning parameter."),
        mistake=msg(
            "The winner's cross-validated score tends to flatter it. Report its score on the "
            "test rows."
        ),
        only_in=("grid-search",),
    ),
)
