"""Give a game a sequence of seats, in place of two sets of columns."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_SEAT_COLUMNS = (
    "name",
    "user",
    "level",
    "fixed_rating",
    "time_left",
    "running",
    "before",
    "after",
    "season_place",
)

_UNFINISHED = sa.column("ending").is_(None)
_PARTIAL_INDEXES = {
    "games_unfinished": (["shard"], _UNFINISHED),
    "games_unshown": (["shard"], sa.column("unshown", sa.Boolean) == sa.true()),
    "games_adoptable": (["guild_id", "channel_id"], _UNFINISHED & ~sa.column("bot_present", sa.Boolean)),
}


def _add_seated() -> None:
    op.create_table(
        "seated",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False),
    )
    op.create_index("seated_by_person", "seated", ["user_id"])
    op.execute("""
        INSERT INTO seated
        SELECT id, 0, user_0 FROM games WHERE ending IS NULL AND user_0 IS NOT NULL
        UNION ALL SELECT id, 1, user_1 FROM games WHERE ending IS NULL AND user_1 IS NOT NULL""")


def _seats_as_json() -> None:
    for name in ("seats", "clocks", "changes", "details"):
        op.add_column("games", sa.Column(name, sa.Text))
    op.add_column("games", sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false()))

    sqlite = op.get_bind().dialect.name == "sqlite"
    prefix = "json_" if sqlite else "json_build_"
    array, object_ = getattr(sa.func, f"{prefix}array"), getattr(sa.func, f"{prefix}object")
    columns = [f"{name}_{seat}" for name in _SEAT_COLUMNS for seat in (0, 1)]
    new = ("seats", "clocks", "changes", "details", "private", "origin", "unshown", "thread_open")
    games = sa.table("games", *map(sa.column, (*columns, *new)))
    c = games.c

    def key(name: str) -> sa.ColumnElement[str]:
        return sa.literal_column(f"'{name}'")

    players = [
        object_(
            *(key("name"), c[f"name_{seat}"], key("user_id"), c[f"user_{seat}"]),
            *(key("level"), c[f"level_{seat}"], key("rating"), c[f"fixed_rating_{seat}"]),
        )
        for seat in (0, 1)
    ]
    changes = [
        sa.case((c[f"after_{seat}"].is_not(None), array(c[f"before_{seat}"], c[f"after_{seat}"])))
        for seat in (0, 1)
    ]
    places = object_(key("season_places"), array(c.season_place_0, c.season_place_1))
    op.execute(
        games.update().values(
            seats=sa.cast(sa.case((c.name_1.is_(None), array(players[0])), else_=array(*players)), sa.Text),
            clocks=sa.cast(
                array(array(c.time_left_0, c.time_left_1), array(c.running_0, c.running_1)), sa.Text
            ),
            changes=sa.cast(array(*(sa.func.json(each) if sqlite else each for each in changes)), sa.Text),
            details=sa.case(
                (sa.func.coalesce(c.season_place_0, c.season_place_1).is_not(None), sa.cast(places, sa.Text))
            ),
            private=sa.func.coalesce(c.origin, "").like("deal %"),
            unshown=c.unshown | c.thread_open,
        )
    )

    for name in (*_PARTIAL_INDEXES, "games_unfinished_second", "games_thread_open"):
        op.drop_index(name)
    with op.batch_alter_table("games") as table:
        for name in (*columns, "thread_open"):
            table.drop_column(name)
        for name in ("seats", "clocks"):
            table.alter_column(name, nullable=False)
    for name, (indexed, where) in _PARTIAL_INDEXES.items():
        op.create_index(name, "games", indexed, sqlite_where=where, postgresql_where=where)


def _add_uptime() -> None:
    op.create_table(
        "uptime",
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("shard", sa.Integer, primary_key=True),
        sa.Column("seconds", sa.Double, nullable=False),
    )
    op.create_index("tries_by_person", "tries", ["user_id", "day"])
    # Each day before that of the last heartbeat counts as whole, or streaks that have ended would come back.
    op.execute("""
        WITH RECURSIVE days (day) AS (
            SELECT min(day) FROM deals
            UNION ALL SELECT day + 1 FROM days WHERE (day + 2) * 86400.0 <= (SELECT max(alive_at) FROM shards)
        )
        INSERT INTO uptime
        SELECT DISTINCT day, shard, 86400 FROM days, shards
        WHERE (day + 1) * 86400.0 <= (SELECT max(alive_at) FROM shards)""")


def _mark_daily_results() -> None:
    op.execute("""
        UPDATE results SET level = 'private'
        WHERE level = 'clever' AND game_id IN (SELECT id FROM games WHERE origin LIKE 'deal %')""")


def _add_nights() -> None:
    op.create_table(
        "nights",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.add_column("clubs", sa.Column("time_zone", sa.Text))
    op.add_column("titles", sa.Column("kind", sa.Text, nullable=False, server_default="tournament"))
    op.add_column("titles", sa.Column("guild_id", sa.BigInteger))
    op.add_column("titles", sa.Column("held_at", sa.Double))
    op.create_index("titles_by_server", "titles", ["guild_id", "game"])
    op.execute("""
        UPDATE titles SET (guild_id, held_at) = (
            SELECT max(games.guild_id), min(games.started_at)
            FROM results JOIN games ON games.id = results.game_id
            WHERE results.user_id = titles.user_id
            AND games.origin LIKE 'tournament:' || titles.tournament_id || '%')""")


def _add_groups() -> None:
    op.add_column("games", sa.Column("partners", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("places", sa.Text))


def upgrade() -> None:
    _mark_daily_results()
    _add_uptime()
    op.add_column("shards", sa.Column("trouble", sa.Text))
    _add_nights()
    _add_seated()
    _seats_as_json()
    _add_groups()
    op.create_index("results_by_end", "results", ["ended_at"])
