"""`/stats`."""

from functools import partial

import discord
from discord import app_commands

from bot.commands.ranking import rating_text
from bot.flows.call import Call, slash
from bot.games import GAMES
from bot.messages.frame import Frame, Picture
from bot.play.board import plain
from bot.play.game import Game, Refusal
from bot.store.stats import Stats, Tally
from render.chart import rating_chart


@app_commands.command(description="A player's ratings and record")
@app_commands.describe(player="Whose (yours unless you choose)")
@slash
async def stats(call: Call, player: discord.User | None = None) -> None:
    user, caller = player or call.interaction.user, call.visitor
    if user.bot:
        raise Refusal("Bots have no record. The computer's levels have fixed ratings.")
    await call.reply.think(private=False)
    store, other = call.host.store, None if user.id == caller.user_id else caller.user_id
    records = {game.title: (game, await store.ratings.stats(user.id, game.name, other)) for game in GAMES}
    lines = [f"## {plain(user.display_name)}"]
    for game, record in records.values():
        lines += _section(game, record, plain(caller.name))
    series = {title: record.history for title, (_, record) in records.items() if record.history}
    alt = "\n".join(
        f"{title} rating over time: from {points[0][1]} to {points[-1][1]}, "
        f"at best {max(each for _, each in points)}."
        for title, points in series.items()
    )
    frame = Frame(
        "\n".join(lines),
        picture=Picture(partial(rating_chart, series), alt, "ratings.png") if series else None,
    )
    if series and (await store.people.preferences(caller.user_id)).pictures:
        await call.reply.send(*await call.host.studio.draw(caller.user_id, lambda: [frame]))
    else:
        await call.reply.send(frame.in_words())


def _tally(tally: Tally) -> str:
    return f"{tally.wins} won, {tally.losses} lost" + (f", {tally.ties} tied" if tally.ties else "")


def _section(game: Game, record: Stats, caller: str) -> list[str]:
    lines = [f"### {game.title}"]
    if not (record.wins or record.losses or record.ties or record.unfinished):
        return [*lines, f"No games yet. `{game.quick_start}` starts one."]
    if record.rating is None:
        lines.append("No rated game yet")
    else:
        lines.append(
            f"Rating **{rating_text(record.rating, record.games)}** · place {record.place:,} overall"
        )
    lines.append(
        f"{record.wins} won, {record.losses} lost, {record.ties} tied, {record.unfinished} unfinished"
    )
    if record.streak:
        lines.append(f"Streak: {abs(record.streak)} {'won' if record.streak > 0 else 'lost'}")
    opponents = [(level.title, record.by_level.get(level.key)) for level in game.levels]
    for name, tally in [*opponents, (caller, record.against_other)]:
        if tally and tally.wins + tally.losses + tally.ties:
            lines.append(f"Against {name}: {_tally(tally)}")
    return lines
