"""Reads a `.env` file as people and their editors save it."""

import io
import logging
import re
from collections.abc import Collection, Sequence
from pathlib import Path

import charset_normalizer
from dotenv import dotenv_values

# It warns of every line that it can't parse. We name those that set our settings, and ignore the rest.
logging.getLogger("dotenv").setLevel(logging.ERROR)

# Given every encoding to choose from, a file this short with an emoji in it can pass for a DOS code page.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

# Left behind by copying from a web page, by joining two files, and by PowerShell's >>.
_INVISIBLE = re.compile("[\0\ufeff\u200b\x1a]")


class EnvFileError(Exception):
    """One line that names the fault and never quotes the file, which holds secrets."""


def read(path: Path, names: Collection[str]) -> dict[str, str]:
    """The values that the file gives to these lower-case names; none if there is no such file.

    Keys may be in any case. The last value that isn't empty wins, and `${NAME}` is expanded.
    Lines meant for other programs are ignored, even broken ones.
    """
    lines = _lines(path)
    set_on_line = {}
    for index, line in enumerate(lines):
        if name := next((name for name in names if _is_about(name, line)), None):
            # A quoted value may end on a later line.
            statements = _parse([line], expand=False) or _parse(lines[index:], expand=False)
            key, value = next(iter(statements.items()), (None, None))
            if key != name or value is None:
                raise _unreadable(path, index, name)
            if value.strip():
                set_on_line[name] = index
            else:
                lines[index] = ""
    values = _parse(lines)
    for name, index in set_on_line.items():
        if name not in values:  # A quote left open on an earlier line has swallowed it.
            raise _unreadable(path, _open_quote_above(lines, index), name)
    return {name: value for name in names if (value := values.get(name))}


def _lines(path: Path) -> list[str]:
    try:
        # A virtual environment is sometimes called .env, so a folder is no error.
        data = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise EnvFileError(f"{path} can't be read: {error.strerror}.") from None
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise EnvFileError(f"{path} can't be read as text: save it as UTF-8.")
    return _INVISIBLE.sub("", str(text)).splitlines()


def _parse(lines: Sequence[str], *, expand: bool = True) -> dict[str, str | None]:
    values = dotenv_values(stream=io.StringIO("\n".join(lines)), interpolate=expand)
    return {key.lower(): value for key, value in values.items()}


def _is_about(name: str, line: str) -> bool:
    """Whether the line tries to set this name, in the syntax of any shell."""
    return bool(re.match(rf"\s*(?:\w+\s+|\$env:)?['\"]?{name}\b", line, re.IGNORECASE))


def _open_quote_above(lines: Sequence[str], index: int) -> int:
    unclosed = (at for at in reversed(range(index)) if re.search(r"""=\s*(['"])(?!.*\1)""", lines[at]))
    return next(unclosed, index)


def _unreadable(path: Path, index: int, name: str) -> EnvFileError:
    return EnvFileError(
        f"Line {index + 1} of {path} can't be read: write {name.upper()}=value, and close every quote."
    )
