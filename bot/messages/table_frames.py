"""A table's message at each stage: the challenge, the game and the result."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.messages.challenge_frames import TOKENS_ONLY, challenge_frame, duration
from bot.messages.frame import Frame, Picture
from bot.messages.links import go_to, has_panels, link_to, way_in
from bot.play import button_ids as ids
from bot.play.board import SEAT_MARKS, Board, Button, Rows, Style, countdown
from bot.play.local_game import LocalGame
from bot.store.records import Preferences, Stage
from engine import rating
from engine.game import SEATS, Ending, Seat
from engine.text import msg

__all__ = [
    "ROW_LENGTH",
    "TOKENS_ONLY",
    "addressed",
    "duration",
    "go_to",
    "has_panels",
    "illustrated",
    "link_to",
    "paused",
    "table_frame",
    "verdict",
    "way_in",
]

ROW_LENGTH = 5


def table_frame(table: LocalGame, panel: Seat | None = None, remarks: Sequence[str] = ()) -> Frame:
    """The public message, or a seat's private panel. `remarks` join the small print."""
    return _frame(table, panel, remarks).by_default_in(table.record.language)


def _frame(table: LocalGame, panel: Seat | None, remarks: Sequence[str]) -> Frame:
    if table.record.stage in (Stage.OPEN, Stage.CANCELLED):
        return challenge_frame(table)
    viewer = panel if table.between_people else 0  # against the computer there is nobody to hide from
    board = table.controls.board(viewer)
    if table.record.stage is Stage.OVER:
        text, rows = _result(table, board)
    else:
        text, rows = _in_play(table, board, panel, remarks)
    tastes = [table.preferences[seat] for seat in (table.people if panel is None else [panel])]
    on_shown = partial(table.shown, table.match.position) if panel is None else None
    return illustrated(Frame(text, rows, on_shown=on_shown), board, tastes)


def illustrated(frame: Frame, board: Board, tastes: Sequence[Preferences]) -> Frame:
    """Add the board's picture. On a shared message, whoever needs words or four colours gets them."""
    picture = Picture(partial(board.draw, any(taste.four_colour for taste in tastes)), board.alt)
    frame = Frame(frame.text, frame.rows, picture, on_shown=frame.on_shown)
    return frame if all(taste.pictures for taste in tastes) else frame.in_words()


def addressed(rows: Rows, prefix: str | Callable[[str], str]) -> list[list[Button]]:
    """A board's rows with whole ids, made of each button's own id by a function or a prefix."""
    whole_id = prefix if callable(prefix) else lambda button: f"{prefix}:{button}"
    return [[button._replace(id=whole_id(button.id)) for button in row] for row in rows if row]


def _scoreline(table: LocalGame, board: Board) -> str:
    """A line each, since on a phone one line would wrap in the middle of a name."""
    names = table.names
    return "\n".join(f"{SEAT_MARKS[seat]} **{names[seat]}** {board.scores[seat]}" for seat in SEATS)


def _in_play(table: LocalGame, board: Board, panel: Seat | None, remarks: Sequence[str]) -> tuple[str, Rows]:
    record = table.record
    now = board.note or board.prompt
    if table.absent:
        now = paused(table)
    small = [_title(table), *_stakes(table)]
    deadlines = [deadline for seat in table.people if (deadline := table.clocks.deadline(seat))]
    if board.countdown and deadlines:
        small.append(f"⏳ time runs out {countdown(min(deadlines))}")
    lines = [_scoreline(table, board), board.happened, now]
    lines += [f"⚠️ {table.trouble}"] if table.trouble else []
    lines.append(f"-# {' · '.join(small)}")
    lines += [
        f"-# {remark}"
        for remark in (remarks if record.place.bot_present or record.private else [*remarks, TOKENS_ONLY])
    ]
    tap_id = partial(ids.TAP.id, table.id)
    last_row = [button for row in addressed([board.actions], tap_id) for button in row]
    if has_panels(table) and panel is None:
        last_row.insert(0, way_in(table))
    last_row.append(Button(ids.LEAVE.id(table.id), "Leave"))
    if table.between_people and panel is None:
        last_row.append(Button(ids.RESIGN.id(table.id), msg("Resign"), disabled=not table.state.may_resign))
    if table.offers_lesson:
        racing = bool(record.log) and not table.game.pacing.waits_for_players
        last_row.append(Button(ids.LEARN.id(table.game.name), "Learn in a minute", disabled=racing))
    rows = [
        *addressed(board.rows, tap_id),
        last_row[:ROW_LENGTH],
        last_row[ROW_LENGTH:],
        _other_games(table, panel),
    ]
    return "\n".join(lines), [row for row in rows if row]


def _other_games(table: LocalGame, panel: Seat | None) -> list[Button]:
    """The easiest level for a newcomer; or after a turn, the next game that is waiting."""
    game, record = table.game, table.record
    if panel is not None and not record.running[panel] and table.has_move_elsewhere(panel):
        return [Button(ids.NEXT_GAME.id(), msg("Next game"), Style.GREEN)]
    if (
        table.offers_lesson
        and not record.origin
        and record.players[1].level not in (None, game.levels[0].key)
    ):
        label = msg("Try {level}", level=game.levels[0].title)
        return [Button(ids.START_INSTEAD.id(game.name, table.id), label, disabled=not table.untouched)]
    return []


def paused(table: LocalGame) -> str:
    waiting = " and ".join(table.names[seat] for seat in sorted(table.absent))
    if not table.record.log:
        return f"⏸️ Waiting for {waiting} to tap."
    return f"⏸️ **Paused** while the bot restarted. {waiting}: tap any card to go on."


def _title(table: LocalGame) -> str:
    level = table.record.players[1].level
    return f"{table.game.title} · {table.game.level(level).title}" if level else table.game.title


def _stakes(table: LocalGame) -> list[str]:
    if table.occasion.title:
        return [table.occasion.title]
    if table.record.rated:
        return ["rated, but no points to gain after a hint" if table.record.hinted else "rated"]
    if table.record.friendly:
        return [msg("friendly")]
    if table.between_people:
        return [f"unrated: you two have had {rating.RATED_PER_PAIR} rated games in 24 hours"]
    return ["unrated"]


def verdict(table: LocalGame) -> str:
    outcome, names = table.record.outcome, table.names
    assert outcome
    leaver = "" if outcome.leaver is None else names[outcome.leaver]
    reason = {
        Ending.WENT_OUT: f"Not a {table.game.counted_cards} left.",
        Ending.LIMIT: f"The game reached its limit, so the fewest {table.game.counted_cards}s decide.",
        Ending.BLOCKED: f"Nobody can move, so the fewest {table.game.counted_cards}s decide.",
        Ending.LEFT: f"{leaver} left.",
        Ending.RESIGNED: f"{leaver} resigned.",
        Ending.TIMED_OUT: f"{leaver} ran out of time.",
        Ending.STOPPED: "A moderator ended the game.",
        Ending.ABANDONED: "The game could not go on.",
    }[outcome.ending]
    if outcome.winner is not None:
        return f"### 🏆 {names[outcome.winner]} wins!\n{reason}"
    return f"### It's a tie\n{reason}" if outcome.counts else f"### Game over\n{reason} It doesn't count."


def _result(table: LocalGame, board: Board) -> tuple[str, Rows]:
    record, names = table.record, table.names
    lines = [verdict(table), _scoreline(table, board)]
    changes = [
        f"{names[seat]} {change.before} → **{change.after}**"
        for seat, change in enumerate(record.changes)
        if change
    ]
    if changes:
        lines.append(f"Rating: {', '.join(changes)}" + (" (no gain after a hint)" if record.hinted else ""))
    small = [
        _title(table),
        *([] if record.rated else _stakes(table)),
        table.game.figures(table.match, names),
        f"game `{record.short_id}`",
    ]
    lines += table.occasion.result
    again = table.occasion.instead_of_rematch
    row = [
        *([Button(ids.REMATCH.id(table.id), "Rematch", Style.GREEN)] if again is None else again),
        Button(ids.REVIEW.id(table.id), "Review"),
        Button(ids.REPLAY.id(table.id), "Replay"),
    ]
    return "\n".join([*lines, f"-# {' · '.join(small)}"]), [row]
