"""Challenges and open seats: their codes, and when two of them are the same game."""

import secrets
from collections.abc import Container
from operator import attrgetter

from bot.table.records import GameRecord

CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"
"""Without 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V, which look alike."""


def new_code(taken: Container[str | None]) -> str:
    while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(4))) in taken:
        pass
    return code


def _people(record: GameRecord) -> list[int | None]:
    return [player.user_id for player in record.players]


_terms = attrgetter("game", "size", "time_limit", "friendly")


def answers(new: GameRecord, waiting: GameRecord) -> bool:
    """Whether two offers make a game: a challenge each way, or two people's open seats, on equal terms."""
    if new.is_group or waiting.is_group:
        return False
    if new.code and waiting.code:
        return _terms(new) == _terms(waiting) and _people(new) != _people(waiting)
    return _terms(new) == _terms(waiting) and _people(new) == _people(waiting)[::-1]


def repeats(new: GameRecord, waiting: GameRecord) -> bool:
    """Whether one person has challenged the same opponent to this game, or opened the same seat.

    A person waits at only one group's table in a channel.
    """
    if new.is_group or waiting.is_group:
        return new.is_group and waiting.is_group and new.user_ids[0] in waiting.user_ids
    same = _terms(new) == _terms(waiting) if new.code else new.game == waiting.game
    return same and _people(new) == _people(waiting)
