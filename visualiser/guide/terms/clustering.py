"""Terms of clustering."""

from algorithms.core.messages import msg
from visualiser.guide.entries import Term

TERMS = (
    Term(
        "cluster",
        msg("Cluster"),
        msg("|cluster|clusters|clustering|"),
        msg(
            "A group of points that are more like each other than like the rest. Clusters are "
            "found without labels, so there is no single right answer, and their numbers are "
            "only names."
        ),
    ),
    Term(
        "centre",
        msg("Centre (centroid)"),
        msg("|centre|centres|centroid|centroids|"),
        msg(
            "The place that stands for a cluster. k-means moves it to the mean of the "
            "cluster's points, where their squared distances add up to the least."
        ),
        formula=r"\mu_k=\frac{1}{|C_k|}\sum_{x\in C_k}x",
        elsewhere=msg("Centroid, cluster mean or prototype."),
        mistake=msg("A centre need not be one of the data's points."),
        only_in=("kmeans", "choose-k", "agglomerative", "dimensionality"),
    ),
    Term(
        "inertia",
        msg("Inertia (SSE)"),
        msg("|inertia|"),
        msg(
            "The sum of the squared distances from every point to its own centre. No step of "
            "k-means raises it."
        ),
        formula=r"\sum_k\sum_{x\in C_k}\|x-\mu_k\|^2"
        r"=\sum_k\frac{1}{2|C_k|}\sum_{x,y\in C_k}\|x-y\|^2",
        elsewhere=msg(
            "Within-cluster sum of squares (WCSS), or distortion. Some books sum over the "
            "pairs in each cluster, as on the right. Without the 2, that is twice the inertia, "
            "and has the same best clusters."
        ),
        mistake=msg("k-means minimises the variance within clusters, not between them."),
    ),
    Term(
        "kmeans-plus-plus",
        msg("k-means++ seeding"),
        msg("|k-means++|"),
        msg(
            "A way to place the first centres. One point is drawn at random, and each further "
            "one with a chance in proportion to its squared distance D² from the nearest "
            "centre so far."
        ),
        formula=r"P(x)=\frac{D(x)^2}{{\sum}\,D^2}",
        mistake=msg(
            "It favours far points, but doesn't simply take the farthest. It can still end in "
            "a poor clustering."
        ),
    ),
    Term(
        "elbow",
        msg("Elbow method"),
        msg("|elbow|"),
        msg(
            "Plot the inertia against K, and take the K after which more clusters bring "
            "little. Some data has no elbow."
        ),
        elsewhere=msg("The knee of the curve."),
        mistake=msg(
            "The elbow is where the drop levels off. It is not where the drop is steepest, nor "
            "where the inertia is lowest."
        ),
    ),
    Term(
        "silhouette",
        msg("Silhouette coefficient"),
        msg("|silhouette|silhouettes|"),
        msg(
            "How well a point fits its cluster, from −1 to 1. Here a is its mean distance to "
            "the rest of its cluster, and b its mean distance to the nearest other cluster. A "
            "point alone in its cluster scores 0."
        ),
        formula=r"s=\frac{b-a}{\max(a,b)}",
        elsewhere=msg("Silhouette width. Its mean over all points is the silhouette score."),
        mistake=msg(
            "The highest mean doesn't prove that K is right: it favours round clusters that "
            "lie well apart."
        ),
    ),
    Term(
        "mode",
        msg("Mode of a cluster"),
        msg("|mode|modes|!k-modes|"),
        msg(
            "The row that stands for a cluster of categories: the cluster's commonest value in "
            "each column. It need not be a row of the data."
        ),
        only_in=("kmodes",),
    ),
    Term(
        "mismatch",
        msg("Mismatch"),
        msg("|mismatch|mismatches|"),
        msg(
            "A column in which two rows hold different categories. Their count is the distance "
            "of k-modes, and its total over all rows is the cost."
        ),
        elsewhere=msg("Hamming distance, or simple matching dissimilarity."),
        only_in=("kmodes",),
    ),
    Term(
        "core-point",
        msg("Core point"),
        msg("|core point|core points|core|"),
        msg(
            "A point with at least min_samples points within ε of it, counting itself. Only "
            "core points make a cluster grow."
        ),
        formula=r"|\{y:d(x,y)\le\varepsilon\}|\ge\text{min_samples}",
        elsewhere=msg(
            "min_samples is also called MinPts. Some notes don't count the point itself, so "
            "their number is one less."
        ),
        only_in=("dbscan",),
    ),
    Term(
        "border-point",
        msg("Border point"),
        msg("|border point|border points|border|"),
        msg(
            "A point with too few neighbours to be core, but within ε of a core point. If two "
            "clusters reach it, it joins the first."
        ),
        mistake=msg(
            "A border point belongs to the cluster, but doesn't pass it on to its own neighbours."
        ),
        only_in=("dbscan",),
    ),
    Term(
        "noise-point",
        msg("Noise point"),
        msg("|noise|"),
        msg(
            "A point that is not core, and has no core point within ε. It is in no cluster, "
            "and has the label −1."
        ),
        elsewhere=msg("Outlier."),
        mistake=msg(
            "Noise is only certain at the end: a core point found later can make it a border point."
        ),
        only_in=("dbscan",),
    ),
    Term(
        "neighbourhood",
        msg("ε-neighbourhood"),
        msg("|ε|neighbour|neighbours|"),
        msg(
            "All the points at a distance of ε or less from a point, itself included. With "
            "Euclidean distance in two features, it is a circle of radius ε."
        ),
        elsewhere=msg("ε is also written eps or Eps."),
        mistake=msg(
            "ε doesn't limit a cluster's size: a chain of core points can reach any distance."
        ),
        only_in=("dbscan",),
    ),
    Term(
        "dendrogram",
        msg("Dendrogram"),
        msg("|dendrogram|"),
        msg(
            "The tree of merges. Each bar joins two clusters at the height of their distance, "
            "and a cut across the tree gives a clustering."
        ),
        mistake=msg(
            "Leaves that stand side by side need not be alike. Only the height at which they "
            "join tells."
        ),
    ),
    Term(
        "linkage",
        msg("Linkage rule"),
        msg("|linkage|single linkage|complete linkage|centroid linkage|"),
        msg(
            "How the distance between two clusters is measured. Single linkage takes their "
            "nearest pair of points, complete linkage their farthest, and centroid linkage "
            "their two means."
        ),
        elsewhere=msg(
            "Single is also MIN or nearest neighbour, and complete is MAX or farthest "
            "neighbour. The distance between points, metric, is called affinity in older "
            "scikit-learn."
        ),
    ),
    Term(
        "average-linkage",
        msg("Average linkage (UPGMA)"),
        msg("|average linkage|"),
        msg("The mean distance over all pairs that have one point in each of the two clusters."),
        formula=r"d(A,B)=\frac{1}{|A|\,|B|}\sum_{a\in A}\ \sum_{b\in B}d(a,b)",
        elsewhere=msg("Group average."),
        mistake=msg("It is not the distance between the two centroids. That is centroid linkage."),
    ),
    Term(
        "ward",
        msg("Ward's method"),
        msg("|Ward|Ward's linkage|"),
        msg(
            "Merges the two clusters whose union raises the total squared error the least, by "
            "Δ. The dendrogram shows √(2Δ), so two single points join at their plain distance."
        ),
        formula=r"\Delta=\frac{|A|\,|B|}{|A|+|B|}\|\mu_A-\mu_B\|^2,\quad h=\sqrt{2\Delta}",
        elsewhere=msg(
            "Many books give Δ itself as the height. The merges and their order are the same."
        ),
        only_in=("agglomerative",),
    ),
    Term(
        "inversion",
        msg("Inversion"),
        msg("|inversion|"),
        msg(
            "A merge that is lower than the one before it. Of the linkages here, only centroid "
            "linkage can make one, as a new centroid may be nearer to a third cluster than "
            "either part was."
        ),
        elsewhere=msg("Reversal."),
        only_in=("agglomerative",),
    ),
)
