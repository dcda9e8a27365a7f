"""Add held clocks, a game's origin, voided and unshown results, and tags for forgotten opponents."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _partial_index(name: str, table: str, columns: list[str], where: sa.ColumnElement[bool]) -> None:
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    for name in ("held", "stranded", "unshown", "voided"):
        op.add_column("games", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("origin", sa.Text))
    op.create_index("games_by_end", "games", ["ended_at"])
    _partial_index("games_unshown", "games", ["shard"], sa.column("unshown", sa.Boolean) == sa.true())
    _partial_index("games_unfinished_second", "games", ["user_1"], sa.column("ending").is_(None))

    op.add_column("results", sa.Column("opponent_tag", sa.Integer))
    _partial_index("results_tagged", "results", ["ended_at"], sa.column("opponent_tag").is_not(None))
