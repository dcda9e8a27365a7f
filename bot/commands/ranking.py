"""`/ranking`."""

from discord import app_commands

from bot.commands.options import game_choices
from bot.flows.call import Call, slash
from bot.games import GAMES
from bot.messages.frame import Frame
from bot.play import button_ids as ids
from bot.play.board import Button, Style, plain
from bot.play.game import Game
from bot.store.ranking import RankingPage, Standing
from engine.rating import PROVISIONAL_GAMES

SERVER, EVERYONE = "server", "everyone"
LONGEST_NAME = 18
"""What fits on a phone's line beside the numbers."""


def rating_text(rating: int, games: int) -> str:
    return f"{rating}{'?' if games < PROVISIONAL_GAMES else ''}"


@app_commands.command(description="The best players")
@app_commands.describe(game="Which game", scope="Who to list (this server unless you choose)")
@game_choices
@app_commands.choices(
    scope=[
        app_commands.Choice(name="This server", value=SERVER),
        app_commands.Choice(name="Everyone", value=EVERYONE),
    ]
)
@slash
async def ranking(call: Call, game: str | None = None, scope: str = SERVER) -> None:
    await call.reply.think(private=False)
    await call.reply.send(await _frame(call, game, scope, 0))


async def turn_page(call: Call, game_name: str, scope: str, page: str, _button: str) -> None:
    """Whoever asked for the list pages it. Anyone else gets a private copy, with their own row."""
    asked_by = call.message.interaction_metadata
    if call.message.flags.ephemeral or (asked_by and asked_by.user.id == call.visitor.user_id):
        await call.reply.acknowledge()
        await call.reply.replace(await _frame(call, game_name, scope, int(page)))
    else:
        await call.reply.think(private=True)
        await call.reply.send(await _frame(call, game_name, scope, int(page)))


async def _frame(call: Call, game_name: str | None, scope: str, page: int) -> Frame:
    """With no game named, the first in which anybody is listed."""
    host, visitor = call.host, call.visitor
    guild_id = visitor.place.guild_id if scope == SERVER else None
    await host.store.names.flush()
    for game in [host.game(game_name)] if game_name else [*GAMES, GAMES[0]]:
        listing = await host.store.ratings.page(game.name, guild_id, page, visitor.user_id, host.clock.now())
        if listing.total:
            break
    scope = SERVER if guild_id else EVERYONE
    return Frame(
        _text(game, listing, scope), _buttons(game, listing, scope, in_server=bool(visitor.place.guild_id))
    )


def _row(standing: Standing, *, own: bool) -> str:
    name = standing.name if len(standing.name) <= LONGEST_NAME else standing.name[: LONGEST_NAME - 1] + "…"
    week = f"{standing.week:+}".replace("-", "−") if standing.week else "0"
    row = f"`{standing.place:>2}` {plain(name)} · **{rating_text(standing.rating, standing.games)}** · {week}"
    return f"{row} ← you" if own else row


def _text(game: Game, listing: RankingPage, scope: str) -> str:
    lines = [f"### {game.title} · {'this server' if scope == SERVER else 'everyone'}"]
    how = f"Finish a rated game to get on the list: try `{game.quick_start}`."
    if not listing.rows:
        return "\n".join([*lines, f"Nobody is listed yet. {how}"])
    lines.append("` #` Player · Rating · Week")
    lines += [_row(standing, own=standing == listing.own) for standing in listing.rows]
    if listing.own is None:
        lines.append(f"You aren't listed yet. {how}")
    elif listing.own not in listing.rows:
        lines += ["⋯", _row(listing.own, own=True)]
    key = f"? is fewer than {PROVISIONAL_GAMES} games · Week is the change over 7 days"
    return "\n".join([*lines, f"-# Page {listing.page + 1:,} of {listing.pages:,} · {key}"])


def _buttons(game: Game, listing: RankingPage, scope: str, *, in_server: bool) -> list[list[Button]]:
    page, other_scope = listing.page, EVERYONE if scope == SERVER else SERVER
    paging = [
        Button(ids.RANKING.id(game.name, scope, str(page - 1), "back"), "Previous", disabled=page == 0),
        Button(
            ids.RANKING.id(game.name, scope, str(page + 1), "on"), "Next", disabled=page + 1 >= listing.pages
        ),
    ]
    views = [
        Button(ids.RANKING.id(other.name, scope, "0", "game"), other.title, Style.BLUE)
        for other in GAMES
        if other is not game
    ]
    if in_server:
        views.append(
            Button(
                ids.RANKING.id(game.name, other_scope, "0", "scope"),
                "Everyone" if scope == SERVER else "This server",
            )
        )
    return [paging, views] if listing.pages > 1 else [views]
