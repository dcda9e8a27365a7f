"""Finds a page of a list that is ordered by rating, for the ranking and the season alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, select

from bot.store.clubs import not_barred
from bot.store.schema import bars


class Slice(NamedTuple):
    user_ids: Sequence[int]
    """Those on the page, in order."""
    ahead: Mapping[int, int]
    """For each rating on the whole list, how many people have a higher one."""
    page: int
    pages: int
    total: int


def read_slice(
    connection: Connection,
    table: Table,
    listed: ColumnElement[bool],
    guild_id: int | None,
    page: int,
    size: int,
) -> Slice:
    """The nearest page that exists of the `listed` rows, without those whom the server has barred."""
    rating, user_id = table.c.rating, table.c.user_id
    # Taking the few barred people out afterwards is far cheaper than asking about everyone.
    barred: Counter[int] = Counter()
    if guild_id:
        theirs = select(rating).where(listed, user_id == bars.c.user_id).scalar_subquery()
        barred.update(connection.scalars(select(theirs).where(bars.c.guild_id == guild_id)))

    # The one pass over the whole list. It gives the total, every place, and the rating a page starts at.
    counts = select(rating, func.count()).where(listed).group_by(rating).order_by(rating.desc())
    ahead: dict[int, int] = {}
    total = 0
    for points, count in connection.execute(counts).all():
        ahead[points] = total
        total += count - barred.get(points, 0)
    if not total:
        return Slice((), {}, 0, 1, 0)

    pages = -(-total // size)
    page = min(max(page, 0), pages - 1)
    top = min(points for points, count in ahead.items() if count <= page * size)
    from_top = select(user_id).where(listed, rating <= top).order_by(rating.desc(), user_id.desc())
    if guild_id and barred:
        from_top = from_top.where(not_barred(guild_id, user_id))
    on_page = connection.scalars(from_top.offset(page * size - ahead[top]).limit(size)).all()
    return Slice(on_page, ahead, page, pages, total)
