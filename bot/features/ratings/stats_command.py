"""`/stats`."""

import statistics
from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord import app_commands
from sqlalchemy import Connection

from bot.chat.frame import Frame, Picture
from bot.chat.markup import plain, timestamp
from bot.chat.refusal import Refusal
from bot.core.request import Request, slash
from bot.features.ratings.messages import rating_text
from bot.features.ratings.ranking import AWAY_AFTER
from bot.features.ratings.stats import RecentPlay, Stats, Tally, read_recent_play, read_stats
from bot.table.game import Game
from engine.text import Text, joined, msg, msg_plural
from render.chart import rating_chart

PRIVATE = msg("Show it only to you")
"""Describes a command's `private` option."""


class StatsLines(list[Callable[[Connection, int, str], Sequence[str]]]):
    """Each reads more lines for `/stats`, given a person's id and a game's name."""


@app_commands.command(description=msg("A player's ratings and record"))
@app_commands.describe(player=msg("Whose (yours unless you choose)"), private=PRIVATE)
@slash
async def stats(request: Request, player: discord.User | None = None, private: bool = False) -> None:
    user, caller = player or request.interaction.user, request.visitor
    if user.bot:
        raise Refusal(msg("Bots have no record. The computer's levels have fixed ratings."))
    await request.reply.think(private=private)
    app, other = request.app, None if user.id == caller.user_id else caller.user_id
    lines, series = [f"## {plain(user.display_name)}"], {}

    def read(game: Game, connection: Connection) -> tuple[Stats, list[str]]:
        record = read_stats(connection, user.id, game.name, other)
        recent = read_recent_play(connection, user.id, game.name)
        added = (line for more in app.part(StatsLines) for line in more(connection, user.id, game.name))
        return record, [*_section(game, record, recent, plain(caller.name), app.clock.now()), *added]

    for game in app.games.values():
        record, section = await app.database.snapshot(partial(read, game))
        lines += section
        if record.history:
            series[game.title] = record.history
    if not series:
        await request.reply.send(Frame(joined("\n", lines)))
        return
    alt = [
        msg(
            "{game} rating over time: from {first} to {last}, at best {best}.",
            game=title,
            first=points[0][1],
            last=points[-1][1],
            best=max(each for _, each in points),
        )
        for title, points in series.items()
    ]
    chart = Picture(partial(rating_chart, series), joined("\n", alt), "ratings.png")
    frame = Frame(joined("\n", lines), picture=chart)
    if (await app.people.preferences(caller.user_id)).pictures:
        language = await request.language(private=private)
        await request.reply.send(
            *await request.app.render_queue.draw(caller.user_id, lambda: [frame], language)
        )
    else:
        await request.reply.send(frame.in_words())


def _section(game: Game, record: Stats, recent: RecentPlay, caller: str, now: float) -> list[str]:
    lines: list[str] = [Text("### {game}", {"game": game.title})]
    if not (recent.in_progress or recent.logs):
        return [*lines, msg("No games yet. `{command}` starts one.", command=game.quick_start)]
    lines += _standing(record, now)
    if record.wins or record.losses or record.ties or record.unfinished:
        unfinished = msg_plural("{count} unfinished", "{count} unfinished", record.unfinished)
        lines.append(joined(", ", [_won(record.wins), _lost(record.losses), _tied(record.ties), unfinished]))
    if played := record.in_groups.wins + record.in_groups.losses:
        won = _won(record.in_groups.wins)
        lines.append(msg_plural("{count} group game, {won}", "{count} group games, {won}", played, won=won))
    if recent.in_progress:
        lines.append(msg_plural("{count} game in progress", "{count} games in progress", recent.in_progress))
    if record.streak > 0:
        lines.append(msg("Streak: {tally}", tally=_won(record.streak)))
    elif record.streak < 0:
        lines.append(msg("Streak: {tally}", tally=_lost(-record.streak)))
    lines += _speed(game, recent)
    opponents = [(level.title, record.by_level.get(level.key)) for level in game.levels]
    return lines + [
        _against(name, tally)
        for name, tally in [*opponents, (caller, record.against_other)]
        if tally and tally.wins + tally.losses + tally.ties
    ]


def _standing(record: Stats, now: float) -> list[str]:
    if record.rating is None:
        return [msg("No rated game yet")]
    rating = rating_text(record.rating, record.games)
    lines: list[str] = [
        msg("Rating **{rating}** · place {place:,} overall", rating=rating, place=record.place)
    ]
    if record.history and (last_rated := record.history[-1][0]) <= now - AWAY_AFTER:
        lines.append(msg("💤 Away: no rated game since {date}", date=timestamp(last_rated, "D")))
    return lines


def _speed(game: Game, recent: RecentPlay) -> list[str]:
    read = game.look_back.reaction_times
    times = [each for log, seat in recent.logs for each in read(log, seat)] if read else []
    if not times:
        return []
    return [
        msg_plural(
            "Usual reaction: **{seconds:.1f} s**, over {count} recent card",
            "Usual reaction: **{seconds:.1f} s**, over {count} recent cards",
            len(times),
            seconds=statistics.median(times),
        )
    ]


def _against(name: str, tally: Tally) -> str:
    counts = [_won(tally.wins), _lost(tally.losses), *([_tied(tally.ties)] if tally.ties else [])]
    return msg("Against {name}: {tally}", name=name, tally=joined(", ", counts))


def _won(games: int) -> str:
    return msg_plural("{count} won", "{count} won", games)


def _lost(games: int) -> str:
    return msg_plural("{count} lost", "{count} lost", games)


def _tied(games: int) -> str:
    return msg_plural("{count} tied", "{count} tied", games)
