"""Finds a page of a list that is ordered by rating, for the ranking and the season alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, Table, bindparam, func, select, true

from bot.db.schema import EVERYONE, bars
from bot.features.club import not_barred
from bot.table.storage.names import name_in

PAGE_SIZE = 10

GUILD = bindparam("guild_id", type_=BigInteger)
_ALL = true()


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Equal ratings share a place: 1, 2, 2, 4."""
    user_id: int
    name: str
    rating: int
    games: int
    """Rated games played."""
    week: int = 0
    """The rating's change over the last 7 days."""
    away: bool = False


@dataclass(frozen=True, slots=True)
class RankingPage:
    rows: Sequence[Standing]
    own: Standing | None
    """The caller's row, on whichever page; None if they aren't on this list."""
    page: int
    """Counted from 0."""
    pages: int
    """At least 1, even for an empty list."""
    total: int


class Pager:
    """Its statements are built once, since building them costs as much as running them on a small list."""

    def __init__(
        self,
        table: Table,
        here: ColumnElement[bool],
        *more: ColumnElement[Any],
        only: ColumnElement[bool] = _ALL,
    ) -> None:
        """`here` selects one list's rows by bound parameters, among them `GUILD`, and `only` narrows them.

        `more` gives the fields of a `Standing` that follow its games.
        """
        listed = here & only
        rating, user_id = table.c.rating, table.c.user_id
        # With `listed`, the database would scan the index by rating to find these few people.
        self._details = select(user_id, name_in(GUILD, user_id), rating, table.c.games, *more).where(
            here, user_id.in_(bindparam("people", expanding=True)), not_barred(GUILD, user_id)
        )
        theirs = select(rating).where(listed, user_id == bars.c.user_id).scalar_subquery()
        self._barred = select(theirs).where(bars.c.guild_id == GUILD)
        self._counts = select(rating, func.count()).where(listed).group_by(rating).order_by(rating.desc())
        self._page = (
            select(user_id)
            .where(listed, rating <= bindparam("top"))
            .order_by(rating.desc(), user_id.desc())
            .offset(bindparam("skip"))
            .limit(bindparam("size"))
        )
        self._page_with_bars = self._page.where(not_barred(GUILD, user_id))

    def read(
        self, connection: Connection, which: Mapping[str, object], page: int, reader: int, size: int
    ) -> RankingPage:
        """The nearest page that exists of the list with these parameters, without anyone barred from it."""
        # Taking the few barred people out afterwards is far cheaper than asking about everyone.
        barred = Counter(connection.scalars(self._barred, which) if which[GUILD.key] != EVERYONE else ())

        # The one pass over the whole list. It gives the total, every place, and the rating a page starts at.
        ahead: dict[int, int] = {}
        total = 0
        for rating, count in connection.execute(self._counts, which).all():
            ahead[rating] = total
            total += count - barred.get(rating, 0)
        if not total:
            return RankingPage((), None, 0, 1, 0)

        pages = -(-total // size)
        page = min(max(page, 0), pages - 1)
        top = min(rating for rating, count in ahead.items() if count <= page * size)
        where = {**which, "top": top, "skip": page * size - ahead[top], "size": size}
        user_ids = connection.scalars(self._page_with_bars if barred else self._page, where).all()
        details = connection.execute(self._details, {**which, "people": [*user_ids, reader]})
        by_id = {row.user_id: Standing(ahead[row.rating] + 1, *row) for row in details if row.games}
        return RankingPage(tuple(by_id[each] for each in user_ids), by_id.get(reader), page, pages, total)
