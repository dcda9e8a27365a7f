"""Reads a `.env` file as people and their editors save it."""

import io
import re
from collections.abc import Collection
from pathlib import Path

import charset_normalizer
from dotenv.main import resolve_variables
from dotenv.parser import parse_stream

# Given every encoding to choose from, a file this short with an emoji in it can pass for a DOS code page.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

# Left behind by copying from a web page, by joining two files, and by PowerShell's >>.
_INVISIBLE = re.compile("[\0\ufeff\u200b\x1a]")


class EnvFileError(Exception):
    """One line that names the fault and never quotes the file, which holds secrets."""


def read(path: Path, names: Collection[str]) -> dict[str, str]:
    """The values that the file gives to these lower-case names; none if there is no such file.

    Keys may be in any case. The last value that isn't empty wins, and `${NAME}` is expanded.
    A broken line is an error if it would lose one of the names, and is otherwise ignored.
    """
    sets_a_name = re.compile(rf"(?im)^[^\S\n]*(?:\w+ +|\$env:)?['\"]?({'|'.join(names)})\b")
    pairs = []
    for key, value, (source, start), _ in parse_stream(io.StringIO(_text(path), newline=None)):
        # A quote left open makes one statement of several lines, and so can swallow a later setting.
        for name in sets_a_name.findall(source):
            if name != key or value is None:
                line = start + source.removesuffix(source.lstrip()).count("\n")
                raise EnvFileError(
                    f"Line {line} of {path} can't be read: write {name.upper()}=value, and close every quote."
                )
        if key and value and value.strip():
            pairs.append((key, value))
    values = resolve_variables(pairs, override=True)
    return {key.lower(): value for key, value in values.items() if value and key.lower() in names}


def _text(path: Path) -> str:
    try:
        # A virtual environment is sometimes called .env, so a folder is no error.
        data = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise EnvFileError(f"{path} can't be read: {error.strerror}.") from None
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise EnvFileError(f"{path} can't be read as text: save it as UTF-8.")
    return _INVISIBLE.sub("", str(text))
