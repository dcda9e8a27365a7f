"""One-off pings for a player who is away: their seat has been taken, or their game has ended."""

from contextlib import suppress

import discord

from bot.chat.frame import Frame
from bot.chat.route import Undelivered
from bot.chat.transport import Channel
from bot.table.messages.links import go_to, way_in
from bot.table.table import Table
from engine.game import Ending, Seat
from engine.text import joined, msg


def seat_taken(table: Table) -> Frame:
    """For whoever made the challenge or opened the seat."""
    user_id = table.record.players[0].user_id or 0
    text = msg(
        "{player}, **{opponent}** has joined your game of {game}.",
        player=f"<@{user_id}>",
        opponent=table.names[1],
        game=table.game.title,
    )
    return Frame(text, [[way_in(table)]], pings=(user_id,))


def _result(table: Table, seat: Seat) -> str:
    outcome = table.record.outcome
    assert outcome
    words = {
        "player": f"<@{table.record.players[seat].user_id}>",
        "opponent": table.names[1 - seat],
        "game": table.game.title,
    }
    if not outcome.counts:
        return msg("{player}, your game of {game} against **{opponent}** ended without counting.", **words)
    if outcome.winner is None:
        return msg("{player}, your game of {game} against **{opponent}** is a tie.", **words)
    if outcome.winner == seat:
        return msg("🏆 {player}, you won your game of {game} against **{opponent}**!", **words)
    return msg("{player}, you lost your game of {game} against **{opponent}**.", **words)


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
    }
    if people:
        text = joined("\n", [*(_result(table, seat) for seat in people), *table.event.result])
        with suppress(Undelivered):
            await Channel(client, record.place.channel_id).send(
                Frame(text, [[go_to(table)]], pings=tuple(people.values()), language=record.language)
            )
