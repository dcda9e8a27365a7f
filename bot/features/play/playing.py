"""Taps on a board, and typed moves."""

import re
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from bot.chat import languages
from bot.chat.buttons import WORD, Button, ButtonKind, Style
from bot.chat.clock import Clock
from bot.chat.frame import Frame
from bot.chat.layout import rows_of
from bot.chat.limits import RateLimit
from bot.chat.refusal import Refusal
from bot.chat.route import Undelivered
from bot.chat.tasks import spawn
from bot.core.finding import candidates, live_table, public_screen, seat_at, table_for
from bot.core.request import Request
from bot.table.game import Choice
from bot.table.lobby import Lobby
from bot.table.local_game import LocalGame
from bot.table.messages.game_lines import opponent_name
from bot.table.messages.links import has_panels
from bot.table.messages.session import Tap, TypedMove, Unplayed
from bot.table.messages.table_frames import verdict
from bot.table.records import Stage
from bot.table.table import Table
from engine.game import Seat
from engine.text import joined, msg, translated

PLAY = ButtonKind[str, str]("play", WORD, WORD)
"""Makes a typed move in the game with that id."""

NEXT_GAME = ButtonKind[()]("next")

NAMED = " › "
"""Stands between a game and a move in `/play`'s choices."""


DOUBLE_TAP = 3.0
"""Seconds within which a second tap on one answer to "Which game?" is ignored."""


class ChosenMoves(RateLimit):
    """The answers to "Which game?" that have just been tapped."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock, 1, DOUBLE_TAP)


async def tap(request: Request, game_id: str, button: str) -> None:
    if not (table := await live_table(request, game_id)):
        return
    if (aside := table.controls.aside(button)) is not None:
        await request.app.sessions[game_id].borrow_token(request.reply, request.interaction)
        await request.reply.in_time(table.save_state.stored(), private=True)
        await request.reply.say(aside)
        return
    seat, session = seat_at(request, table), request.app.sessions[game_id]
    # A server can make a user-installed app's replies private, the table among them.
    on_panel = (
        request.message.flags.ephemeral
        and has_panels(table)
        and request.message.id != table.record.message_id
    )
    screen = session.panel(seat, request.message.id) if on_panel else public_screen(request, table)
    session.visited(seat, request.interaction)

    def refused(error: Exception) -> None:
        if not isinstance(error, Unplayed):
            spawn(request.fail(error))

    attempt = Tap(button, screen, partial(rows_of, request.message))
    await screen.answer(
        request.reply,
        partial(session.submit, request.visitor.user_id, request.interaction.id, attempt, on_refused=refused),
    )


async def play_chosen(request: Request, game_id: str, text: str) -> None:
    """An answer to "Which game?". A double tap must not make the move twice."""
    if request.app.part(ChosenMoves).take((request.message.id, game_id)):
        await play_typed(request, game_id, text)
    else:
        await request.reply.acknowledge()


async def play_typed(request: Request, game_id: str, text: str) -> None:
    table = table_for(request, game_id)
    seat, session = seat_at(request, table), request.app.sessions[game_id]
    session.pings.seen(seat)

    async def report(told: str, stored: Awaitable[None]) -> None:
        await stored
        if table.record.outcome:
            told = joined("\n", [told, verdict(table)])
        elif not session.public.writer.reachable:
            told = joined(
                "\n-# ", [told, msg("I can't update the table's message. `/table` posts it again.")]
            )
        row = next_game_button(request.app.lobby, table, seat) if has_panels(table) else []
        with suppress(Undelivered):  # the move is made, so "try again" would be wrong
            await (request.reply.send(Frame(told, [row])) if row else request.reply.say(told))

    session.submit(
        request.visitor.user_id,
        request.interaction.id,
        TypedMove(text, _language_at(request, table)),
        on_made=lambda told: spawn(request.guard(report(told, table.save_state.stored()))),
        on_refused=lambda error: spawn(request.fail(error)),
    )
    await request.reply.think(private=True)


def _language_at(request: Request, table: Table) -> str:
    """The caller's language, from the settings that the table holds: a move can't wait for the database."""
    return request.app.languages.given(
        table.preferences[seat_at(request, table)].language, request.visitor.user_id
    )


def _in_own_words(request: Request, table: Table, words: str) -> str:
    return translated(words, languages.catalog(_language_at(request, table)))


def legal_moves(request: Request, typed: str) -> list[Choice]:
    """What the caller's games offer that goes with what they have typed so far, or all of it if none does.

    Unless the caller has only one game in the server, each choice names its opponent, and its value the game.
    A choice that reads the same in two games has only the name, so that sending it asks which is meant.
    """
    several = len(request.app.lobby.seated(request.visitor.user_id, request.visitor.place)) > 1
    values: dict[str, str] = {}
    matching: dict[str, None] = {}
    for table in candidates(request, playing=True):
        if table.record.stage is not Stage.LIVE:
            continue
        seat = seat_at(request, table)
        name = _in_own_words(request, table, opponent_name(table, seat))
        for choice in table.game.choices(table.view(seat), seat):
            words, value = _in_own_words(request, table, choice.words), choice.typed
            if several:
                words = f"{name}{NAMED}{words}"
                value = f"{name if words in values else table.id}{NAMED}{value}"
            values[words] = value
            if Choice(words, choice.typed).begun_by(typed):
                matching[words] = None
    return [Choice(words, values[words]) for words in matching or values]


def game_named_in(request: Request, text: str) -> tuple[str | None, str]:
    """The id of the game that a choice from `legal_moves` names, if it names just one; and the move.

    A client sends a choice's words instead of its value if the text box was touched after picking it.
    """
    name, _, move = text.rpartition(NAMED)
    if re.fullmatch("[0-9a-f]{16}", name):
        return name, move
    named = [
        table.id
        for table in candidates(request, playing=True)
        if _in_own_words(request, table, opponent_name(table, seat_at(request, table))) == name
    ]
    if name and not named:
        raise Refusal(msg("I can't find that game any more. Pick the move from the list again."))
    return named[0] if len(named) == 1 else None, move


def next_game_button(lobby: Lobby, table: LocalGame, seat: Seat | None) -> list[Button]:
    """For a player whose turn is over here, if another game is waiting for their move."""
    if (
        seat is None
        or table.record.running[seat]
        or not lobby.awaiting(table.record.players[seat].user_id or 0)
    ):
        return []
    return [Button(NEXT_GAME.id(), msg("Next game"), Style.GREEN)]
