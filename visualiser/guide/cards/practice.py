"""Cards for the work around a model."""

from algorithms.core.messages import msg
from visualiser.guide.entries import Card

CARDS = {
    "scaling": Card(
        idea=msg(
            "A distance adds up the columns, so grams drown metres. Shift each column and "
            "divide it by its spread, and all get an equal voice. Logs do another job: they "
            "pull a long tail in."
        ),
        failures=(
            msg("One outlier squeezes all the other values together, above all with min-max."),
            msg("A column of mere noise gets an equal voice too."),
            msg("If the test rows are measured as well, they leak into the model."),
        ),
        scaling=msg(
            "Scale for k-means, DBSCAN, agglomerative clustering, PCA and SVMs. Trees, their "
            "ensembles and naive Bayes don't need it."
        ),
        terms=("scaling", "distance", "variance", "skew", "feature", "training-and-test"),
    ),
    "encoding": Card(
        idea=msg(
            "Models work with numbers, so categories must become numbers. A column for each "
            "category keeps them all equally far apart. Numbering them takes only one column, "
            "but gives them an order."
        ),
        failures=(
            msg("Categories with no order are numbered, and the model believes the numbers."),
            msg("A column has very many categories, and one-hot makes as many columns."),
            msg("A new row has a category that no training row had."),
        ),
        scaling=msg(
            "Columns of 0s and 1s can usually stay as they are. If the model uses distances, "
            "scale the number columns beside them."
        ),
        terms=("encoding", "feature", "dimensionality", "scaling"),
    ),
    "resampling": Card(
        idea=msg(
            "When one class is rare, a model can score well by ignoring it. Drop rows of the "
            "common class, or repeat rows of the rare one, and it must pay attention. It "
            "usually finds more rare rows, and raises more false alarms."
        ),
        failures=(
            msg("Dropping rows loses what they told, and copies invite overfitting."),
            msg(
                "If it is done before the split, copies of a training row land among the test rows."
            ),
            msg("The model's chances no longer match how rare the class really is."),
        ),
        scaling=msg("Random resampling doesn't need it. Scale if the model that follows does."),
        terms=(
            "resampling",
            "recall",
            "precision",
            "accuracy",
            "confusion-matrix",
            "training-and-test",
        ),
    ),
    "dimensionality": Card(
        idea=msg(
            "Every column counts in a distance, useful or not. Add enough useless ones, and a "
            "point's nearest neighbour is almost as far as its farthest, so clusters dissolve. "
            "Dropping those columns brings them back."
        ),
        failures=(
            msg("With few rows, a useless column can look useful by luck, and is kept."),
            msg("Judging one column at a time misses columns that matter only together."),
        ),
        scaling=msg(
            "Scaling is no cure. It gives each useless column the same voice as a useful one."
        ),
        terms=("dimensionality", "distance", "selection", "feature", "component", "scaling"),
    ),
    "metrics": Card(
        idea=msg(
            "A model makes two kinds of mistake: misses and false alarms. Recall is the share "
            "of positives that it finds, and precision is the share of its alarms that are "
            "true. The threshold trades one for the other."
        ),
        failures=(
            msg("Accuracy looks good whenever the positive class is rare."),
            msg("With few positives, one row moves precision and recall a long way."),
            msg("A threshold that is tuned on the test rows flatters its own score."),
        ),
        scaling=msg(
            "The scores only count rows, and don't need it. Scale if the model that is judged does."
        ),
        terms=(
            "confusion-matrix",
            "precision",
            "recall",
            "f-score",
            "decision-threshold",
            "accuracy",
        ),
    ),
    "cross-validation": Card(
        idea=msg(
            "One validation set is a noisy judge. So cut the rows into folds, and let each "
            "judge a model fitted to the others. The mean score estimates how the method does "
            "on new rows. Then fit once more, on all the training rows."
        ),
        failures=(
            msg("The rows are sorted by class, and are neither shuffled nor stratified."),
            msg(
                "Rows are related, as in a time series or repeats of one patient, so a fold is "
                "not truly new."
            ),
        ),
        scaling=msg(
            "If the model needs it, and then inside each fold. Scaling all the rows first lets "
            "the held-out ones leak in."
        ),
        terms=(
            "cross-validation",
            "training-and-test",
            "overfitting",
            "accuracy",
            "mse",
            "r-squared",
        ),
    ),
    "grid-search": Card(
        idea=msg(
            "List some values for each hyperparameter, and cross-validate every combination on "
            "the same folds. Fit the winner to all the training rows, and only then test it, "
            "once."
        ),
        failures=(
            msg("The combinations multiply with each hyperparameter that is added."),
            msg("The best value lies between the grid's values, or beyond its edge."),
            msg(
                "Among many tries, one wins by luck, so the winner's score on the folds is too "
                "hopeful."
            ),
        ),
        scaling=msg(
            "If the model needs it, and then inside each fold. Scaling all the rows first lets "
            "the held-out ones leak in."
        ),
        terms=(
            "hyperparameter",
            "cross-validation",
            "training-and-test",
            "overfitting",
            "accuracy",
            "mse",
        ),
    ),
    "recommender": Card(
        idea=msg(
            "Describe each item by numbers, and average those that you like into a profile. "
            "Recommend the items that point most nearly the same way. Mix in popularity, and "
            "the recommendations begin to feed on themselves."
        ),
        failures=(
            msg("A new user has liked nothing, so there is no profile."),
            msg("It offers only more of the same, and two different tastes average into neither."),
            msg("Popular items crowd out the rest."),
        ),
        scaling=msg(
            "Give the columns like ranges. The cosine ignores an item's length, but a column "
            "of large numbers still decides its direction."
        ),
        terms=("profile", "cosine", "popularity", "feature"),
    ),
}
