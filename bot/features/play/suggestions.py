"""The list that `/play` shows while a move is being typed."""

import re
from collections.abc import Sequence

from bot.chat import languages
from bot.chat.refusal import Refusal
from bot.core.finding import candidates, seat_at
from bot.core.request import Request
from bot.features.play.playing import language_at
from bot.table.game import Choice
from bot.table.messages.game_lines import opponent_name
from bot.table.messages.session import typed_catalogs
from bot.table.records import Stage
from bot.table.table import Table
from bot.table.typed_moves import listed_moves
from engine.text import msg, translated

NAMED = " › "
"""Stands between a game's opponent or id, and a move."""


def playable(request: Request) -> list[Table]:
    """The games that a typed move could mean. A race has no time for a question about a paused one."""
    tables = candidates(request, playing=True)
    others = [table for table in tables if not table.is_paused_solo_race]
    return others if any(table.game.pacing.needs_full_attention for table in others) else tables


def suggested(request: Request, typed: str) -> dict[str, str]:
    """The readings of the text in the caller's games: for each one's words, the value that it sends.

    Enter sends the first, so unless there is just one sure reading, that is the text itself, which asks.
    Unless the caller has only one game in the server, each choice names its opponent, and its value the game.
    A choice that reads the same in two games has only the name, so that sending it asks which is meant.
    """
    several = len(request.app.lobby.seated(request.visitor.user_id, request.visitor.place)) > 1
    tables = [table for table in playable(request) if table.record.stage is Stage.LIVE]
    listed = [(table, *read) for table in tables if (read := _readings(request, table, typed))]
    values: dict[str, str] = {}
    if typed.strip() and len(listed) > 1:
        values[_in_own_words(request, tables[0], _ask_me(typed))] = typed
    for table, move, choices in listed:
        entries = [(choice.words, choice.typed) for choice in choices]
        if move.strip() and len(listed) == 1 and (len(choices) > 1 or not choices[0].sure):
            entries.insert(0, (_ask_me(move), move))
        name = _opponent(request, table)
        for english, value in entries:
            words = (name + NAMED if several else "") + _in_own_words(request, table, english)
            values[words] = f"{name if words in values else table.id}{NAMED}{value}" if several else value
    return values


def _readings(request: Request, table: Table, typed: str) -> tuple[str, Sequence[Choice]] | None:
    """The move in the text, and what it may mean in one game. It may follow the opponent's name."""
    seat, catalogs = seat_at(request, table), typed_catalogs(table, language_at(request, table))
    first_word, _, rest = typed.strip().casefold().partition(" ")
    for move in [typed, rest] if first_word in _opponent(request, table).casefold().split() else [typed]:
        if choices := listed_moves(table.game, move, table.view(seat), seat, catalogs):
            return move, choices
    return None


def game_named_in(request: Request, text: str) -> tuple[str | None, str]:
    """The id of the game that a choice from `suggested` names, if it names just one; and the move.

    A client sends a choice's words instead of its value if the text box was touched after picking it.
    """
    name, _, move = text.rpartition(NAMED)
    if re.fullmatch("[0-9a-f]{16}", name):
        return name, move
    named = [table.id for table in candidates(request, playing=True) if _opponent(request, table) == name]
    if name and not named:
        raise Refusal(msg("I can't find that game any more. Pick the move from the list again."))
    return named[0] if len(named) == 1 else None, move


def _ask_me(typed: str) -> str:
    return msg("{text}: ask me which", text=typed.strip()[:30])


def _opponent(request: Request, table: Table) -> str:
    return _in_own_words(request, table, opponent_name(table, seat_at(request, table)))


def _in_own_words(request: Request, table: Table, words: str) -> str:
    return translated(words, languages.catalog(language_at(request, table)))
