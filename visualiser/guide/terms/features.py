"""Terms of data and its preparation."""

from algorithms.core.messages import msg
from visualiser.guide.entries import Term

TERMS = (
    Term(
        "feature",
        msg("Feature (input)"),
        msg("|feature|features|"),
        msg(
            "A column that the model may use. Each row is a point, with one coordinate for "
            "each feature. The column to be predicted is the target."
        ),
        elsewhere=msg(
            "Attribute, predictor or independent variable. A row is also a sample, an instance "
            "or an observation."
        ),
    ),
    Term(
        "distance",
        msg("Euclidean distance"),
        msg("|squared distance|squared distances|distance|distances|"),
        msg(
            "The length of the straight line between two points. Its square adds up one "
            "squared gap for each feature, so a feature with large numbers counts the most."
        ),
        formula=r"d(x,y)^2=\|x-y\|^2=\sum_j(x_j-y_j)^2",
        elsewhere=msg(
            "The L2 distance. Manhattan, or L1, distance adds up the gaps' sizes without "
            "squaring them."
        ),
        only_in=("kmeans", "choose-k", "agglomerative", "scaling", "dimensionality"),
    ),
    Term(
        "variance",
        msg("Variance and deviation"),
        msg("|variance|variances|standard deviation|deviation|"),
        msg(
            "The variance is the mean squared distance from the mean, and the standard "
            "deviation σ is its root. Scaling and naive Bayes divide by n, and PCA by n − 1, "
            "as scikit-learn does."
        ),
        formula=r"\sigma^2=\frac{1}{n}\sum_i(x_i-\mu)^2",
        elsewhere=msg(
            "Dividing by n − 1 gives the unbiased sample variance, which pandas uses unless "
            "told otherwise."
        ),
    ),
    Term(
        "covariance",
        msg("Covariance of two features"),
        msg("|covariance|covariances|covariance matrix|"),
        msg(
            "How two features vary together: positive if they tend to rise together, and "
            "negative if one falls as the other rises. The covariance matrix holds it for "
            "every pair."
        ),
        formula=r"\text{cov}(x,y)=\frac{1}{n-1}\sum_i(x_i-\bar{x})(y_i-\bar{y})",
        elsewhere=msg("Divided by both standard deviations, it is the correlation."),
    ),
    Term(
        "component",
        msg("Principal component"),
        msg("|principal component|component|components|eigenvector|"),
        msg(
            "The axis along which the points spread most, at right angles to any earlier ones. "
            "It is an eigenvector of the covariance matrix, and the variance along it is its "
            "eigenvalue λ."
        ),
        formula=r"\Sigma v=\lambda v",
        elsewhere=msg(
            "Its weights are loadings, and the points' places along it are scores. Its sign is "
            "arbitrary, so a book's plot may be a mirror image."
        ),
        mistake=msg("PCA doesn't pick some of the features. Each component blends them all."),
        only_in=("pca",),
    ),
    Term(
        "explained-variance",
        msg("Explained variance ratio"),
        msg("|of the variance|of all the variance|explained variance|"),
        msg(
            "The share of all the variance that lies along a component. The scree plot shows "
            "it for each component in turn."
        ),
        formula=r"\frac{\lambda_k}{\lambda_1+\lambda_2+\dots+\lambda_d}",
        mistake=msg("Much variance doesn't mean much use: PCA never sees the target."),
        only_in=("pca",),
    ),
    Term(
        "scaling",
        msg("Feature scaling"),
        msg("|scaling|standardised|standardising|"),
        msg(
            "Shifting and dividing each column, so that its unit doesn't decide its weight in "
            "a distance. Standardising gives a mean of 0 and a deviation of 1. Min-max scaling "
            "makes it run from 0 to 1."
        ),
        formula=r"z=\frac{x-\mu}{\sigma},\quad u=\frac{x-\min}{\max-\min}",
        elsewhere=msg("A standardised value is a z-score. “Normalising” can mean either kind."),
        mistake=msg(
            "Standardising doesn't make a column normal: its shape stays. Measure on the "
            "training rows only."
        ),
    ),
    Term(
        "skew",
        msg("Skew and logs"),
        msg("|skew|"),
        msg(
            "How lopsided a column is: 0 if it is symmetric, and positive with a long tail of "
            "large values. Taking logs pulls such a tail in, but needs values above 0."
        ),
        elsewhere=msg("Skewness. A column whose logs are normal is log-normal."),
    ),
    Term(
        "encoding",
        msg("Encoding of categories"),
        msg("|category|categories|one-hot|ordinal|"),
        msg(
            "Turning text into numbers. One-hot gives each category a column of 0s and 1s, and "
            "drop-first leaves out the first such column. Ordinal numbers the categories in "
            "one column."
        ),
        elsewhere=msg(
            "One-hot columns are dummy variables, or indicators. Ordinal encoding is often "
            "called label encoding."
        ),
        mistake=msg(
            "Numbering categories makes up an order and distances, which the model will believe."
        ),
        only_in=("encoding",),
    ),
    Term(
        "resampling",
        msg("Imbalance and resampling"),
        msg("|resampled|resampling|rare|copies|dropped|"),
        msg(
            "Classes are imbalanced when one is much rarer than another. Undersampling drops "
            "rows of the common class, and oversampling repeats rows of the rare one."
        ),
        elsewhere=msg("Downsampling and upsampling."),
        mistake=msg(
            "Imbalance is a property of the target, not of the features. Resample only the "
            "training rows, after the test rows are set aside."
        ),
        only_in=("resampling",),
    ),
    Term(
        "dimensionality",
        msg("Curse of dimensionality"),
        msg("|dimension|dimensions|"),
        msg(
            "Each feature is a dimension. As unrelated ones are added, a point's nearest "
            "neighbour becomes almost as far as its farthest, so distances tell less and less."
        ),
        mistake=msg(
            "More features are not always better. A useless one counts in a distance as much "
            "as a useful one."
        ),
        only_in=("dimensionality",),
    ),
    Term(
        "selection",
        msg("Selection of features"),
        msg("|feature selection|selection|"),
        msg("Keeping the most useful columns as they are, and dropping the rest."),
        mistake=msg(
            "It is not feature extraction, such as PCA, which makes new columns out of all the "
            "old ones."
        ),
        only_in=("dimensionality",),
    ),
    Term(
        "cosine",
        msg("Cosine similarity"),
        msg("|cosine|"),
        msg(
            "The cosine of the angle between two rows of numbers: 1 if they point the same "
            "way, and 0 at right angles. Their lengths don't matter. With a row of zeros, it "
            "counts as 0."
        ),
        formula=r"\cos\theta=\frac{a\cdot b}{\|a\|\,\|b\|}",
        elsewhere=msg("Cosine distance is 1 minus this."),
    ),
    Term(
        "profile",
        msg("User profile"),
        msg("|profile|cold start|"),
        msg(
            "The mean of the items that you like. A content-based recommender looks for items "
            "like it. With nothing liked there is nothing to go on, which is the cold start "
            "problem."
        ),
        mistake=msg(
            "This is not collaborative filtering, which uses what similar people liked instead "
            "of the items' features."
        ),
        only_in=("recommender",),
    ),
    Term(
        "popularity",
        msg("Popularity bias"),
        msg("|popularity bias|popularity|"),
        msg(
            "What is recommended gets played, and what is played gets recommended, so a few "
            "items take over whether or not they suit you best."
        ),
        elsewhere=msg("A feedback loop, or “the rich get richer”."),
        only_in=("recommender",),
    ),
)
