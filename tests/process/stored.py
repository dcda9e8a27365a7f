"""The database from outside the bot: what it holds, and whether that agrees with what players were shown."""

import re
from collections import defaultdict

from sqlalchemy import select

from bot.db import schema
from bot.db.database import Database
from bot.games import GAMES
from bot.games.spit import wording as spit_wording
from bot.games.spite_malice import wording as spite_wording
from bot.table.records import Stage
from bot.table.storage import rows
from engine import rating
from render import spit, spite_malice

KINDS = {game.name: game for game in GAMES}
DESCRIBE = {"spit": spit.describe, "spite": spite_malice.describe}
WORDS = {"spit": spit_wording.words, "spite": spite_wording.words}
WORDS_LINE = re.compile(r"^(?:Stock:|-# piles|Centers?:?|Side|Holds:|-# turn) .*", re.MULTILINE)
TAKEOVER_LINE = re.compile(r"\nThe computer is playing for .*")


def url_of(bot):
    return bot.env.get("DATABASE_URL") or f"sqlite:///{bot.database}"


async def read(bot, job):
    """Reads only, so that whatever a kill left behind is still the bot's to recover."""
    database = Database(url_of(bot), read_only=True)
    try:
        return await database.snapshot(job)
    finally:
        await database.close()


async def games(bot, *conditions):
    query = select(schema.games).where(*conditions)
    return await read(bot, lambda connection: [rows.decode(row) for row in connection.execute(query)])


def in_words(frame):
    """The position that a frame shows, or "" if it shows none."""
    if frame.pictures:
        return TAKEOVER_LINE.sub("", frame.pictures[0].alt)
    return "\n".join(WORDS_LINE.findall(frame.text))


def _ways_to_show(record, position, viewer):
    """The position's alt text, and its lines in a text-only table."""
    view, near = position.observe(viewer), viewer or 0
    seats, middle = WORDS[record.game](view)
    others = [line for lines in (*seats[near + 1 :], *seats[:near]) for line in lines]
    return DESCRIBE[record.game](view, record.shown_names), "\n".join([*others, *middle, *seats[near]])


def moves_shown(frames, record, viewer=None):
    """For each frame, how many stored moves lead to its position; None if the stored game never had it.

    `viewer` is the seat whose private panel the frames are from.
    """
    viewer = record.seat_of(record.user_ids[0]) if record.level and len(record.user_ids) == 1 else viewer
    wanted, found = {in_words(frame) for frame in frames}, {}
    positions = list(KINDS[record.game].match(record).positions())
    for number in reversed(range(len(positions))):
        found |= dict.fromkeys(_ways_to_show(record, positions[number], viewer), number)
        if wanted <= found.keys():
            break
    return [found.get(in_words(frame)) for frame in frames]


async def miscounted(bot):
    """A line for each result or rating that isn't what the finished games, each counted once, add up to."""
    tables = (schema.games, schema.results, schema.ratings)
    stored, results, ratings = await read(bot, lambda c: [c.execute(select(table)).all() for table in tables])
    due = {
        (record.id, player.user_id): (record, seat)
        for record in map(rows.decode, stored)
        for seat, player in enumerate(record.players)
        if record.stage is Stage.OVER and player.user_id
    }
    faults, standings = [], defaultdict(lambda: (rating.START, 0))
    for result in sorted(results, key=lambda result: result.id):
        record, seat = due.pop((result.game_id, result.user_id), (None, None))
        if record is None:
            faults.append(f"game {result.game_id} has a result too many")
        elif record.rated and record.outcome.counts:
            points, played = standings[result.user_id, record.game]
            if result.change is None or record.changes[seat] != (points, points + result.change):
                faults.append(f"game {record.id} moved a rating of {points} as {record.changes[seat]}")
            standings[result.user_id, record.game] = (points + (result.change or 0), played + 1)
    faults += [f"game {game_id} lacks a result" for game_id, _ in due]
    return faults + [
        f"a rating and its games are {row.rating, row.games}, not {standings[row.user_id, row.game]}"
        for row in ratings
        if (row.rating, row.games) != standings[row.user_id, row.game]
    ]
