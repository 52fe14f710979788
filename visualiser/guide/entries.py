"""What a glossary's entry holds, and what a topic's card does."""

from dataclasses import dataclass

from algorithms.core.messages import Message


@dataclass(frozen=True, eq=False)
class Term:
    id: str
    name: Message
    # How captions write it, as "|leaf|leaves|!which leaves|". One with ! only looks like the
    # term. A translation lists as many of each kind as it needs.
    spelt: Message
    definition: Message
    # In LaTeX.
    formula: str = ""
    # The names and the forms that other books use.
    elsewhere: Message | None = None
    # A common error, put right.
    mistake: Message | None = None
    # For spellings that mean something else in other topics. Empty is every topic.
    only_in: tuple[str, ...] = ()

    @property
    def spellings(self) -> list[str]:
        return [spelling for own in str(self.spelt).split("|") if (spelling := own.strip(" !"))]

    @property
    def lookalikes(self) -> list[str]:
        return [own for own in self.spellings if f"!{own}|" in f"{self.spelt}|"]


@dataclass(frozen=True)
class Card:
    idea: Message
    failures: tuple[Message, ...]
    # Whether to scale the features, and why.
    scaling: Message
    # Their ids in the glossary.
    terms: tuple[str, ...]
