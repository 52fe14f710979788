"""Version 1 of the `.chalk` format, as docs/chalk-format.md describes it.

These records are apart from the Scene so that the program can change while saved files can't. Never
rename or remove a field, change a default or narrow a range. Whatever an earlier release would not
understand takes a new version number, and the old versions stay readable.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, ValidationError, field

from visualiser.scenes.scene import MAX_NOTES, MAX_SCENES, MAX_STOPS, MAX_TITLE

FORMAT = "chalkstep"
VERSION = 1

Index = Annotated[int, Meta(ge=0, le=10**9)]
Count = Annotated[int, Meta(ge=1)]
# The bound leaves room to take differences and squares.
Coordinate = Annotated[float, Meta(ge=-1e150, le=1e150)]
StepIndex = Annotated[int, Meta(ge=-(10**15), le=10**15)]
Step = Annotated[tuple[StepIndex, ...], Meta(min_length=1, max_length=100)]
Title = Annotated[str, Meta(max_length=MAX_TITLE)]
Words = Annotated[str, Meta(max_length=2_000)]
Single = bool | int | float | str | None
# One value, a list of them, or a list of rows.
Plain = Single | tuple[Single | tuple[float | str, ...], ...]
Value = Plain | dict[str, Plain]


class Heading(Struct):
    """All that every version, past or future, has in common."""

    format: Any = None
    version: Any = None


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class SavedColumn(Record, frozen=True, omit_defaults=True):
    name: str
    # Little-endian doubles, which msgspec writes as base64.
    values: bytes
    categories: tuple[str | bool, ...] = ()
    doubt: str | None = None


class SavedTable(Record, frozen=True, kw_only=True):
    target: str | None = None
    task: Literal["classification", "regression"] | None = None
    notes: tuple[str, ...] = ()
    columns: Annotated[tuple[SavedColumn, ...], Meta(min_length=1)]


class BundledData(Record, frozen=True, tag_field="kind", tag="bundled"):
    id: str


class GeneratedData(Record, frozen=True, tag_field="kind", tag="generated"):
    id: str
    # What the generator gave when the file was saved.
    table: Index
    rows: int | None = None
    noise: float | None = None


class OwnData(Record, frozen=True, tag_field="kind", tag="own"):
    title: str
    table: Index
    credit: str = ""


SavedData = BundledData | GeneratedData | OwnData


class SavedPreparation(Record, frozen=True):
    features: tuple[str, ...] | None = None
    target: str | None = None
    encode: Literal["onehot", "drop-first", "ordinal"] | None = None
    scale: Literal["none", "standard", "minmax"] = "none"
    pca: Count | None = None
    test_size: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    sample: Count | None = None


class SavedLook(Record, frozen=True):
    stage: Literal["features", "components", "pairs", "table"] = "features"
    axes: tuple[Index, Index] = (0, 1)
    limits: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    attempt: tuple[Coordinate, ...] = ()

    def __post_init__(self) -> None:
        left, right, bottom, top = self.limits or (0, 1, 0, 1)
        if not (left < right and bottom < top):
            raise ValidationError("Expected `limits` from low to high")


class SavedPoll(Record, frozen=True):
    question: Words
    choices: Annotated[tuple[Title, ...], Meta(min_length=2, max_length=4)]
    right: Index
    answer: Words
    try_next: Words = ""
    chart: Title = ""

    def __post_init__(self) -> None:
        if self.right >= len(self.choices):
            raise ValidationError("Expected `right` to be a place in `choices`")


class SavedScene(Record, frozen=True):
    algorithm: str
    data: SavedData
    preparation: SavedPreparation = SavedPreparation()
    parameters: dict[str, Value] = field(default_factory=dict)
    # What the parameters that were left alone stood at when the file was saved.
    defaults: dict[str, Value] = field(default_factory=dict)
    seed: Annotated[int, Meta(ge=0, le=2**32 - 1)] = 0
    look: SavedLook = SavedLook()
    step: Step = (0,)
    versus: dict[str, Value] = field(default_factory=dict)
    title: Title = ""
    notes: Annotated[str, Meta(max_length=MAX_NOTES)] = ""
    stops: Annotated[tuple[Step, ...], Meta(max_length=MAX_STOPS)] = ()
    chart: Title = ""
    poll: SavedPoll | None = None


Scenes = Annotated[tuple[SavedScene, ...], Meta(min_length=1, max_length=MAX_SCENES)]


class SavedFile(Record, frozen=True):
    format: Literal["chalkstep"]
    version: Literal[1]
    scenes: Scenes
    tables: tuple[SavedTable, ...] = ()
