"""What the user may settle when the reader would otherwise work it out."""

from dataclasses import dataclass

from algorithms.core.messages import InputError, msg, sentences, suggestion

DECIMALS = ("point", "comma")


@dataclass(frozen=True)
class ReadOptions:
    """`None` leaves the choice to the reader."""

    sheet: str | None = None
    decimal: str | None = None
    header: bool | None = None

    def __post_init__(self) -> None:
        if self.decimal is not None and self.decimal not in DECIMALS:
            unknown = msg('{name} can\'t be "{value}".', name="decimal", value=self.decimal)
            raise InputError(sentences(unknown, suggestion(str(self.decimal), DECIMALS)))
