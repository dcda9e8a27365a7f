"""Two people's wins against each other in the last 24 hours, which their result shows."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, bindparam, select

from bot.chat.markup import plain
from bot.db.schema import results
from bot.table.records import GameRecord
from bot.table.verdicts import SCORES, Verdict
from engine.text import msg

DAY = 24 * 3600

WINS = "running_score"
"""The key in a game's `details` of each seat's wins, this game included."""

_VERDICTS = select(results.c.verdict).where(
    results.c.user_id == bindparam("first"),
    results.c.opponent_id == bindparam("second"),
    results.c.game == bindparam("kind"),
    results.c.ended_at > bindparam("since"),
    results.c.ended_at <= bindparam("until"),
)


def add(connection: Connection, records: Sequence[GameRecord]) -> list[GameRecord]:
    """Adds the score to each game that counts between two people, from their second in 24 hours."""
    return [_with_score(connection, record) for record in records]


def _with_score(connection: Connection, record: GameRecord) -> GameRecord:
    if not (len(record.players) == len(record.user_ids) == 2 and record.outcome and record.outcome.counts):
        return record
    (first, second), end = record.user_ids, record.ended_at or 0
    which = {"first": first, "second": second, "kind": record.game, "since": end - DAY, "until": end}
    verdicts = [each for each in connection.scalars(_VERDICTS, which) if each in SCORES]
    if len(verdicts) < 2:
        return record
    wins = [verdicts.count(Verdict.WIN), verdicts.count(Verdict.LOSS)]
    return replace(record, details={**record.details, WINS: wins})


def result_lines(record: GameRecord) -> list[str]:
    wins = record.details.get(WINS)
    if not wins or None in wins:  # a forgotten player's are erased
        return []
    first, second = (plain(player.shown_name) for player in record.players)
    score = "–".join(map(str, wins))
    return [msg("Last 24 hours: {first} **{score}** {second}", first=first, score=score, second=second)]
