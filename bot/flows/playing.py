"""Playing: taps, typed moves, the private hand, and posting a table again."""

import re
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from bot import languages
from bot.flows import today
from bot.flows.aftermath import live_table
from bot.flows.call import Call
from bot.flows.finding import candidates, public_screen, seat_at, table_for
from bot.flows.inviting import FORCED_PRIVATE
from bot.flows.reach import can_see
from bot.flows.starting import show_table
from bot.messages.frame import Frame
from bot.messages.game_lines import opponent_name
from bot.messages.layout import rows_of
from bot.messages.links import go_to, has_panels
from bot.messages.route import Undelivered
from bot.messages.session import OUTDATED, Tap, TypedMove, Unplayed, typed_catalogs
from bot.messages.table_frames import verdict
from bot.play import button_ids as ids
from bot.play.board import Button, Style
from bot.play.directory import venue
from bot.play.game import Refusal
from bot.play.table import Table
from bot.play.tasks import spawn
from bot.play.typed_moves import WhichMove, listed_moves
from bot.store.records import Stage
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
MOST_ANSWERS = 12
"""Buttons under a question about a typed move. Each has its own row, so that its label fits a phone."""


async def tap(call: Call, game_id: str, button: str) -> None:
    if not (table := await live_table(call, game_id)):
        return
    if (aside := table.controls.aside(button)) is not None:
        await call.host.screens[game_id].borrow_token(call.reply, call.interaction)
        await call.reply.in_time(table.ledger.stored(), private=True)
        await call.reply.say(aside)
        return
    seat, session = seat_at(call, table), call.host.screens[game_id]
    # A server can make a user-installed app's replies private, the table among them.
    on_panel = (
        call.message.flags.ephemeral and has_panels(table) and call.message.id != table.record.message_id
    )
    screen = session.panel(seat, call.message.id) if on_panel else public_screen(call, table)
    session.visited(seat, call.interaction)

    def refused(error: Exception) -> None:
        if not isinstance(error, Unplayed):
            spawn(call.fail(error))

    attempt = Tap(button, screen, partial(rows_of, call.message))
    await screen.answer(
        call.reply,
        partial(session.submit, call.visitor.user_id, call.interaction.id, attempt, on_refused=refused),
    )


async def play_chosen(call: Call, game_id: str, text: str) -> None:
    """An answer to "Which game?" or "Which move?". A double tap must not make the move twice."""
    if call.host.chosen_moves.take((call.message.id, game_id)):
        await play_typed(call, game_id, text)
    else:
        await call.reply.acknowledge()


async def play_typed(call: Call, game_id: str, text: str) -> None:
    table = table_for(call, game_id)
    seat, session = seat_at(call, table), call.host.screens[game_id]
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
                await call.reply.send(Frame(told, [row]))
        else:
            await call.reply.say(told)

    def refused(error: Exception) -> None:
        spawn(call.guard(_ask(call, game_id, error)) if isinstance(error, WhichMove) else call.fail(error))

    session.submit(
        call.visitor.user_id,
        call.interaction.id,
        TypedMove(text, _language_at(call, table)),
        on_made=lambda told: spawn(call.guard(report(told, table.ledger.stored()))),
        on_refused=refused,
    )
    await call.reply.think(private=True)


async def _ask(call: Call, game_id: str, question: WhichMove) -> None:
    rows = [[Button(ids.PLAY.id(game_id, each.typed), each.words, Style.BLUE)] for each in question.choices]
    more = [msg("Type more of the move to see the others.")] if len(rows) > MOST_ANSWERS else []
    await call.reply.send(Frame(joined("\n", [question.text, *more]), rows[:MOST_ANSWERS]))


def _language_at(call: Call, table: Table) -> str:
    """The caller's language, from the settings that the table holds: a move can't wait for the database."""
    return call.host.languages.given(table.preferences[seat_at(call, table)].language, call.visitor.user_id)


def _in_own_words(call: Call, table: Table, words: str) -> str:
    return translated(words, languages.catalog(_language_at(call, table)))


def legal_moves(call: Call, typed: str) -> dict[str, str]:
    """Autocomplete's values by their words: the readings, in the caller's games, of what they have typed.

    Enter sends the first, so unless there is just one sure reading, that is the text itself, which asks.
    Unless the caller has only one game in the server, each choice names its opponent, and its value the game.
    A choice that reads the same in two games has only the name, so that sending it asks which is meant.
    """
    several = len(call.host.lobby.seated(call.visitor.user_id, call.visitor.place)) > 1
    tables = [table for table in candidates(call, playing=True) if table.record.stage is Stage.LIVE]
    listed = [(table, moves) for table in tables if (moves := _listed_at(call, table, typed))]
    values: dict[str, str] = {}
    if typed.strip() and len(listed) > 1:
        values[_in_own_words(call, tables[0], _ask_me(typed))] = typed
    for table, moves in listed:
        name = _in_own_words(call, table, opponent_name(table.game, table.record, seat_at(call, table)))
        for untranslated, move in moves:
            words, value = _in_own_words(call, table, untranslated), move
            if several:
                words = f"{name}{NAMED}{words}"
                value = f"{name if words in values else table.id}{NAMED}{value}"
            values[words] = value
    return values


def _listed_at(call: Call, table: Table, typed: str) -> list[tuple[str, str]]:
    """The words and values for one game. Text that is no move there may begin with its opponent's name."""
    seat, catalogs = seat_at(call, table), typed_catalogs(table, _language_at(call, table))
    choices = listed_moves(table.game, typed, table.view(seat), seat, catalogs)
    first_word, _, rest = typed.strip().casefold().partition(" ")
    name = _in_own_words(call, table, opponent_name(table.game, table.record, seat))
    if not choices and first_word in name.casefold().split():
        typed, choices = rest, listed_moves(table.game, rest, table.view(seat), seat, catalogs)
    must_ask = typed.strip() and (len(choices) > 1 or not all(choice.sure for choice in choices))
    return [*([(_ask_me(typed), typed)] if must_ask else []), *((each.words, each.typed) for each in choices)]


def _ask_me(typed: str) -> str:
    return msg("{text}: ask me which", text=typed.strip()[:30])


def game_named_in(call: Call, text: str) -> tuple[str | None, str]:
    """The id of the game that a choice from `legal_moves` names, if it names just one; and the move.

    A client sends a choice's words instead of its value if the text box was touched after picking it.
    """
    name, _, move = text.rpartition(NAMED)
    if re.fullmatch("[0-9a-f]{16}", name):
        return name, move
    named = [
        table.id
        for table in candidates(call, playing=True)
        if _in_own_words(call, table, opponent_name(table.game, table.record, seat_at(call, table))) == name
    ]
    if name and not named:
        raise Refusal(msg("I can't find that game any more. Pick the move from the list again."))
    return named[0] if len(named) == 1 else None, move


async def open_hand(call: Call, game_id: str) -> None:
    if table := await live_table(call, game_id):
        seat = seat_at(call, table)
        if table.record.private:
            await today.bring_back(call, game_id)
            return
        await call.host.screens[game_id].borrow_token(call.reply, call.interaction)
        await _show_panel(call, table, seat)


async def _show_panel(call: Call, table: Table, seat: Seat, remark: str = "") -> None:
    session = call.host.screens.get(table.id)
    if session is None or table.record.stage is not Stage.LIVE:
        raise Refusal(msg("That game isn't being played just now."))
    session.visited(seat, call.interaction)
    route = await call.reply.private_message()
    panel = session.panel(seat, route.message_id)
    panel.remark = remark
    panel.writer.offer(route)
    panel.writer.refresh()


async def repost(call: Call, game_id: str) -> None:
    """Post the caller's game again, here; or if it may not move here, lead the caller to it."""
    table, place = table_for(call, game_id), call.visitor.place
    seat = seat_at(call, table)
    if table.record.private:
        await today.bring_back(call, game_id)
        return
    if not await _may_post_here(call, table, seat):
        stays = msg(
            "The table stays in {channel}. To move it here, both of you run `/table` here.",
            channel=f"<#{table.record.place.channel_id}>",
        )
        if _is_in_a_thread_here(call, table):
            stays = msg("Your table is in {channel}.", channel=f"<#{table.record.place.channel_id}>")
        if has_panels(table) and table.record.stage is Stage.LIVE:
            await _show_panel(call, table, seat, msg("To move it, both use `/table`"))
        else:
            await call.reply.send(Frame(stays, [[go_to(table.record)]]))
        return
    await call.reply.think(private=False)
    table = table_for(call, game_id)
    if call.reply.is_private and table.between_people:
        raise Refusal(FORCED_PRIVATE)
    if place.channel_id != table.record.place.channel_id:
        _require_room_here(call, table)
    async with call.host.threads.housing(table):
        show_table(call, table)
        call.host.screens[game_id].visited(seat, call.interaction)


def _is_in_a_thread_here(call: Call, table: Table) -> bool:
    """Whether the table's own thread is in the caller's channel, and the server still wants it there."""
    here, wanted = (
        call.visitor.place,
        call.host.store.clubs.copy.settings(call.visitor.place.guild_id).threads,
    )
    return wanted and table.record.place.own_thread and table.record.place.parent_id == here.channel_id


def _require_room_here(call: Call, table: Table) -> None:
    call.host.lobby.require_welcome(call.visitor.user_id, call.visitor.place)
    if table.record.stage is Stage.LIVE and table.record.origin is None:
        visitor, opponent = call.visitor, table.record.players[1 - seat_at(call, table)]
        call.host.lobby.require_room(
            visitor.user_id, visitor.place, besides=table, game=table.game, opponent=opponent
        )


async def _may_post_here(call: Call, table: Table, seat: Seat) -> bool:
    here, session = call.visitor.place, call.host.screens[table.id]
    if here.channel_id == table.record.place.channel_id:
        return True
    if venue(here) != venue(table.record.place) or not table.seats(call.visitor.user_id):
        return False
    if _is_in_a_thread_here(call, table) and not await session.find_out_if_gone():
        return False
    _require_room_here(call, table)
    if table.record.stage is Stage.OPEN or not table.between_people:
        return True
    gone = can_see(call, table.record.place) is False or await session.find_out_if_gone()
    return session.consent.request(seat, here.channel_id, table_is_gone=gone)
