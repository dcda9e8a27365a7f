"""The text above a game in play. It keeps its height, and ends with what to do now."""

from collections.abc import Sequence

from bot.chat.lines import block, first_that_fits, line, small, stacked
from bot.chat.markup import countdown
from bot.table.board import SEAT_MARKS, Board, Words, short_names
from bot.table.local_game import LocalGame
from engine import rating
from engine.game import Seat
from engine.text import Text, joined, msg

NOT_A_MEMBER = msg("No pings here. Tap to refresh.")
NOT_SAVED = msg("⚠️ That couldn't be saved.")
TRY_AGAIN = msg("Please try again shortly.")

_SHORT_TITLE = 30
"""An event's title gets a second line if it has more characters than this in English."""
_NO_WORDS = Words(((), ()), ())


def status(table: LocalGame, board: Board, near: Seat, remarks: Sequence[str], words: Words | None) -> str:
    """`near` is the seat at the bottom. `words` stand in for the picture, with its names and scores."""
    happened, now = board.happened, board.note or board.prompt
    heading, height = _small_print(table, board, remarks)
    if table.trouble:
        happened, now = NOT_SAVED, TRY_AGAIN
        if isinstance(table.trouble, Text) and (reason := table.trouble.arguments.get("reason")):
            heading = str(reason)
    elif table.absent:
        happened, now = "", paused(table)
    above = seat_lines(short_names(table.display_names), board, near, words) if words else []
    body = block(len(above) + board.height, *above, happened, now, single=len(above))
    return stacked(small(heading, height), body)


def seat_lines(names: Sequence[str], board: Board, near: Seat, words: Words | None) -> list[str]:
    """Each player's name and score in the order of the picture, with any `words` in their places."""

    def score(seat: Seat) -> str:
        parts = {"mark": SEAT_MARKS[seat], "name": names[seat], "score": board.scores[seat]}
        return Text("{mark} **{name}** {score}", parts)

    seats, middle = words or _NO_WORDS
    return [score(1 - near), *seats[1 - near], *middle, score(near), *seats[near]]


def paused(table: LocalGame) -> str:
    names = short_names(table.display_names)
    awaited = (msg("{name}: tap any card.", name=names[seat]) for seat in sorted(table.absent))
    why = msg("⏸️ **Paused** after an outage.") if table.record.log else msg("⏸️ **Waiting** to begin.")
    return stacked(why, *awaited)


def title(table: LocalGame) -> str:
    level = table.record.players[1].level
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
    if table.record.friendly:
        return msg("friendly")
    return msg("rated") if table.record.rated else msg("unrated")


def _small_print(table: LocalGame, board: Board, remarks: Sequence[str]) -> tuple[str, int]:
    """The title, stakes and countdown, and their height, which is the same for a whole game.

    A notice takes the title's place. On a single line, the title is the first to be left out.
    """
    deadlines = [at for seat in table.people if board.countdown and (at := table.deadline(seat))]
    clock = [f"⏳ {countdown(min(deadlines))}"] if deadlines else []
    notice, record = board.notice or next(iter(remarks), ""), table.record
    short_stakes = first_that_fits(joined(" · ", [_rated_or_not(table), *clock]), *clock)
    if table.event.title or (table.between_people and not (record.rated or record.friendly)):
        lines = [line(notice or joined(" · ", [title(table), *clock]))]
        lines.append(short_stakes if notice and clock else stakes(table))
    elif table.between_people and not table.game.pacing.computer_races:  # the countdown is always there
        lines = [line(notice or title(table)), short_stakes]
    elif notice:
        lines = [first_that_fits(joined(" · ", [notice, *clock]), short_stakes if clock else notice)]
    else:
        level = [table.game.level(key).title] if (key := record.players[1].level) else []
        starts: list[list[str]] = [[title(table)], level, []]
        headings = [joined(" · ", [*start, stakes(table), *clock]) for start in starts]
        lines = [first_that_fits(*headings, *clock)]
    if not (table.record.place.bot_present or table.record.private):
        lines.append(NOT_A_MEMBER)
    return stacked(*lines), len(lines) + (len(table.event.title) > _SHORT_TITLE)
