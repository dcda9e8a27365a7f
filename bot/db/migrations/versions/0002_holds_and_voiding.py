"""Add held clocks, a game's origin, voided and unshown results, and tags for forgotten opponents."""

import time
from typing import Any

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


def _add_seasons() -> None:
    for name in ("season_place_0", "season_place_1"):
        op.add_column("games", sa.Column(name, sa.Integer))
    op.add_column("results", sa.Column("season_guild", sa.BigInteger))
    op.add_column("results", sa.Column("season_points", sa.Integer))
    types = {"user_id": sa.BigInteger, "game": sa.Text, "guild_id": sa.BigInteger, "month": sa.Integer}
    standings, _ = (
        op.create_table(
            table,
            *(sa.Column(name, types[name], primary_key=True) for name in key),
            *(sa.Column(name, sa.Integer, nullable=False) for name in ("rating", "games")),
        )
        for table, key in [("standings", [*types]), ("champions", ["guild_id", "month", "game", "user_id"])]
    )
    op.create_index("standings_ranked", "standings", ["month", "guild_id", "game", "rating", "user_id"])
    op.create_table(
        "announcements",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("period", sa.Integer, primary_key=True),
        sa.Column("tried_at", sa.Double),
        sa.Column("done", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.execute(
        "UPDATE results SET season_guild = (SELECT guild_id FROM games WHERE games.id = results.game_id)"
        " WHERE change IS NOT NULL AND opponent_id IS NOT NULL"
    )
    in_season = sa.column("season_guild").is_not(None)
    _partial_index("results_in_season", "results", ["season_guild", "game", "ended_at"], in_season)
    op.bulk_insert(standings, _past_standings())


def _past_standings() -> list[dict[str, object]]:
    """Every month so far, for the bot to close. A game against someone since forgotten can't be rated."""
    played = op.get_bind().exec_driver_sql(
        "SELECT user_id, opponent_id, verdict, game, season_guild, ended_at FROM results"
        " WHERE season_guild IS NOT NULL AND user_id < opponent_id ORDER BY id"
    )
    scores: dict[tuple[object, ...], tuple[int, int]] = {}
    for first, second, verdict, game, guild_id, ended_at in played:
        keys = [
            (user_id, game, guild_id, int(time.strftime("%Y%m", time.gmtime(ended_at))))
            for user_id in (first, second)
        ]
        (own, own_games), (other, other_games) = (scores.get(key, (1000, 0)) for key in keys)
        points = _elo_points(own, other, verdict)
        scores[keys[0]], scores[keys[1]] = (own + points, own_games + 1), (other - points, other_games + 1)
    columns = ("user_id", "game", "guild_id", "month", "rating", "games")
    return [dict(zip(columns, key + score, strict=True)) for key, score in scores.items()]


def _elo_points(own: int, other: int, verdict: str) -> int:
    """Elo with K = 32, in which a win or a loss is worth at least a point."""
    expected = 1 / (1 + 10.0 ** ((other - own) / 400))
    points: int = round(32 * ({"win": 1, "tie": 0.5, "loss": 0}[verdict] - expected))
    return {"win": max(points, 1), "tie": points, "loss": min(points, -1)}[verdict]


def _add_daily_deals() -> None:
    def table(name: str, *columns: sa.Column[Any]) -> None:
        op.create_table(name, sa.Column("day", sa.Integer, primary_key=True, autoincrement=False), *columns)

    table(
        "deals",
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("seed", sa.LargeBinary, nullable=False),
        sa.Column("expert_turns", sa.Integer, nullable=False),
    )
    table(
        "tries",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("won", sa.Boolean),
        *(sa.Column(name, sa.Integer) for name in ("turns", "cards_left", "streak")),
    )
    table("spent_tries", sa.Column("tag", sa.Integer, primary_key=True))
    table(
        "deal_lists",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
    )


def _add_tournaments() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_index("tournaments_by_channel", "tournaments", ["channel_id"], unique=True)
    op.create_table(
        "titles",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
    )


def upgrade() -> None:
    _add_tournaments()
    _add_daily_deals()
    _add_seasons()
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
