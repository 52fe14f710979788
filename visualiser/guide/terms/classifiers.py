"""Terms of support vector machines and naive Bayes."""

from algorithms.core.messages import msg
from visualiser.guide.entries import Term

TERMS = (
    Term(
        "margin",
        msg("Margin (the street)"),
        msg("|margin|street|"),
        msg(
            "The width of the street between two classes. Its edges lie where w·x + b is −1 "
            "and 1, and the decision boundary runs down its middle."
        ),
        formula=r"\frac{2}{\|w\|}",
        elsewhere=msg(
            "Many books call half of this the margin: 1/‖w‖, from the boundary to one edge."
        ),
        only_in=("svm",),
    ),
    Term(
        "support-vector",
        msg("Support vector"),
        msg("|support vector|support vectors|!support vector machine|"),
        msg(
            "A training point with α above 0. It lies on its edge of the street, or past it. "
            "Without all the other points, the model would be the same."
        ),
        mistake=msg(
            "They are not only the points on the edges. Every point inside the street or on "
            "the wrong side is one too."
        ),
    ),
    Term(
        "multiplier",
        msg("Lagrange multiplier α"),
        msg("|α|push|pushes|"),
        msg(
            "How hard a point pushes on the street, from 0 to C. At 0 it plays no part; "
            "between 0 and C it lies on its edge; at C it may lie past it. The solver, SMO, "
            "changes two at a time."
        ),
        formula=r"w=\sum_i\alpha_i y_i x_i,\quad 0\le\alpha_i\le C",
        elsewhere=msg(
            "Dual variable, also written λ or a. scikit-learn's dual_coef_ holds α times y."
        ),
        only_in=("svm",),
    ),
    Term(
        "soft-margin",
        msg("Soft margin and C"),
        msg("|C|!point C|soft margin|hard margin|"),
        msg(
            "A soft margin lets points past their edge, at a price of C for each unit of "
            "slack. A small C gives a wide street with many points in it. An infinite C is a "
            "hard margin."
        ),
        formula=r"\min\ \frac{1}{2}\|w\|^2+C\sum_i\xi_i",
        elsewhere=msg(
            "Some books put a penalty λ on ‖w‖² instead, which acts like 1/C. A few use C for "
            "a budget of violations, which works the opposite way."
        ),
        mistake=msg("A larger C tolerates fewer violations, not more."),
        only_in=("svm",),
    ),
    Term(
        "slack",
        msg("Slack and hinge loss"),
        msg("|slack|hinge loss|past their edge|past its edge|"),
        msg(
            "How far a point is past its edge, in half-widths of the street. It is 0 on its "
            "own side of the street, 1 on the boundary, and above 1 for a point that is "
            "classified wrongly. This is also its hinge loss."
        ),
        formula=r"\xi_i=\max(0,\ 1-y_i f(x_i))",
        mistake=msg(
            "Hinge loss is not an approximation of log loss. It is a loss of its own, and "
            "exactly 0 beyond the edge, which is why few points matter."
        ),
        only_in=("svm",),
    ),
    Term(
        "bias",
        msg("Bias (intercept)"),
        msg("|bias|"),
        msg(
            "The constant b, which slides the street without turning it. It is the mean of "
            "what the support vectors on the edges ask for."
        ),
        formula=r"f(x)=w\cdot x+b",
        elsewhere=msg("Also written w₀ or β₀. Books that write w·x − b have the opposite sign."),
        only_in=("svm",),
    ),
    Term(
        "kernel",
        msg("Kernel function"),
        msg("|kernel|kernels|"),
        msg(
            "A function that gives two points' dot product in a space of more features, "
            "without making those features. A straight street there is curved here. RBF is "
            "below; poly is (γx·z + coef0) to the power of degree."
        ),
        formula=r"K(x,z)=\exp({-\gamma}\|x-z\|^2),\quad\gamma=\frac{1}{2\sigma^2}",
        elsewhere=msg(
            "The RBF, or Gaussian, kernel is often written with a width σ. A large γ is a "
            "small σ, and gives a more winding boundary."
        ),
        mistake=msg("The sigmoid kernel is tanh(γx·z + coef0), not the logistic function."),
    ),
    Term(
        "tube",
        msg("ε-tube"),
        msg("|tube|ε|"),
        msg(
            "In regression by an SVM, the band that reaches ε to either side of the "
            "prediction. Errors inside it cost nothing, and only points on or outside it are "
            "support vectors."
        ),
        formula=r"\max(0,\ |y-f(x)|-\varepsilon)",
        elsewhere=msg("The ε-insensitive loss."),
        only_in=("svm",),
    ),
    Term(
        "prior",
        msg("Prior probability"),
        msg("|prior|priors|"),
        msg("A class's chance before any feature is seen: its share of the training rows."),
        formula=r"P(c)=\frac{n_c}{n}",
        only_in=("naive-bayes",),
    ),
    Term(
        "likelihood",
        msg("Likelihood of a value"),
        msg("|likelihood|likelihoods|"),
        msg(
            "How probable a feature's value is within a class: P(x | class). For a number, it "
            "is the height of the class's bell curve, which can be above 1."
        ),
        elsewhere=msg("Class-conditional probability, or density."),
        mistake=msg("Likelihoods need not add up to 1 over the classes."),
        only_in=("naive-bayes",),
    ),
    Term(
        "posterior",
        msg("Posterior probability"),
        msg("|posterior|posteriors|"),
        msg(
            "A class's chance once the features are known: its prior times the likelihoods, "
            "divided by the sum of that over all classes."
        ),
        formula=r"P(c\mid x)=\frac{P(c)\,P(x\mid c)}{P(x)}",
        elsewhere=msg(
            "The divisor P(x) is the evidence. Taking the highest posterior is the MAP rule."
        ),
        mistake=msg("The posterior is P(class | x). P(x | class) is the likelihood."),
        only_in=("naive-bayes",),
    ),
    Term(
        "independence",
        msg("Conditional independence"),
        msg("|naive|independent|!naive Bayes|"),
        msg(
            "The naive assumption: within a class, one feature tells nothing about another, so "
            "their likelihoods can be multiplied."
        ),
        formula=r"P(x\mid c)=\prod_j P(x_j\mid c)",
        mistake=msg(
            "The features need only be independent within each class, not over the whole data."
        ),
        only_in=("naive-bayes",),
    ),
    Term(
        "smoothing",
        msg("Additive smoothing"),
        msg("|α|smoothing|"),
        msg(
            "Adding α to each of the K counts, so that a value never seen in a class doesn't "
            "get a chance of 0 and rule the class out."
        ),
        formula=r"P(v\mid c)=\frac{n_{v,c}+\alpha}{n_c+\alpha K}",
        elsewhere=msg("Laplace smoothing when α = 1, and otherwise Lidstone smoothing."),
        only_in=("naive-bayes",),
    ),
)
