"""What a player who is away is told: their game has begun, waits, goes on without them, or has ended."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.chat.frame import Frame
from bot.chat.markup import countdown
from bot.chat.route import Undelivered
from bot.chat.transport import Channel
from bot.table.messages.game_lines import own_result
from bot.table.messages.links import come_back_button, go_to, way_in
from bot.table.table import Table
from engine.game import Ending, Seat
from engine.text import joined, msg


def game_begun(table: Table, seats: Sequence[Seat], *, race_paused: bool) -> Frame:
    """For whoever made the challenge or opened the seat, or has been waiting at a group's table."""
    user_ids = tuple(table.record.players[seat].user_id or 0 for seat in seats)
    words = {"player": " ".join(f"<@{each}>" for each in user_ids), "game": table.game.title}
    lines = [
        msg("{player}: the game of {game} has begun.", **words)
        if table.record.is_group
        else msg("{player}, **{opponent}** has joined your game of {game}.", opponent=table.names[1], **words)
    ]
    if race_paused:
        lines.append(msg("Your race against the computer is paused, and won't count unless you go on."))
    return Frame(joined("\n", lines), [[way_in(table)]], pings=user_ids)


def your_move(table: Table, seat: Seat, deadline: float) -> str:
    words = {"player": f"<@{table.record.players[seat].user_id}>", "game": table.game.title}
    words["countdown"] = countdown(deadline)
    if table.record.is_group:
        return msg("{player}, it's your move in {game}. Time runs out {countdown}.", **words)
    return msg(
        "{player}, it's your move in {game} against **{opponent}**. Time runs out {countdown}.",
        opponent=table.names[1 - seat],
        **words,
    )


def seat_kept(table: Table, seat: Seat) -> Frame:
    user_id = table.record.players[seat].user_id or 0
    text = msg(
        "{player}, your time in {game} ran out twice, so the computer is keeping your seat.",
        player=f"<@{user_id}>",
        game=table.game.title,
    )
    return Frame(text, [[come_back_button(table)]], pings=(user_id,))


def _result(table: Table, seat: Seat) -> str:
    outcome = table.outcome
    assert outcome
    words = {"player": f"<@{table.record.players[seat].user_id}>", "game": table.game.title}
    if table.record.is_group:
        result = own_result(table, seat)
        return msg("{player}, your game of {game} is over: {result}", result=result, **words)
    words["opponent"] = table.names[1 - seat]
    if outcome.winner == seat:
        return msg("🏆 {player}, you won your game of {game} against **{opponent}**!", **words)
    if outcome.winner is not None:
        return msg("{player}, you lost your game of {game} against **{opponent}**.", **words)
    if outcome.counts:
        return msg("{player}, your game of {game} against **{opponent}** is a tie.", **words)
    if table.event.result:
        return msg("{player}, your game of {game} against **{opponent}** is over.", **words)
    return msg("{player}, your game of {game} against **{opponent}** ended without counting.", **words)


async def tell_result(table: Table, client: discord.Client, away: list[Seat]) -> None:
    """Ping those of these seats who want pings and didn't end the game themselves."""
    record, outcome = table.record, table.record.outcome
    if not (outcome and table.between_people and record.place.bot_present) or record.stranded:
        return
    ended_it = outcome.leaver if outcome.ending in (Ending.LEFT, Ending.RESIGNED) else None
    people = {
        seat: user_id
        for seat in away
        if seat != ended_it and table.preferences[seat].pings and (user_id := record.players[seat].user_id)
        if not record.players[seat].has_left
    }
    if people:
        text = joined("\n", [*(_result(table, seat) for seat in people), *table.event.result])
        with suppress(Undelivered):
            await Channel(client, record.place.channel_id).send(
                Frame(text, [[go_to(table)]], pings=tuple(people.values()), language=record.language)
            )
