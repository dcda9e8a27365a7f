"""A season and its champions, in words."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from sqlalchemy import Connection

from bot.chat.languages import dates
from bot.chat.markup import countdown, plain, small_print, timestamp
from bot.features.ratings import RankingPage, list_heading, list_rows, listed_name, page_number
from bot.features.seasons.champions import Champion, champions_in
from bot.features.seasons.scoring import PLACES
from bot.table.game import Game
from bot.table.records import GameRecord
from engine.rating import START
from engine.season import CHAMPION_GAMES, end_of
from engine.text import Text, joined, msg, msg_plural

MOST_SHARING = 5
"""How many of those who share a title are named."""

_TITLE_RULE = msg("The champion is the highest with {games} or more games.", games=CHAMPION_GAMES)


def month_text(month: int) -> str:
    return dates.month_text(*divmod(month, 100))


def season_text(game: Game, listing: RankingPage, month: int, *, barred: bool) -> str:
    end = end_of(month)
    lines = [
        list_heading(game, month_text(month)),
        msg("The season ends {when}, on {date}.", when=countdown(end), date=timestamp(end, "f")),
    ]
    if listing.rows:
        lines += [
            msg("` #` Player · Rating · Games"),
            *list_rows(listing, lambda standing: str(standing.games)),
        ]
    else:
        lines.append(msg("Nobody is listed yet."))
    needed = CHAMPION_GAMES - (listing.own.games if listing.own else 0)
    if needed <= 0:
        lines.append(msg("You have played enough games to be champion."))
    elif not barred:
        lines.append(
            msg_plural(
                "To be champion you need {count} more rated game against a person here.",
                "To be champion you need {count} more rated games against people here.",
                needed,
            )
        )
    rules = joined(" ", [msg("Everyone starts each month on {rating}.", rating=START), _TITLE_RULE])
    return joined("\n", [*lines, small_print(*page_number(listing.page, listing.pages), rules)])


def season_titles(connection: Connection, guild_id: int, game: str) -> list[tuple[float, str]]:
    """A line for each of the server's seasons that had a champion, with the time at which it ended."""
    months = groupby(champions_in(connection, guild_id, game), attrgetter("month"))
    return [(end_of(month), _title_line(month_text(month), list(sharing))) for month, sharing in months]


def announcement_text(games: Sequence[Game], champions: Sequence[Champion]) -> str:
    """Announces one month's champions, of whom there must be some."""
    heading = msg("## Champions of {month}", month=month_text(champions[0].month))
    titles = [
        _title_line(game.title, sharing)
        for game in games
        if (sharing := [champion for champion in champions if champion.game == game.name])
    ]
    again = msg("A new season has begun, with everyone back on {rating}.", rating=START)
    return joined("\n", [heading, *titles, again])


def sharing_names(names: Sequence[str]) -> str:
    """Those who share a title."""
    more = [f"+{len(names) - MOST_SHARING}"] if len(names) > MOST_SHARING else []
    return ", ".join([*(f"**{listed_name(name)}**" for name in names[:MOST_SHARING]), *more])


def _title_line(label: str, sharing: Sequence[Champion]) -> str:
    names = sharing_names([champion.name for champion in sharing])
    parts = {"label": label, "names": names, "rating": sharing[0].rating}
    return Text("🏆 {label} · {names} · {rating}", parts)


def result_lines(record: GameRecord) -> list[str]:
    """For a game's result: each player's place in the season just after it."""
    if (stored := record.details.get(PLACES, ())) is None:
        return [msg("A moderator struck this game from the season.")]
    places = zip(record.players, stored, strict=False)
    told = [f"{plain(player.shown_name)} **#{place}**" for player, place in places if place]
    return [msg("Season: {places}", places=", ".join(told))] if told else []
