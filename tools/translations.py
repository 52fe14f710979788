"""Brings each language's catalogue up to date with the code and the lessons, and compiles it.

python -m tools.translations [NEW_LANGUAGE]
"""

import ast
import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, mofile, pofile

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "assets" / "locale"
TEMPLATES_TAKEN = {"msg": 1, "plural": 2}


def templates() -> Iterator[tuple[str, int, list[ast.expr]]]:
    """The file, line and templates of each call. Babel would miss those inside an f-string."""
    paths = [*ROOT.glob("algorithms/**/*.py"), *ROOT.glob("visualiser/**/*.py")]
    for path in sorted(paths, key=lambda path: (path.parent.parts, path.name)):
        calls = [
            node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)
        ]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            if count := TEMPLATES_TAKEN.get(name):
                yield path.relative_to(ROOT).as_posix(), call.lineno, call.args[:count]


def messages_in_use() -> Catalog:
    found = Catalog(fuzzy=False)
    for file, _, forms in templates():
        if texts := tuple(str(form.value) for form in forms if isinstance(form, ast.Constant)):
            found.add(texts if len(texts) > 1 else texts[0], locations=[(file, 0)])
    for path in sorted((ROOT / "assets" / "lessons").glob("*.chalk")):
        for text in filter(None, _lesson_texts(path)):
            found.add(text, locations=[(f"assets/lessons/{path.name}", 0)], context="lesson")
    for message in found:
        # Babel takes "50% of" for a printf placeholder.
        message.flags.discard("python-format")
    return found


def _lesson_texts(path: Path) -> Iterator[str | None]:
    for scene in json.loads(path.read_bytes())["scenes"]:
        poll = scene.get("poll") or {}
        yield from (scene.get("title"), scene.get("notes"), scene["data"].get("title"))
        yield from map(poll.get, ("question", "answer", "try_next"))
        yield from poll.get("choices", ())


def path_of(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / "chalkstep.po"


def read(language: str) -> Catalog:
    with path_of(language).open("rb") as file:
        return pofile.read_po(file, language)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(data := io.BytesIO(), catalogue)
    return data.getvalue()


def write(language: str, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags.discard("python-format")
    catalogue.version = catalogue.msgid_bugs_address = ""
    catalogue.revision_date = catalogue.creation_date
    with (path := path_of(language)).open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(language)))


def updated(language: str) -> Catalog:
    catalogue = read(language) if path_of(language).exists() else _new_catalogue(language)
    doubted = {message.id for message in catalogue if message.fuzzy}
    catalogue.update(messages_in_use(), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # Babel keeps, but never compiles, the old words of a message that gained or lost a plural.
        if message.fuzzy and message.id not in doubted:
            message.flags.discard("fuzzy")
            message.string = ("",) * catalogue.num_plurals if message.pluralizable else ""
    return catalogue


def _new_catalogue(language: str) -> Catalog:
    try:
        locale = Locale.parse(language)
    except ValueError, UnknownLocaleError:
        sys.exit(f'"{language}" is not the code of a language. Give one such as fr or pt_BR.')
    path_of(language).parent.mkdir(parents=True, exist_ok=True)
    catalogue = Catalog(locale, project="Chalkstep", fuzzy=False)
    catalogue.header_comment = f"# Chalkstep in {locale.english_name}."
    # The window offers the language by this name.
    catalogue.language_team = locale.display_name or language
    catalogue.last_translator = ""
    return catalogue


def main(new_languages: list[str]) -> None:
    for language in {*new_languages, *(path.name for path in LOCALE.iterdir() if path.is_dir())}:
        write(language, catalogue := updated(language))
        missing = sum(own.fuzzy or not any(own.string or "") for own in catalogue if own.id)
        print(f"{language}: {missing} of {len(catalogue)} messages have no translation")


if __name__ == "__main__":
    main(sys.argv[1:])
