"""How a command talks to the operator."""

import sys


class Refused(Exception):
    """Why a command changed nothing."""


def say(text: str) -> None:
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


def confirm(question: str) -> None:
    """Raises `Refused` unless the answer is yes. Call it outside an event loop, where Ctrl+C can end it."""
    try:
        answer = input(f"{question} [y/N] ")
    except EOFError:
        raise Refused("\nNo answer came, so nothing was changed. In a script, add --yes.") from None
    if answer.strip().lower() not in ("y", "yes"):
        raise Refused("Nothing was changed.")
