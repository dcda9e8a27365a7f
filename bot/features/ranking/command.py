"""`/ranking`: a server's list, everyone's, this month's season and past champions."""

from collections.abc import Sequence

from discord import app_commands

from bot.chat.buttons import Button
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.feature import PICKS_GAME
from bot.core.request import Request, slash
from bot.features.announcements import GRACE
from bot.features.club import Clubs
from bot.features.ranking.champions import ChampionsPage, champions_text, read_champions
from bot.features.ratings import PRIVATE, RANKING, RankingPage, last_played, ranking_text, read_ranking
from bot.features.seasons import Season, close_seasons, last_month, read_season, season_text
from bot.table.game import Game
from engine.season import month_of
from engine.text import msg

SERVER, EVERYONE, SEASON, CHAMPIONS = "server", "everyone", "season", "champions"
_SCOPES = {
    SERVER: msg("This server"),
    EVERYONE: msg("Everyone"),
    SEASON: msg("Season"),
    CHAMPIONS: msg("Champions"),
}


@app_commands.command(description=msg("The best players, and this month's season"), extras=PICKS_GAME)
@app_commands.describe(
    game=msg("Which game"), scope=msg("Who to list (this server unless you choose)"), private=PRIVATE
)
@app_commands.choices(scope=[app_commands.Choice(name=name, value=scope) for scope, name in _SCOPES.items()])
@slash
async def ranking(
    request: Request, game: str | None = None, scope: str = SERVER, private: bool = False
) -> None:
    scope = _scope_here(request, scope)
    await request.reply.think(private=private)
    await request.reply.send(await _frame(request, game, scope, 0))


async def turn_page(request: Request, game_name: str, scope: str, page: str, _button: str) -> None:
    """Whoever asked for the list pages it. Anyone else gets a private copy, with their own row."""
    scope, asked_by = _scope_here(request, scope), request.message.interaction_metadata
    if request.message.flags.ephemeral or (asked_by and asked_by.user.id == request.visitor.user_id):
        await request.reply.acknowledge()
        await request.reply.replace(await _frame(request, game_name, scope, int(page)))
    else:
        await request.reply.think(private=True)
        await request.reply.send(await _frame(request, game_name, scope, int(page)))


def _scope_here(request: Request, scope: str) -> str:
    """Outside a server there is only the list of everyone. Raises `Refusal` if a season was asked for."""
    if request.visitor.place.guild_id:
        return scope
    if scope in (SEASON, CHAMPIONS):
        raise Refusal(msg("Each server has its own season, so ask for it in a server."))
    return EVERYONE


async def _frame(request: Request, game_name: str | None, scope: str, page: int) -> Frame:
    """With no game named, the one that the caller played last, or else the first that lists anybody."""
    app, user_id = request.app, request.visitor.user_id
    await app.people.names.flush()
    games = list(app.games.values())
    game_name = game_name or await app.database.read(lambda c: last_played(c, user_id, list(app.games)))
    for game in [app.game(game_name)] if game_name else [*games, games[0]]:
        text, listing = await _read(request, game, scope, page)
        if listing.rows:
            break
    return Frame(text, _buttons(games, game, listing, scope, in_server=bool(request.visitor.place.guild_id)))


async def _read(
    request: Request, game: Game, scope: str, page: int
) -> tuple[str, RankingPage | ChampionsPage]:
    database, user_id, now = request.app.database, request.visitor.user_id, request.app.clock.now()
    guild_id = None if scope == EVERYONE else request.visitor.place.guild_id
    if guild_id and scope == CHAMPIONS:
        await close_seasons(database, last_month(now - GRACE), guild_id)  # the heartbeat may not have yet
        champions = await database.snapshot(lambda c: read_champions(c, game.name, guild_id, page))
        return champions_text(game, champions), champions
    barred = request.app.part(Clubs).is_barred(guild_id, user_id)
    if guild_id and scope == SEASON:
        season = Season(month_of(now), guild_id, game.name)
        listing = await database.snapshot(lambda c: read_season(c, season, page, user_id))
        return season_text(game, listing, season.month, barred=barred), listing
    listing = await database.snapshot(lambda c: read_ranking(c, game.name, guild_id, page, user_id, now))
    return ranking_text(game, listing, everyone=guild_id is None, barred=barred), listing


def _buttons(
    games: Sequence[Game], game: Game, listing: RankingPage | ChampionsPage, scope: str, *, in_server: bool
) -> list[list[Button]]:
    page, last = listing.page, listing.pages - 1
    paging = [
        Button(RANKING.id(game.name, scope, str(page - 1), "back"), msg("Previous"), disabled=page == 0),
        Button(RANKING.id(game.name, scope, str(page + 1), "on"), msg("Next"), disabled=page >= last),
    ]
    views = [
        Button(RANKING.id(other.name, scope, "0", "game"), other.title)
        for other in games
        if other is not game
    ]
    scopes = [
        Button(RANKING.id(game.name, other, "0", "scope"), name)
        for other, name in _SCOPES.items()
        if in_server and other != scope
    ]
    # On a phone a row has room for two labels as long as these.
    return [row for row in (paging if last else [], [*views, *scopes[:1]], scopes[1:]) if row]
