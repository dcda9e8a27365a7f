"""SQLite files in the states that operators find them in."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

FORMAT_2 = Path(__file__).parents[1] / "released" / "format-2.db"


def query(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def add_people(file, first, count=1):
    query(file, _people(first, count))


def people(file):
    return query(file, "SELECT count(*) FROM people")[0][0]


def add_people_and_get_killed(file, first, count=1):
    """Leaves the new rows in the `-wal` file alone."""
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(_people(first, count))
        left = {path: path.read_bytes() for path in (file, Path(f"{file}-wal"))}
    for path, content in left.items():
        path.write_bytes(content)


def damage(file):
    """Overwrites the first page of the ratings, which no start reads otherwise."""
    [(page,)] = query(file, "SELECT rootpage FROM sqlite_master WHERE name = 'ratings'")
    [(size,)] = query(file, "PRAGMA page_size")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * size)


def released(file):
    shutil.copy(FORMAT_2, file)


def _people(first, count):
    return (
        f"WITH RECURSIVE n(i) AS (SELECT {first} UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {first + count})"
        " INSERT INTO people (user_id, name, named_at) SELECT i, 'Person ' || i, 0 FROM n"
    )
