"""Create the tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _seat(seat: int) -> list[sa.Column[Any]]:
    return [
        sa.Column(f"name_{seat}", sa.Text),
        sa.Column(f"user_{seat}", sa.BigInteger),
        sa.Column(f"level_{seat}", sa.Text),
        sa.Column(f"fixed_rating_{seat}", sa.Integer),
        sa.Column(f"time_left_{seat}", sa.Double, nullable=False),
        sa.Column(f"running_{seat}", sa.Boolean, nullable=False),
        sa.Column(f"before_{seat}", sa.Integer),
        sa.Column(f"after_{seat}", sa.Integer),
    ]


def _partial_index(name: str, table: str, columns: list[str], where: sa.ColumnElement[bool]) -> None:
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("owner", sa.BigInteger),
        sa.Column("shard", sa.Integer, nullable=False),
        sa.Column("shard_count", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("bot_present", sa.Boolean, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("ping_id", sa.BigInteger),
        sa.Column("code", sa.Text),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("time_limit", sa.Integer, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("hinted", sa.Boolean, nullable=False),
        sa.Column("computer_pace", sa.Double),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("clock_at", sa.Double, nullable=False),
        *_seat(0),
        *_seat(1),
        sa.Column("ended_at", sa.Double),
        sa.Column("ending", sa.Text),
        sa.Column("winner", sa.Integer),
        sa.Column("counts", sa.Boolean),
        sa.Column("leaver", sa.Integer),
        sa.Column("seed", sa.LargeBinary, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
    )
    op.create_table(
        "results",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("opponent_id", sa.BigInteger),
        sa.Column("level", sa.Text),
        sa.Column("change", sa.Integer),
    )
    op.create_table(
        "ratings",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
    )
    op.create_table(
        "people",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("named_at", sa.Double, nullable=False),
    )
    op.create_table(
        "preferences",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("pictures", sa.Boolean, nullable=False),
        sa.Column("four_colour", sa.Boolean, nullable=False),
        sa.Column("pings", sa.Boolean, nullable=False),
        sa.Column("lesson_offered", sa.Boolean, nullable=False),
    )
    op.create_table(
        "shards",
        sa.Column("shard_count", sa.Integer, primary_key=True),
        sa.Column("shard", sa.Integer, primary_key=True),
        sa.Column("owner", sa.BigInteger),
        sa.Column("alive_at", sa.Double),
    )
    op.create_table(
        "commands",
        sa.Column("application_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.Text, nullable=False),
    )

    unfinished = sa.column("ending").is_(None)
    adoptable = unfinished & ~sa.column("bot_present", sa.Boolean)
    listed = sa.column("games") > 0
    _partial_index("games_unfinished", "games", ["user_0", "user_1"], unfinished)
    _partial_index("games_adoptable", "games", ["guild_id", "channel_id"], adoptable)
    _partial_index("ratings_ranked", "ratings", ["guild_id", "game", "rating", "user_id", "games"], listed)
    op.create_index("results_by_time", "results", ["user_id", "game", "ended_at", "id", "verdict", "change"])
    op.create_index("results_by_opponent", "results", ["user_id", "game", "level", "verdict", "opponent_id"])
