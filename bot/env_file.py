"""Reads a `.env` file as people and their editors save it."""

import codecs
import io
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.main import resolve_variables
from dotenv.parser import parse_stream


class EnvFileError(Exception):
    """One line that names the fault and never quotes the file, which holds secrets."""


def read(path: Path, names: Collection[str]) -> dict[str, str]:
    """The values that the file gives to these lower-case names; none if there is no such file.

    Keys may be in any case. The last value that isn't empty wins, and `${NAME}` is expanded.
    Lines meant for other programs are ignored, even broken ones.
    """
    try:
        # A virtual environment is sometimes called .env, so a folder is no error.
        text = _decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise EnvFileError(f"{path} can't be read: {error.strerror}.") from None

    pairs = []
    for binding in parse_stream(io.StringIO(text, newline=None)):
        if binding.key is not None and binding.value is not None:
            if binding.value.strip():
                pairs.append((binding.key, binding.value))
        elif binding.key is not None or binding.error:
            _refuse_if_ours(path, binding.original.string, binding.original.line, names)
    values = resolve_variables(pairs, override=True)
    return {key.lower(): value for key, value in values.items() if value and key.lower() in names}


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32", "replace")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        # PowerShell's >> appends UTF-16 to a UTF-8 file; without its zero bytes that is ASCII again.
        data = data.replace(b"\0", b"")
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    # Copying from a web page, or joining two files, leaves invisible characters behind.
    return re.sub("[\ufeff\u200b\x1a]", "", text)


def _refuse_if_ours(path: Path, source: str, line: int, names: Collection[str]) -> None:
    for name in names:
        # An open quote runs on into the lines below, so ours need not be the first.
        if re.search(rf"^\s*(?:\w+\s+|\$env:)?{name}\b", source, re.IGNORECASE | re.MULTILINE):
            line += source[: len(source) - len(source.lstrip())].count("\n")
            raise EnvFileError(
                f"Line {line} of {path} can't be read: write {name.upper()}=value, and close every quote."
            )
