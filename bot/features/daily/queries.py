"""Each day's deal, people's tries at it, and every server's standings."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from bot.db.database import Database, upsert
from bot.db.schema import UNFINISHED, deal_lists, deals, games, tries
from bot.features.club.queries import not_barred
from bot.features.daily import tries as bookkeeping
from bot.table.records import Score
from bot.table.storage.names import name_in

LIST_LENGTH = 10


@dataclass(frozen=True, slots=True)
class Deal:
    day: int
    game: str
    seed: bytes = field(repr=False)
    expert_turns: int
    """The turns in which the best computer level won it from the player's seat."""


class Try(NamedTuple):
    day: int
    game_id: str
    live: bool
    score: Score | None
    """None unless it was played to its end."""
    streak: int


class Placing(NamedTuple):
    place: int
    """Equal scores share one."""
    user_id: int
    name: str
    score: Score


class Standings(NamedTuple):
    best: Sequence[Placing] = ()
    """Up to `LIST_LENGTH`."""
    own: Placing | None = None
    players: int = 0


class Deals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_day(self, day: int) -> Deal | None:
        return await self._database.read(lambda c: _deal(c, day))

    async def propose(self, deal: Deal) -> Deal:
        """Gives the day's deal: this one, unless another process stored its own first."""

        def write(connection: Connection) -> Deal:
            connection.execute(upsert(connection, deals).values(asdict(deal)).on_conflict_do_nothing())
            return _deal(connection, deal.day) or deal

        return await self._database.transact(write)

    async def try_of(self, user_id: int, day: int) -> Try | None:
        query = (
            select(tries, UNFINISHED.label("live"))
            .join(games, games.c.id == tries.c.game_id)
            .where(tries.c.day == day, tries.c.user_id == user_id)
        )
        if not (row := await self._database.read(lambda c: c.execute(query).first())):
            return None
        score = None if row.won is None else Score(row.won, row.turns, row.cards_left)
        return Try(day, row.game_id, bool(row.live), score, row.streak or 0)

    async def was_erased(self, user_id: int, day: int) -> bool:
        """Whether the person had that day's try before they asked to be forgotten."""
        return await self._database.read(lambda c: bookkeeping.was_erased(c, day, user_id))

    async def enter(self, day: int, guild_id: int, user_id: int) -> None:
        """Puts the person's try, once it is finished, on that server's list."""

        def write(connection: Connection) -> None:
            if connection.execute(select(tries).filter_by(day=day, user_id=user_id)).first():
                entry = upsert(connection, deal_lists).values(day=day, guild_id=guild_id, user_id=user_id)
                connection.execute(entry.on_conflict_do_nothing())

        await self._database.transact(write)

    async def standings(self, day: int, guild_id: int, user_id: int = 0) -> Standings:
        """Wins by fewest turns, then the rest by fewest cards left, without the server's barred members."""
        merit = (tries.c.won.desc(), case((tries.c.won, tries.c.turns), else_=tries.c.cards_left))
        ranked = (
            select(
                func.rank().over(order_by=merit).label("place"),
                func.row_number().over(order_by=(*merit, tries.c.user_id)).label("line"),
                func.count().over().label("players"),
                *(tries.c.user_id, tries.c.won, tries.c.turns, tries.c.cards_left),
            )
            .join_from(deal_lists, tries, _SAME_TRY)
            .where(deal_lists.c.day == day, deal_lists.c.guild_id == guild_id, tries.c.won.is_not(None))
            .where(not_barred(guild_id, tries.c.user_id))
            .subquery()
        )
        wanted = (ranked.c.line <= LIST_LENGTH) | (ranked.c.user_id == user_id)
        query = (
            select(ranked, name_in(guild_id, ranked.c.user_id).label("name"))
            .where(wanted)
            .order_by(ranked.c.line)
        )
        rows = await self._database.read(lambda c: c.execute(query).all())
        found = [
            Placing(row.place, row.user_id, row.name, Score(row.won, row.turns, row.cards_left))
            for row in rows
        ]
        own = next((each for each in found if each.user_id == user_id), None)
        return Standings(found[:LIST_LENGTH], own, rows[0].players if rows else 0)


_SAME_TRY = (deal_lists.c.day == tries.c.day) & (deal_lists.c.user_id == tries.c.user_id)


def _deal(connection: Connection, day: int) -> Deal | None:
    row = connection.execute(select(deals).filter_by(day=day)).first()
    return Deal(*row) if row else None
