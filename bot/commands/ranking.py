"""`/ranking`: a server's list, everyone's, this month's season and past champions."""

from discord import app_commands

from bot.commands.options import PRIVATE, game_choices
from bot.flows.call import Call, slash
from bot.games import GAMES
from bot.messages import lists
from bot.messages.frame import Frame
from bot.messages.lists import LONGEST_NAME, rating_text
from bot.play import button_ids as ids
from bot.play.board import Button
from bot.play.game import Game, Refusal
from bot.store.champions import ChampionsPage
from bot.store.ranking import RankingPage
from engine.season import month_of
from engine.text import msg

__all__ = ["CHAMPIONS", "EVERYONE", "LONGEST_NAME", "SEASON", "SERVER", "ranking", "rating_text", "turn_page"]

SERVER, EVERYONE, SEASON, CHAMPIONS = "server", "everyone", "season", "champions"
_SCOPES = {
    SERVER: msg("This server"),
    EVERYONE: msg("Everyone"),
    SEASON: msg("Season"),
    CHAMPIONS: msg("Champions"),
}


@app_commands.command(description=msg("The best players, and this month's season"))
@app_commands.describe(
    game=msg("Which game"), scope=msg("Who to list (this server unless you choose)"), private=PRIVATE
)
@game_choices
@app_commands.choices(scope=[app_commands.Choice(name=name, value=scope) for scope, name in _SCOPES.items()])
@slash
async def ranking(call: Call, game: str | None = None, scope: str = SERVER, private: bool = False) -> None:
    scope = _scope_here(call, scope)
    await call.reply.think(private=private)
    await call.reply.send(await _frame(call, game, scope, 0))


async def turn_page(call: Call, game_name: str, scope: str, page: str, _button: str) -> None:
    """Whoever asked for the list pages it. Anyone else gets a private copy, with their own row."""
    scope, asked_by = _scope_here(call, scope), call.message.interaction_metadata
    if call.message.flags.ephemeral or (asked_by and asked_by.user.id == call.visitor.user_id):
        await call.reply.acknowledge()
        await call.reply.replace(await _frame(call, game_name, scope, int(page)))
    else:
        await call.reply.think(private=True)
        await call.reply.send(await _frame(call, game_name, scope, int(page)))


def _scope_here(call: Call, scope: str) -> str:
    """Outside a server there is only the list of everyone. Raises `Refusal` if a season was asked for."""
    if call.visitor.place.guild_id:
        return scope
    if scope in (SEASON, CHAMPIONS):
        raise Refusal(msg("Each server has its own season, so ask for it in a server."))
    return EVERYONE


async def _frame(call: Call, game_name: str | None, scope: str, page: int) -> Frame:
    """With no game named, the first in which anybody is listed."""
    await call.host.store.names.flush()
    for game in [call.host.game(game_name)] if game_name else [*GAMES, GAMES[0]]:
        text, listing = await _read(call, game, scope, page)
        if listing.rows:
            break
    return Frame(text, _buttons(game, listing, scope, in_server=bool(call.visitor.place.guild_id)))


async def _read(call: Call, game: Game, scope: str, page: int) -> tuple[str, RankingPage | ChampionsPage]:
    store, user_id, now = call.host.store, call.visitor.user_id, call.host.clock.now()
    guild_id = None if scope == EVERYONE else call.visitor.place.guild_id
    if guild_id and scope == CHAMPIONS:
        await store.champions.crown(now, guild_id)  # the heartbeat may not have come to this server yet
        champions = await store.champions.page(game.name, guild_id, page)
        return lists.champions_text(game, champions), champions
    barred = await store.clubs.is_barred(guild_id, user_id)
    if guild_id and scope == SEASON:
        listing = await store.seasons.page(game.name, guild_id, page, user_id, now)
        return lists.season_text(game, listing, month_of(now), barred=barred), listing
    listing = await store.ratings.page(game.name, guild_id, page, user_id, now)
    return lists.ranking_text(game, listing, everyone=guild_id is None, barred=barred), listing


def _buttons(
    game: Game, listing: RankingPage | ChampionsPage, scope: str, *, in_server: bool
) -> list[list[Button]]:
    page, last = listing.page, listing.pages - 1
    paging = [
        Button(ids.RANKING.id(game.name, scope, str(page - 1), "back"), msg("Previous"), disabled=page == 0),
        Button(ids.RANKING.id(game.name, scope, str(page + 1), "on"), msg("Next"), disabled=page >= last),
    ]
    views = [
        Button(ids.RANKING.id(other.name, scope, "0", "game"), other.title)
        for other in GAMES
        if other is not game
    ]
    scopes = [
        Button(ids.RANKING.id(game.name, other, "0", "scope"), name)
        for other, name in _SCOPES.items()
        if in_server and other != scope
    ]
    # On a phone a row has room for two labels as long as these.
    return [row for row in (paging if last else [], [*views, *scopes[:1]], scopes[1:]) if row]
