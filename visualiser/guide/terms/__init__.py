"""Every term of the glossary, by its id."""

from visualiser.guide.terms import classifiers, clustering, features, judging, trees

TERMS = {
    term.id: term
    for part in (clustering, trees, classifiers, features, judging)
    for term in part.TERMS
}
