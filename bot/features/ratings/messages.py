"""The ranking, the season and its champions, in words."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter

from bot.features.ratings.ranking import RankingPage, Standing
from bot.features.seasons.champions import Champion, ChampionsPage
from bot.table.board import countdown, plain
from bot.table.game import Game
from engine.rating import PROVISIONAL_GAMES, START
from engine.season import CHAMPION_GAMES, end_of
from engine.text import Text, joined, msg, msg_plural

LONGEST_NAME = 18
"""What fits on a phone's line beside the numbers."""

MOST_SHARING = 5
"""How many of those who share a title are named."""

_MONTHS = (
    msg("January"),
    msg("February"),
    msg("March"),
    msg("April"),
    msg("May"),
    msg("June"),
    msg("July"),
    msg("August"),
    msg("September"),
    msg("October"),
    msg("November"),
    msg("December"),
)
_TITLE_RULE = msg("The champion is the highest with {games} or more games.", games=CHAMPION_GAMES)


def rating_text(rating: int, games: int) -> str:
    return f"{rating}{'?' if games < PROVISIONAL_GAMES else ''}"


def month_text(month: int) -> str:
    return msg("{month} {year}", month=_MONTHS[month % 100 - 1], year=month // 100)


def ranking_text(game: Game, listing: RankingPage, *, everyone: bool, barred: bool) -> str:
    """A `barred` reader isn't told how to get on the list."""
    lines = [_heading(game, msg("everyone") if everyone else msg("this server"))]
    how = msg("Finish a rated game to get on the list: try `{command}`.", command=game.quick_start)
    if not listing.rows:
        return joined("\n", [*lines, joined(" ", [msg("Nobody is listed yet."), *([] if barred else [how])])])
    lines += [msg("` #` Player · Rating · Week"), *_rows(listing, _week)]
    if listing.own is None and not barred:
        lines.append(joined(" ", [msg("You aren't listed yet."), how]))
    key = [msg("? is fewer than {games} games · Week is the change over 7 days", games=PROVISIONAL_GAMES)]
    if any(each and each.away for each in (*listing.rows, listing.own)):
        key.append(msg("💤 is away: no rated game for 30 days"))
    return joined("\n", [*lines, _small_print(*_page(listing), *key)])


def season_text(game: Game, listing: RankingPage, month: int, *, barred: bool) -> str:
    end = end_of(month)
    lines = [
        _heading(game, month_text(month)),
        msg("The season ends {when}, on {date}.", when=countdown(end), date=f"<t:{end:.0f}:f>"),
    ]
    if listing.rows:
        lines += [msg("` #` Player · Rating · Games"), *_rows(listing, lambda standing: str(standing.games))]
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
    return joined("\n", [*lines, _small_print(*_page(listing), rules)])


def champions_text(game: Game, listing: ChampionsPage) -> str:
    lines = [_heading(game, msg("champions"))]
    lines += [
        _title_line(month_text(month), list(sharing))
        for month, sharing in groupby(listing.rows, attrgetter("month"))
    ]
    if not listing.rows:
        lines.append(msg("No season here has had a champion yet."))
    return joined("\n", [*lines, _small_print(*_page(listing), _TITLE_RULE)])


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


def _title_line(label: str, sharing: Sequence[Champion]) -> str:
    names = [f"**{_name(champion.name)}**" for champion in sharing[:MOST_SHARING]]
    names += [f"+{len(sharing) - MOST_SHARING}"] if len(sharing) > MOST_SHARING else []
    parts = {"label": label, "names": ", ".join(names), "rating": sharing[0].rating}
    return Text("🏆 {label} · {names} · {rating}", parts)


def _heading(game: Game, view: str) -> str:
    return Text("### {game} · {view}", {"game": game.title, "view": view})


def _page(listing: RankingPage | ChampionsPage) -> list[str]:
    """Which page this is, if there are several."""
    page = msg("Page {page:,} of {pages:,}", page=listing.page + 1, pages=listing.pages)
    return [page] if listing.pages > 1 else []


def _small_print(*parts: str) -> str:
    return Text("-# {parts}", {"parts": joined(" · ", parts)})


def _name(name: str) -> str:
    return plain(name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…")


def _week(standing: Standing) -> str:
    week = f"{standing.week:+}".replace("-", "−") if standing.week else "0"
    return f"{week} 💤" if standing.away else week


def _rows(listing: RankingPage, last_column: Callable[[Standing], str]) -> list[str]:
    """The page's rows, and below them the reader's own if it is on another page."""

    def line(standing: Standing) -> str:
        rating = rating_text(standing.rating, standing.games)
        row = f"`{standing.place:>2}` {_name(standing.name)} · **{rating}** · {last_column(standing)}"
        return msg("{row} ← you", row=row) if standing == listing.own else row

    elsewhere = ["⋯", line(listing.own)] if listing.own and listing.own not in listing.rows else []
    return [*map(line, listing.rows), *elsewhere]
