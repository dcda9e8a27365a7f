"""A person's settings, and their right to be forgotten."""

import logging
from collections.abc import Iterable
from dataclasses import asdict

from sqlalchemy import Connection, bindparam, case, delete, select, update

from bot.db.database import Database, upsert
from bot.db.errors import StoreError
from bot.db.schema import champions, games, names, people, preferences, ratings, results, unfinished_of
from bot.features.challenges import declines
from bot.features.club import queries as clubs
from bot.features.daily import tries
from bot.features.ratings import pair_cap, scoring
from bot.features.seasons import scoring as season_scoring
from bot.features.tournaments import queries as tournaments
from bot.table.records import FORGOTTEN, Preferences, Stage
from bot.table.storage import rows
from bot.table.storage.names import Names
from engine.game import SEATS, Ending

log = logging.getLogger(__name__)

IDS_PER_QUERY = 5000
"""Both databases refuse a statement with over about 32,000 parameters."""

REWRITE_UP_TO = 16 * 2**20
"""The largest SQLite file, in bytes, that `forget` rewrites. Every game's next move waits meanwhile."""

_OF = select(preferences).where(preferences.c.user_id.in_(bindparam("ids", expanding=True)))


class People:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.names = Names(database)

    async def preferences(self, user_id: int) -> Preferences:
        """The defaults, for someone who has set none."""
        return (await self.many_preferences([user_id])).get(user_id, Preferences())

    async def many_preferences(self, user_ids: Iterable[int]) -> dict[int, Preferences]:
        """The preferences of those who have set any."""
        ids = list(user_ids)

        def read(connection: Connection) -> dict[int, Preferences]:
            return {
                user_id: Preferences(*values)
                for start in range(0, len(ids), IDS_PER_QUERY)
                for user_id, *values in connection.execute(_OF, {"ids": ids[start : start + IDS_PER_QUERY]})
            }

        return await self._database.read(read)

    async def set_preferences(self, user_id: int, prefs: Preferences) -> None:
        values = asdict(prefs)
        await self._database.write(
            lambda c: c.execute(
                upsert(c, preferences)
                .values(user_id=user_id, **values)
                .on_conflict_do_update(index_elements=preferences.primary_key, set_=values)
            )
        )

    async def note_decline(self, user_id: int, challenger_id: int, now: float) -> None:
        await self._database.write(lambda c: declines.note(c, user_id, challenger_id, now))

    async def wants_ping(self, user_id: int, challenger_id: int, now: float) -> bool:
        """Whether a challenge from this person may notify them."""
        return not await self._database.read(lambda c: declines.silenced(c, user_id, challenger_id, now))

    async def expire(self, now: float) -> None:
        """Erases what is kept about people only for a day. Call it about hourly."""
        await self._database.transact(lambda c: pair_cap.drop_old_tags(c, now))
        await self._database.transact(lambda c: declines.drop_old(c, now))
        await self._database.transact(lambda c: tries.expire(c, now))

    async def forget(self, user_id: int, now: float) -> None:
        """Removes the person from everything stored. Their opponents' games and ratings stay whole.

        Challenges by or to them are deleted and their live games abandoned; saving one of these again
        writes nothing.
        """

        def erase(connection: Connection) -> None:
            _end_games(connection, user_id, now)
            pair_cap.tag_opponents(connection, user_id, now)
            declines.erase(connection, user_id)
            season_scoring.forget(connection, user_id)
            _erase(connection, user_id)
            clubs.forget(connection, user_id)
            tournaments.forget(connection, user_id)
            tries.forget(connection, user_id, now)

        await self._database.transact(erase, alone=True)
        await self.names.drop(user_id)
        if self._database.file:
            try:
                await self._database.write(_scrub)
            except StoreError as error:
                log.warning(
                    "A person was forgotten, but old bytes may stay in the database's files. %s", error
                )


def _end_games(connection: Connection, user_id: int, now: float) -> None:
    theirs = unfinished_of(user_id)
    connection.execute(delete(games).where(theirs, games.c.stage != Stage.LIVE.value))
    ended = connection.execute(
        update(games)
        .where(theirs)
        .values(stage=Stage.OVER.value, ending=Ending.ABANDONED.value, counts=False, ended_at=now)
        .values(owner=None, running_0=False, running_1=False)
        .returning(games)
    ).all()
    for row in ended:
        try:
            record = rows.decode(row)
        except StoreError:
            connection.execute(delete(games).filter_by(id=row.id))
        else:
            scoring.add_results(connection, [record])


def _erase(connection: Connection, user_id: int) -> None:
    played = games.c.id.in_(select(results.c.game_id).filter_by(user_id=user_id))
    for seat in SEATS:
        connection.execute(
            update(games)
            .where(played, games.c[f"user_{seat}"] == user_id)
            .values({f"name_{seat}": FORGOTTEN.name})
            .values(
                dict.fromkeys([f"user_{seat}", f"before_{seat}", f"after_{seat}", f"season_place_{seat}"])
            )
            # The id of a DM says whose it is.
            .values(channel_id=case((games.c.guild_id.is_(None), 0), else_=games.c.channel_id))
        )
    own = results.alias()
    opponents = select(own.c.opponent_id).filter_by(user_id=user_id)
    connection.execute(
        update(results)
        .where(results.c.user_id.in_(opponents), results.c.opponent_id == user_id)
        .values(opponent_id=None)
    )
    for table in (results, ratings, champions, names, people, preferences):
        connection.execute(delete(table).filter_by(user_id=user_id))


def _scrub(connection: Connection) -> None:
    """Clears the copies of erased rows out of SQLite's files."""
    run = connection.exec_driver_sql
    # secure_delete zeroes a deleted row, but not a copy left in spare space when the row once moved.
    if run("PRAGMA page_count").scalar_one() * run("PRAGMA page_size").scalar_one() <= REWRITE_UP_TO:
        run("VACUUM")
    if run("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
        raise StoreError("Another program is reading the database.")
