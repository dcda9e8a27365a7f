"""Add held clocks, a game's origin, voided and unshown results, and tags for forgotten opponents."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _partial_index(name: str, table: str, columns: list[str], where: sa.ColumnElement[bool]) -> None:
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def _add_clubs() -> None:
    op.create_table(
        "clubs",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("game_channels", sa.Text, nullable=False, server_default=""),
        sa.Column("seat_role", sa.BigInteger),
        sa.Column("announcements", sa.BigInteger),
        sa.Column("language", sa.Text),
        sa.Column("role_pinged_at", sa.Double),
        sa.Column("removed_at", sa.Double),
        *(
            sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
            for name in ("threads", "only_moderators_start_tournaments", "greeted")
        ),
    )
    op.create_table(
        "bars",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("digest", sa.LargeBinary, primary_key=True),
        sa.Column("user_id", sa.BigInteger),
    )
    op.create_index("bars_by_person", "bars", ["user_id", "guild_id"])
    op.create_table(
        "hash_keys",
        sa.Column("purpose", sa.Text, primary_key=True),
        sa.Column("value", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "club_log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("moderator_id", sa.BigInteger),
        sa.Column("deed", sa.Text, nullable=False),
        sa.Column("member_id", sa.BigInteger),
        sa.Column("subject", sa.Text),
    )
    op.create_index("club_log_by_server", "club_log", ["guild_id", "id"])
    op.add_column("games", sa.Column("parent_id", sa.BigInteger))
    for name in ("own_thread", "thread_open"):
        op.add_column("games", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    _partial_index(
        "games_thread_open", "games", ["ended_at"], sa.column("thread_open", sa.Boolean) == sa.true()
    )


def _add_friendly_games_and_declines() -> None:
    op.add_column("games", sa.Column("friendly", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column(
        "preferences", sa.Column("challenge_pings", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.create_table(
        "declines",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("challenger_id", sa.BigInteger, primary_key=True),
        sa.Column("declined_at", sa.Double, nullable=False),
    )


def _add_names() -> None:
    """A name comes from the person's last game in that server, and the account's from their last in a DM."""
    op.create_table(
        "names",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.execute("""
        INSERT INTO names SELECT user_id, guild_id, name FROM (
            SELECT *, row_number() OVER (PARTITION BY user_id, guild_id ORDER BY started_at DESC) AS age
            FROM (
                SELECT user_0 AS user_id, coalesce(guild_id, 0) AS guild_id, name_0 AS name, stage, started_at
                FROM games
                UNION ALL SELECT user_1, coalesce(guild_id, 0), name_1, stage, started_at FROM games
            ) AS seats WHERE stage <> 'open' AND user_id IS NOT NULL AND name IS NOT NULL
        ) AS aged WHERE age = 1""")


def _add_languages() -> None:
    op.add_column("games", sa.Column("language", sa.Text, nullable=False, server_default="en"))
    op.add_column("preferences", sa.Column("language", sa.Text))


def upgrade() -> None:
    _add_languages()
    _add_names()
    _add_clubs()
    for name in ("held", "stranded", "unshown", "voided"):
        op.add_column("games", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("origin", sa.Text))
    _add_friendly_games_and_declines()
    op.create_index("games_by_end", "games", ["ended_at"])
    _partial_index("games_unshown", "games", ["shard"], sa.column("unshown", sa.Boolean) == sa.true())
    _partial_index("games_unfinished_second", "games", ["user_1"], sa.column("ending").is_(None))

    op.add_column("results", sa.Column("opponent_tag", sa.Integer))
    _partial_index("results_tagged", "results", ["ended_at"], sa.column("opponent_tag").is_not(None))
