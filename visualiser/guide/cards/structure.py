"""Cards for finding structure without labels."""

from algorithms.core.messages import msg
from visualiser.guide.entries import Card

CARDS = {
    "kmeans": Card(
        idea=msg(
            "Place K centres. Every point joins its nearest centre, every centre moves to the "
            "mean of its points, and this repeats until no point changes. Neither step can "
            "raise the inertia, so it always ends."
        ),
        failures=(
            msg("Clusters are long, curved, or very different in size or spread."),
            msg("A poor start ends in a poor answer. Try several starts, or k-means++."),
            msg("Outliers drag a centre, and you get K clusters even where there are none."),
        ),
        scaling=msg(
            "Yes. It works by distances, so the column with the largest numbers would decide "
            "the clusters."
        ),
        terms=("cluster", "centre", "inertia", "kmeans-plus-plus", "distance", "scaling"),
    ),
    "choose-k": Card(
        idea=msg(
            "Run k-means for each K. More clusters lower the inertia anyway, so look for the "
            "elbow, where it levels off. Then look at the silhouettes, which ask whether each "
            "point is nearer to its own cluster than to the next."
        ),
        failures=(
            msg("Clusters overlap, or there are none, so the curve has no elbow."),
            msg("Both guides favour round clusters, and they may disagree."),
            msg("The silhouette can't judge K = 1, so it never says that there are no clusters."),
        ),
        scaling=msg("Yes. Both guides rest on distances, so other units can give another K."),
        terms=("elbow", "silhouette", "inertia", "cluster", "centre", "scaling"),
    ),
    "kmodes": Card(
        idea=msg(
            "Categories have no mean, so k-modes counts instead. Every row joins the mode that "
            "it differs from in the fewest columns, and every mode takes its rows' commonest "
            "values, until no row changes."
        ),
        failures=(
            msg("Ties are common, and the result depends on the start."),
            msg("Categories have an order: “small” is as far from “medium” as from “large”."),
            msg("Columns hold measurements, where hardly any two values match."),
        ),
        scaling=msg(
            "No. It only asks whether two values are equal, and every column counts the same."
        ),
        terms=("mode", "mismatch", "cluster", "encoding"),
    ),
    "dbscan": Card(
        idea=msg(
            "A point with enough neighbours within ε is a core point. A cluster grows from "
            "core point to core point, and takes in the border points at its rim. What is "
            "never reached is noise. You don't choose the number of clusters."
        ),
        failures=(
            msg("Clusters differ in density, so that no one ε suits them all."),
            msg("A thin bridge of points joins two clusters into one."),
            msg("There are many features, and all distances look alike."),
        ),
        scaling=msg(
            "Yes. One radius ε serves for every column, so they need comparable units. Choose "
            "ε after scaling."
        ),
        terms=("core-point", "border-point", "noise-point", "neighbourhood", "cluster", "scaling"),
    ),
    "agglomerative": Card(
        idea=msg(
            "Every point starts as a cluster, and the closest two merge until one is left. The "
            "linkage says what “closest” means. The dendrogram records every merge, so you "
            "can choose the number of clusters afterwards, by a cut."
        ),
        failures=(
            msg(
                "Single linkage chains through stray points. Complete linkage and Ward break "
                "up long shapes."
            ),
            msg("A merge is never undone, even if it turns out badly."),
            msg("There are very many rows: the pairs grow with the square of their number."),
        ),
        scaling=msg(
            "Yes. Every linkage rests on distances, so the column with the largest numbers "
            "would decide the merges."
        ),
        terms=("dendrogram", "linkage", "average-linkage", "ward", "inversion", "cluster"),
    ),
    "pca": Card(
        idea=msg(
            "Turn an axis through the mean until the points spread most along it. Then do the "
            "same at right angles to it, and so on. Keep the first few axes: no other choice "
            "of that many keeps more of the variance."
        ),
        failures=(
            msg("The structure is curved, and the axes are straight."),
            msg("What tells the classes apart has little variance, and is thrown away."),
            msg("A few outliers turn an axis towards themselves."),
        ),
        scaling=msg(
            "Usually. Otherwise the first component follows the column with the largest "
            "numbers. Columns that share a unit may be left as they are."
        ),
        terms=("component", "explained-variance", "variance", "covariance", "scaling", "selection"),
    ),
}
