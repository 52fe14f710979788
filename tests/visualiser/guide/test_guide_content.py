import pytest

from algorithms import catalogue
from tests.visualiser.guide.runs import opening_run
from visualiser.guide.cards import CARDS
from visualiser.guide.finding import mentions, search
from visualiser.guide.terms import TERMS
from visualiser.i18n import use_language


def linked(text, topic):
    return [(term.id, text[start:end]) for term, start, end in mentions(text, topic)]


def test_every_topic_has_a_card_and_every_term_is_on_one():
    assert list(CARDS) == list(catalogue.MODULES)
    assert {term for card in CARDS.values() for term in card.terms} == set(TERMS)


def test_a_term_is_limited_only_to_topics_that_exist():
    assert {topic for term in TERMS.values() for topic in term.only_in} <= set(catalogue.MODULES)


@pytest.mark.parametrize("topic", catalogue.MODULES)
def test_a_topics_captions_link_to_terms_of_its_card(topic, language):
    found = {term for step in opening_run(topic) for term, _ in linked(str(step.text), topic)}
    assert len(found) >= 2
    assert found & set(CARDS[topic].terms)


def test_every_spelling_leads_to_its_own_term_in_each_of_its_topics(language):
    for term in TERMS.values():
        for topic in term.only_in or catalogue.MODULES:
            for spelling in set(term.spellings) - set(term.lookalikes):
                assert linked(spelling, topic) == [(term.id, spelling)]


@pytest.mark.parametrize(
    ("text", "topic", "expected"),
    [
        ("Residuals, and a residual.", "gradient-boosting", [("residual", "Residuals")]),
        ("A manifold, feature_2 and foldér.", "tree", []),
        ("The Gini impurity falls.", "tree", [("gini", "Gini impurity")]),
        ("A cut, which leaves 3 leaves.", "tree", [("leaf", "leaves")]),
        ("A cut, which leaves little.", "tree", []),
        ("The margin", "svm", [("margin", "margin")]),
        ("The margin and the gain", "kmeans", []),
        ("A threshold", "tree", [("split", "threshold")]),
        ("A threshold", "metrics", [("decision-threshold", "threshold")]),
        ("For point C, c is 1.", "svm", []),
    ],
)
def test_english_links_are_whole_words_in_their_topics_sense(text, topic, expected):
    assert linked(text, topic) == expected


def test_japanese_links_need_no_spaces_and_the_longest_wins():
    use_language("ja")
    assert linked("クラスタ内平方和はクラスタ0で", "kmeans") == [
        ("inertia", "クラスタ内平方和"),
        ("cluster", "クラスタ"),
    ]
    assert linked("そのMSEは、RMSEの二乗", "tree") == [("mse", "MSE")]
    assert linked("RMSEは平方根です", "tree") == []


def test_each_term_is_found_by_its_name(language):
    for term in TERMS.values():
        assert term in search(str(term.name))[:2]


@pytest.mark.parametrize(
    ("query", "expected"),
    [("WCSS", "inertia"), ("minpts", "core-point"), ("affinity", "linkage"), ("gini", "gini")],
)
def test_a_search_knows_the_names_in_other_books_in_any_language(query, expected, language):
    assert search(query)[0].id == expected


@pytest.mark.parametrize("query", ["ジニ", "じに", "ｼﾞﾆ", "ＧＩＮＩ"])
def test_a_search_ignores_the_width_and_the_kind_of_kana(query):
    use_language("ja")
    assert search(query)[0].id == "gini"
