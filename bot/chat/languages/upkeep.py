"""`make catalogs`: brings every `.po` file up to date with the source, and says what is still wrong in it."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import IO, Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

FOLDER = Path(__file__).parent
PACKAGES = ("engine", "render", "bot")
MARKERS = {
    **dict.fromkeys(("msg", "tr"), (1,)),
    **dict.fromkeys(("msg_plural", "tr_plural"), (1, 2)),
    **dict.fromkeys(("msg_as", "tr_as"), ((1, "c"), 2)),
}
"""The functions whose arguments are templates, in Babel's notation."""

_COMMENT = "# Translators:"
_HEADER = "# Model-translated. docs/languages.md has the glossary, and says how to correct or add a language."


def _marked(
    file: IO[bytes], *_: object, **__: object
) -> Iterator[tuple[int, str, tuple[str, ...], list[str]]]:
    """An extractor for Babel. Its own skips a template that has an f-string among its arguments.

    Raises `ValueError` for a template that isn't a literal, or whose placeholders aren't its arguments.
    """
    source = file.read().decode()
    lines = ["", *source.splitlines()]
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if not (isinstance(call.func, ast.Name) and call.func.id in MARKERS):
            continue
        marker, where = call.func.id, f"{file.name}, line {call.lineno}"
        literals = call.args[: len(MARKERS[marker])]
        if not all(isinstance(each, ast.Constant) for each in literals):
            raise ValueError(f"{where}: a template must be a literal.")
        words = tuple(map(ast.literal_eval, literals))
        given = {keyword.arg for keyword in call.keywords} | ({"count"} if "plural" in marker else set())
        if None not in given and not {name for name, _, _ in placeholders(words[-1])} <= given:
            raise ValueError(f"{where}: a placeholder has no argument.")
        above = lines[call.lineno - 1].strip()
        yield call.lineno, marker, words, [above[len(_COMMENT) :].strip()] * above.startswith(_COMMENT)


def extracted() -> Catalog:
    """Every template in the source. Places name no lines, so that moving code changes no catalog."""
    template = Catalog()
    method: Any = _marked
    for package in PACKAGES:
        found = extract_from_dir(FOLDER.parents[2] / package, [("**.py", method)], keywords=MARKERS)
        for file, _, message, comments, context in found:
            place = (f"{package}/{Path(file).as_posix()}", 0)
            template.add(message, locations=[place], auto_comments=comments, context=context)
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, template: Catalog) -> None:
    """Adds the new templates to the file and drops the old ones. Makes the file if there is none."""
    catalog = read(path) if path.exists() else Catalog(locale=path.stem)
    created = catalog.creation_date
    catalog.update(template, no_fuzzy_matching=True)
    catalog.header_comment, catalog.fuzzy, catalog.creation_date = _HEADER, False, created
    catalog.project, catalog.version = "spit-and-spite", ""
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "50% of" for a placeholder
    with path.open("wb") as file:
        write_po(file, catalog, width=110, ignore_obsolete=True, include_lineno=False)


def placeholders(template: str) -> set[tuple[str, str | None, str | None]]:
    """The name, format and conversion of each. Raises `ValueError` for an unmatched brace."""
    parts = Formatter().parse(template)
    return {(name, spec, how) for _, name, spec, how in parts if name is not None}


def forms(words: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A template or its translation, in each of its plural forms."""
    return [words] if isinstance(words, str) else list(words or [""])


def mistakes(catalog: Catalog) -> Iterator[str]:
    """Translations that would fail, or lose something, when they are filled in."""
    for message in catalog:
        if not message.id or not any(forms(message.string)):
            continue
        wanted = {each for form in forms(message.id) for each in placeholders(form)}
        # One plural form may spell its number out, as "a card" does.
        optional = {("count", "", None)} if message.pluralizable else set()
        if message.pluralizable and len(forms(message.string)) != catalog.num_plurals:
            yield f"needs {catalog.num_plurals} plural forms: {_named(message)}"
        for form in forms(message.string):
            try:
                right = placeholders(form) | optional == wanted | optional
            except ValueError:
                right = False
            if not right:
                yield f"wrong placeholders: {_named(message)}"
            elif _markup(form) != _markup(forms(message.id)[-1]):
                yield f"changed commands or markup: {_named(message)}"


def _markup(words: str) -> tuple[object, ...]:
    """What a translation must keep: slash commands, lines and their kinds, and paired marks."""
    kinds = re.findall(r"^(#+ |-# |- |> |)", words, re.MULTILINE)
    return sorted(re.findall(r"`(/[\w-]+)", words)), kinds, words.count("**") % 2, words.count("`") % 2


def gaps(catalog: Catalog, template: Catalog) -> Iterator[str]:
    """Templates without a finished translation, and translations of templates that are gone."""
    for message in template:
        own = catalog.get(message.id, message.context)
        if message.id and (own is None or own.fuzzy or own.id != message.id or not all(forms(own.string))):
            yield f"missing: {_named(message)}"
    for message in catalog:
        if message.id and template.get(message.id, message.context) is None:
            yield f"stale: {_named(message)}"


def _named(message: Message) -> str:
    return repr(forms(message.id)[0]) + (f" ({message.context})" if message.context else "")


def main(new_languages: list[str]) -> None:
    template = extracted()
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new_languages)}):
        update(path, template)
        catalog = read(path)
        lines = [f"{path.name}: {len(list(gaps(catalog, template)))} of {len(template)} to translate"]
        sys.stdout.write("\n  ".join([*lines, *mistakes(catalog)]) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
