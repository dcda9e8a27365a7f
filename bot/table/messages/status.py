"""The text above a game in play. It keeps its height, and ends with what to do now."""

from collections.abc import Sequence

from bot.chat.lines import block, first_that_fits, line, small, stacked
from bot.chat.markup import countdown
from bot.table.board import SEAT_MARKS, Board, Words, after_mark, short_names
from bot.table.local_game import LocalGame
from bot.table.records import Attendance
from engine import rating
from engine.game import Seat
from engine.text import Text, joined, msg

NOT_A_MEMBER = msg("No pings here. Tap to refresh.")
NOT_SAVED = msg("⚠️ That couldn't be saved.")
TRY_AGAIN = msg("Please try again shortly.")
YOU_LEFT = msg("You left. The computer has your seat for the rest of the game.")
FINISHING_TURN = msg("Your time ran out, so the\ncomputer finishes this turn.")

_WHILE_KEPT = {
    Attendance.LATE: FINISHING_TURN,
    Attendance.AWAY: msg("The computer has your seat.\nTap **I'm back** to play on."),
}
_SHORT_TITLE = 30
"""An event's title gets a second line if it has more characters than this in English."""


def status(
    table: LocalGame, board: Board, viewer: Seat | None, remarks: Sequence[str], words: Words | None
) -> str:
    """`words` stand in for the picture, with its names and scores."""
    happened, now = board.happened, board.note or board.prompt
    heading, height = _small_print(table, board, remarks)
    if table.trouble:
        happened, now = NOT_SAVED, TRY_AGAIN
        if isinstance(table.trouble, Text) and (reason := table.trouble.arguments.get("reason")):
            heading = str(reason)
    elif table.absent:
        happened, now = "", paused(table)
    elif viewer is not None:
        now = _WHILE_KEPT.get(table.record.players[viewer].attendance, now)
    elif table.state.unattended:
        now = msg("⏸️ Everyone is away.\nTap **I'm back** to play on.")
    above = seat_lines(short_names(table.display_names), board, viewer or 0, words) if words else []
    body = block(len(above) + board.height, *above, happened, now, single=len(above))
    return stacked(small(heading, height), body)


def seat_lines(names: Sequence[str], board: Board, near: Seat, words: Words | None) -> list[str]:
    """Each player's name and score in the order of the picture, with any `words` in their places."""

    def score(seat: Seat) -> str:
        parts = {"mark": SEAT_MARKS[seat], "name": after_mark(seat, names[seat]), "score": board.scores[seat]}
        short = Text("{mark} **{name}** {score}", parts)
        # In a group, a computer's name ends in a number.
        return first_that_fits(Text("{mark} **{name}**: {score}", parts), short) if len(names) > 2 else short

    count = len(names)
    seats, middle = words or Words([()] * count, ())
    others = [(near + step) % count for step in range(1, count)]
    above = [line for seat in others for line in (score(seat), *seats[seat])]
    return [*above, *middle, score(near), *seats[near]]


def paused(table: LocalGame) -> str:
    names = short_names(table.display_names)
    awaited = (msg("{name}: tap any card.", name=names[seat]) for seat in sorted(table.absent))
    return stacked(table.state.pause_reason, *awaited)


def title(table: LocalGame) -> str:
    level = table.record.level
    return joined(" · ", [table.game.title, table.game.level(level).title]) if level else table.game.title


def stakes(table: LocalGame) -> str:
    if table.event.title:
        return table.event.title
    if table.record.rated and table.record.hinted:
        return msg("rated; no gain after a hint")
    if table.between_people and not (table.record.rated or table.record.friendly):
        return msg("unrated: over {count} games a day", count=rating.RATED_PER_PAIR)
    return _rated_or_not(table)


def _rated_or_not(table: LocalGame) -> str:
    if table.record.friendly and not table.record.is_group:
        return msg("friendly")
    return msg("rated") if table.record.rated else msg("unrated")


def _takeovers(table: LocalGame) -> str:
    """Whom the computer is playing for in a group, or else whose last turn it finished."""
    players = table.record.players
    late = [seat for seat in table.people if players[seat].attendance is Attendance.WAS_LATE]
    if not (seats := table.kept or late):
        return ""
    names = short_names(table.display_names)
    ways = [joined(", ", [names[seat] for seat in seats]), "".join(SEAT_MARKS[seat] for seat in seats)]
    if table.kept:
        return first_that_fits(*(msg("🤖 Computer plays for {names}", names=way) for way in ways))
    return first_that_fits(*(msg("⏰ Time ran out for {names}", names=way) for way in ways))


def _small_print(table: LocalGame, board: Board, remarks: Sequence[str]) -> tuple[str, int]:
    """The title, stakes and countdown, and their height, which is the same for a whole game.

    A notice takes the title's place. On a single line, the title is the first to be left out.
    """
    timed = [seat for seat in table.people if board.countdown and seat not in table.kept]
    deadlines = [at for seat in timed if (at := table.deadline(seat))]
    clock = [f"⏳ {countdown(min(deadlines))}"] if deadlines else []
    notice, record = board.notice or next(iter(remarks), "") or _takeovers(table), table.record
    short_stakes = first_that_fits(joined(" · ", [_rated_or_not(table), *clock]), *clock)
    if table.event.title or (table.between_people and not (record.rated or record.friendly)):
        lines = [line(notice or joined(" · ", [title(table), *clock]))]
        lines.append(short_stakes if notice and clock else stakes(table))
    elif record.is_group or (table.between_people and not table.game.pacing.computer_races):
        lines = [line(notice or title(table)), short_stakes]
    elif notice:
        lines = [first_that_fits(joined(" · ", [notice, *clock]), short_stakes if clock else notice)]
    else:
        level = [table.game.level(key).title] if (key := record.level) else []
        starts: list[list[str]] = [[title(table)], level, []]
        headings = [joined(" · ", [*start, stakes(table), *clock]) for start in starts]
        lines = [first_that_fits(*headings, *clock)]
    if not (table.record.place.bot_present or table.record.private):
        lines.append(NOT_A_MEMBER)
    return stacked(*lines), len(lines) + (len(table.event.title) > _SHORT_TITLE)
