"""A list of players by rating, in words."""

from collections.abc import Callable

from bot.chat.buttons import PAGE, WORD, ButtonKind
from bot.chat.markup import cut, plain, small_print
from bot.features.ratings.paging import RankingPage, Standing
from bot.table.game import Game
from engine.rating import PROVISIONAL_GAMES
from engine.text import Text, joined, msg

RANKING = ButtonKind[str, str, str, str]("ranking", WORD, "server|everyone|season|champions", PAGE, WORD)
"""A game, a list and a page. The last argument only keeps two buttons to one page apart."""

LONGEST_NAME = 18
"""What fits on a phone's line beside the numbers."""


def rating_text(rating: int, games: int) -> str:
    return f"{rating}{'?' if games < PROVISIONAL_GAMES else ''}"


def ranking_text(game: Game, listing: RankingPage, *, everyone: bool, barred: bool) -> str:
    """A `barred` reader isn't told how to get on the list."""
    lines = [list_heading(game, msg("everyone") if everyone else msg("this server"))]
    how = msg("Finish a rated game to get on the list: try `{command}`.", command=game.quick_start)
    if not listing.rows:
        return joined("\n", [*lines, joined(" ", [msg("Nobody is listed yet."), *([] if barred else [how])])])
    lines += [msg("` #` Player · Rating · Week"), *list_rows(listing, _week)]
    if listing.own is None and not barred:
        lines.append(joined(" ", [msg("You aren't listed yet."), how]))
    key = [msg("? is fewer than {games} games · Week is the change over 7 days", games=PROVISIONAL_GAMES)]
    if any(each and each.away for each in (*listing.rows, listing.own)):
        key.append(msg("💤 is away: no rated game for 30 days"))
    return joined("\n", [*lines, small_print(*page_number(listing.page, listing.pages), *key)])


def list_heading(game: Game, view: str) -> str:
    return Text("### {game} · {view}", {"game": game.title, "view": view})


def page_number(page: int, pages: int) -> list[str]:
    """Which page this is, if there are several."""
    return [msg("Page {page:,} of {pages:,}", page=page + 1, pages=pages)] if pages > 1 else []


def listed_name(name: str) -> str:
    return plain(cut(name, LONGEST_NAME))


def _week(standing: Standing) -> str:
    week = f"{standing.week:+}".replace("-", "−") if standing.week else "0"
    return f"{week} 💤" if standing.away else week


def list_rows(listing: RankingPage, last_column: Callable[[Standing], str]) -> list[str]:
    """The page's rows, and below them the reader's own if it is on another page."""

    def line(standing: Standing) -> str:
        rating = rating_text(standing.rating, standing.games)
        row = f"`{standing.place:>2}` {listed_name(standing.name)} · **{rating}** · {last_column(standing)}"
        return msg("{row} ← you", row=row) if standing == listing.own else row

    elsewhere = ["⋯", line(listing.own)] if listing.own and listing.own not in listing.rows else []
    return [*map(line, listing.rows), *elsewhere]
