"""A server's champions of seasons, tournaments and game nights, as one list with the newest first."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection

from bot.chat.markup import small_print, timestamp
from bot.features.contests import titles_in
from bot.features.ratings import list_heading, page_number
from bot.features.seasons import season_titles, sharing_names
from bot.table.game import Game
from engine.text import joined, msg

TITLES_A_PAGE = 10

_KINDS = {"tournament": msg("👑 Tournament"), "night": msg("🌙 Game night")}


class ChampionsPage(NamedTuple):
    rows: Sequence[str]
    """A line for each title."""
    page: int
    pages: int


def read_champions(connection: Connection, game: str, guild_id: int, page: int) -> ChampionsPage:
    """The nearest page that exists."""
    dated = season_titles(connection, guild_id, game)
    won = titles_in(connection, guild_id, game)
    for (held_at, _, kind), sharing in groupby(won, lambda each: (each.held_at, each.contest_id, each.kind)):
        names = sharing_names([each.name for each in sharing])
        dated.append((held_at, joined(" · ", [_KINDS[kind], names, timestamp(held_at, "d")])))
    lines = [line for _, line in sorted(dated, reverse=True)]
    pages = max(-(-len(lines) // TITLES_A_PAGE), 1)
    nearest = min(max(page, 0), pages - 1)
    return ChampionsPage(lines[nearest * TITLES_A_PAGE :][:TITLES_A_PAGE], nearest, pages)


def champions_text(game: Game, listing: ChampionsPage) -> str:
    nobody = msg("Nobody has won a season, a tournament or a game night here yet.")
    paging = [small_print(part) for part in page_number(listing.page, listing.pages)]
    return joined("\n", [list_heading(game, msg("champions")), *(listing.rows or [nobody]), *paging])
