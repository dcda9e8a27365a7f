"""The database's share of `/games`, with 1,000,000 games and with a tenth of them.

The data is that of the ranking benchmark, with one game in a hundred still being played.
"""

import argparse
from functools import partial

from sqlalchemy import Connection, Integer, cast, delete, func, insert, select, update

from benchmarks.databases import KINDS, on_new_database, settle
from benchmarks.ranking import BUSIEST, GAME, GAMES_PER_PLAYER, GOAL_MS, PLAYERS, REPEATS, fill, median_ms
from benchmarks.report import heading, row
from bot.db.database import Database
from bot.db.schema import games, results, seated
from bot.features.my_games.command import FINISHED_A_PAGE
from bot.features.my_games.queries import MOST_FINISHED, MOST_UNFINISHED, read_listing
from tests.stored import Stored

ORDINARY = BUSIEST + 7


def fill_with_live_games(connection: Connection, players: int) -> None:
    fill(connection, players)
    newest = cast(func.substr(games.c.id, 2), Integer) >= players * GAMES_PER_PLAYER * 99 // 100
    live = results.c.game_id.in_(select(games.c.id).where(newest))
    seat = func.row_number().over(partition_by=results.c.game_id) - 1
    seats = select(results.c.game_id, seat, results.c.user_id)
    connection.execute(insert(seated).from_select(seated.c.keys(), seats.where(live)))
    connection.execute(delete(results).where(live))
    connection.execute(update(games).where(newest).values(stage="live", ending=None, ended_at=None))


async def measure(url: str, players: int) -> dict[str, float]:
    store, database = await Stored.open(url), Database(url, statement_timeout=600)
    try:
        await database.transact(lambda c: fill_with_live_games(c, players))
        await settle(database)
        figures = {}
        for name, user_id, skip in (
            ("ordinary player", ORDINARY, 0),
            ("busiest player", BUSIEST, 0),
            ("busiest player, last page", BUSIEST, min(MOST_FINISHED - FINISHED_A_PAGE, players // 10)),
        ):
            ask = partial(store.read, read_listing, user_id, [GAME, "spite"], skip, FINISHED_A_PAGE)
            listing = await ask()
            assert listing.finished
            assert user_id == ORDINARY or len(listing.unfinished) == MOST_UNFINISHED * players // PLAYERS
            figures[name] = await median_ms(ask)
        return figures
    finally:
        await database.close()
        await store.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=PLAYERS)
    players = parser.parse_args().players
    print(heading(f"Median of {REPEATS}", "A tenth", "Full size", f"In {GOAL_MS} ms"))
    for kind in KINDS:
        tenth = on_new_database(measure, kind, players // 10)
        for name, full in on_new_database(measure, kind, players).items():
            print(row(f"{kind}: {name}", f"{tenth[name]:.1f} ms", f"{full:.1f} ms", full <= GOAL_MS))


if __name__ == "__main__":
    main()
