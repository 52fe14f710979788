"""Each topic's card, by its id in the catalogue."""

from visualiser.guide.cards import models, practice, structure

CARDS = structure.CARDS | models.CARDS | practice.CARDS
