"""Readable logs on standard output, with no token or password at any level."""

import io
import logging
import re
import sys
import threading
from collections.abc import Collection
from types import TracebackType

_SECRETS = re.compile(
    r"""
      (/(?:webhooks|interactions)/\d+/) [\w.-]+     # a token in a request's path
    | (://[^\s:/@]*:) [^\s/]+ (?=@)                 # a password in a URL
    | (password=) [^\s&]+
    | aW50ZXJhY3Rpb246 [\w.=-]+                     # an interaction token: "interaction:" in base64
    """,
    re.VERBOSE,
)
_HIDDEN = "[hidden]"


class _RedactingFormatter(logging.Formatter):
    """Hides secrets in the finished text, so that tracebacks and other libraries' records are covered too."""

    def __init__(self, secrets: Collection[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return _SECRETS.sub(rf"\1\2\3{_HIDDEN}", text)


def configure(level: str, secrets: Collection[str] = ()) -> None:
    """Send every record, warning and uncaught exception through one redacting handler."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console can show a suit.
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(_RedactingFormatter(secrets))
    handler.addFilter(lambda record: "voice will NOT be supported" not in str(record.msg))

    # LOG_LEVEL applies fully to our own records only. Below these levels discord.py logs whole
    # messages, hands included, and the database libraries log rows, seeds included.
    wanted = logging.getLevelNamesMapping()[level]
    logging.basicConfig(level=max(wanted, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("discord.gateway").setLevel(max(wanted, logging.INFO))
    logging.getLogger("bot").setLevel(wanted)

    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda args: _log_uncaught(args.exc_type, args.exc_value, args.exc_traceback)


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    logging.getLogger("bot").critical("Unexpected error", exc_info=(kind, error or kind(), trace))
