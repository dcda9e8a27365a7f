"""Playing: taps, typed moves, the private hand, and posting a table again."""

import re
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from bot.chat import languages
from bot.chat.frame import Frame
from bot.chat.layout import rows_of
from bot.chat.route import Undelivered
from bot.chat.tasks import spawn
from bot.core.finding import candidates, public_screen, seat_at, table_for
from bot.core.reach import can_see
from bot.core.request import Request
from bot.features.challenges.inviting import FORCED_PRIVATE
from bot.features.challenges.starting import show_table
from bot.features.daily import command as today
from bot.features.play.finished import live_table
from bot.table import button_ids as ids
from bot.table.board import Button, Style
from bot.table.directory import server_or_dm
from bot.table.game import Choice, Refusal
from bot.table.messages.game_lines import opponent_name
from bot.table.messages.links import go_to, has_panels
from bot.table.messages.session import OUTDATED, Tap, TypedMove, Unplayed
from bot.table.messages.table_frames import verdict
from bot.table.records import Stage
from bot.table.table import Table
from engine.game import Seat
from engine.text import joined, msg, translated

__all__ = [
    "OUTDATED",
    "game_named_in",
    "legal_moves",
    "open_hand",
    "play_chosen",
    "play_typed",
    "repost",
    "tap",
]

NAMED = " › "
"""Stands between a game and a move in `/play`'s choices."""


async def tap(request: Request, game_id: str, button: str) -> None:
    if not (table := await live_table(request, game_id)):
        return
    if (aside := table.controls.aside(button)) is not None:
        await request.app.screens[game_id].borrow_token(request.reply, request.interaction)
        await request.reply.in_time(table.save_state.stored(), private=True)
        await request.reply.say(aside)
        return
    seat, session = seat_at(request, table), request.app.screens[game_id]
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
    if request.app.chosen_moves.take((request.message.id, game_id)):
        await play_typed(request, game_id, text)
    else:
        await request.reply.acknowledge()


async def play_typed(request: Request, game_id: str, text: str) -> None:
    table = table_for(request, game_id)
    seat, session = seat_at(request, table), request.app.screens[game_id]
    session.pings.seen(seat)

    async def report(told: str, stored: Awaitable[None]) -> None:
        await stored
        if table.record.outcome:
            told = joined("\n", [told, verdict(table)])
        elif not session.public.writer.reachable:
            told = joined(
                "\n-# ", [told, msg("I can't update the table's message. `/table` posts it again.")]
            )
        turn_over = has_panels(table) and not table.record.running[seat]
        if turn_over and table.has_move_elsewhere(seat):
            with suppress(Undelivered):  # the move is made, so "try again" would be wrong
                row = [Button(ids.NEXT_GAME.id(), msg("Next game"), Style.GREEN)]
                await request.reply.send(Frame(told, [row]))
        else:
            await request.reply.say(told)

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
        name = _in_own_words(request, table, opponent_name(table.game, table.record, seat))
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
        if _in_own_words(request, table, opponent_name(table.game, table.record, seat_at(request, table)))
        == name
    ]
    if name and not named:
        raise Refusal(msg("I can't find that game any more. Pick the move from the list again."))
    return named[0] if len(named) == 1 else None, move


async def open_hand(request: Request, game_id: str) -> None:
    if table := await live_table(request, game_id):
        seat = seat_at(request, table)
        if table.record.private:
            await today.bring_back(request, game_id)
            return
        await request.app.screens[game_id].borrow_token(request.reply, request.interaction)
        await _show_panel(request, table, seat)


async def _show_panel(request: Request, table: Table, seat: Seat, remark: str = "") -> None:
    session = request.app.screens.get(table.id)
    if session is None or table.record.stage is not Stage.LIVE:
        raise Refusal(msg("That game isn't being played just now."))
    session.visited(seat, request.interaction)
    route = await request.reply.private_message()
    panel = session.panel(seat, route.message_id)
    panel.remark = remark
    panel.writer.offer(route)
    panel.writer.refresh()


async def repost(request: Request, game_id: str) -> None:
    """Post the caller's game again, here; or if it may not move here, lead the caller to it."""
    table, place = table_for(request, game_id), request.visitor.place
    seat = seat_at(request, table)
    if table.record.private:
        await today.bring_back(request, game_id)
        return
    if not await _may_post_here(request, table, seat):
        stays = msg(
            "The table stays in {channel}. To move it here, both of you run `/table` here.",
            channel=f"<#{table.record.place.channel_id}>",
        )
        if _is_in_a_thread_here(request, table):
            stays = msg("Your table is in {channel}.", channel=f"<#{table.record.place.channel_id}>")
        if has_panels(table) and table.record.stage is Stage.LIVE:
            await _show_panel(request, table, seat, msg("To move it, both use `/table`"))
        else:
            await request.reply.send(Frame(stays, [[go_to(table.record)]]))
        return
    await request.reply.think(private=False)
    table = table_for(request, game_id)
    if request.reply.is_private and table.between_people:
        raise Refusal(FORCED_PRIVATE)
    if place.channel_id != table.record.place.channel_id:
        _require_room_here(request, table)
    async with request.app.threads.placing(table):
        show_table(request, table)
        request.app.screens[game_id].visited(seat, request.interaction)


def _is_in_a_thread_here(request: Request, table: Table) -> bool:
    """Whether the table's own thread is in the caller's channel, and the server still wants it there."""
    here, wanted = (
        request.visitor.place,
        request.app.store.clubs.copy.settings(request.visitor.place.guild_id).threads,
    )
    return wanted and table.record.place.own_thread and table.record.place.parent_id == here.channel_id


def _require_room_here(request: Request, table: Table) -> None:
    request.app.lobby.require_welcome(request.visitor.user_id, request.visitor.place)
    if table.record.stage is Stage.LIVE and table.record.origin is None:
        visitor, opponent = request.visitor, table.record.players[1 - seat_at(request, table)]
        request.app.lobby.require_room(
            visitor.user_id, visitor.place, besides=table, game=table.game, opponent=opponent
        )


async def _may_post_here(request: Request, table: Table, seat: Seat) -> bool:
    here, session = request.visitor.place, request.app.screens[table.id]
    if here.channel_id == table.record.place.channel_id:
        return True
    if server_or_dm(here) != server_or_dm(table.record.place) or not table.seats(request.visitor.user_id):
        return False
    if _is_in_a_thread_here(request, table) and not await session.find_out_if_gone():
        return False
    _require_room_here(request, table)
    if table.record.stage is Stage.OPEN or not table.between_people:
        return True
    gone = can_see(request, table.record.place) is False or await session.find_out_if_gone()
    return session.consent.request(seat, here.channel_id, table_is_gone=gone)
