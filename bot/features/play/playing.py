"""Taps on a board, and typed moves."""

from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from bot.chat.buttons import WORD, Button, ButtonKind, Style
from bot.chat.clock import Clock
from bot.chat.frame import Frame
from bot.chat.layout import rows_of
from bot.chat.limits import RateLimit
from bot.chat.route import Undelivered
from bot.chat.tasks import spawn
from bot.core.finding import live_table, public_screen, seat_at, table_for
from bot.core.request import Request
from bot.table.lobby import Lobby
from bot.table.local_game import LocalGame
from bot.table.messages.links import has_panels
from bot.table.messages.session import Tap, TypedMove, Unplayed
from bot.table.messages.table_frames import verdict
from bot.table.table import Table
from bot.table.typed_moves import WhichMove
from engine.game import Seat
from engine.text import joined, msg

PLAY = ButtonKind[str, str]("play", WORD, WORD)
"""Makes a typed move in the game with that id."""

NEXT_GAME = ButtonKind[()]("next")

MOST_ANSWERS = 12
"""Buttons under a question about a typed move. Each has its own row, so that its label fits a phone."""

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
    """An answer to "Which game?" or "Which move?". A double tap must not make the move twice."""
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

    def refused(error: Exception) -> None:
        spawn(
            request.guard(_ask(request, game_id, error))
            if isinstance(error, WhichMove)
            else request.fail(error)
        )

    session.submit(
        request.visitor.user_id,
        request.interaction.id,
        TypedMove(text, language_at(request, table)),
        on_made=lambda told: spawn(request.guard(report(told, table.save_state.stored()))),
        on_refused=refused,
    )
    await request.reply.think(private=True)


async def _ask(request: Request, game_id: str, question: WhichMove) -> None:
    rows = [[Button(PLAY.id(game_id, each.typed), each.words, Style.BLUE)] for each in question.choices]
    more = [msg("Type more of the move to see the others.")] if len(rows) > MOST_ANSWERS else []
    await request.reply.send(Frame(joined("\n", [question.text, *more]), rows[:MOST_ANSWERS]))


def language_at(request: Request, table: Table) -> str:
    """The caller's language, from the settings that the table holds: a move can't wait for the database."""
    return request.app.languages.given(
        table.preferences[seat_at(request, table)].language, request.visitor.user_id
    )


def next_game_button(lobby: Lobby, table: LocalGame, seat: Seat | None) -> list[Button]:
    """For a player whose turn is over here, if another game is waiting for their move."""
    if (
        seat is None
        or table.state.awaits(seat)
        or not lobby.awaiting(table.record.players[seat].user_id or 0)
    ):
        return []
    return [Button(NEXT_GAME.id(), msg("Next game"), Style.GREEN)]
