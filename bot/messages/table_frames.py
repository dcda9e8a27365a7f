"""A table's message at each stage: the challenge, the game and the result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import add

from bot import languages
from bot.messages.challenge_frames import TOKENS_ONLY, challenge_frame, duration
from bot.messages.frame import Frame, Picture
from bot.messages.links import go_to, has_panels, link_to, way_in
from bot.messages.status import paused, seat_lines, stakes, status, title
from bot.play import button_ids as ids
from bot.play.board import Board, Button, Rows, Style, Words, in_rows
from bot.play.lines import stacked
from bot.play.local_game import LocalGame
from bot.store.records import Preferences, Stage
from engine.game import Ending, Seat
from engine.text import Text, joined, msg
from render.language import speaking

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
LEAVE = msg("Leave")
RESIGN = msg("Resign")
LEARN = msg("Learn in a minute")


def table_frame(
    table: LocalGame, panel: Seat | None = None, remarks: Sequence[str] = (), language: str | None = None
) -> Frame:
    """The public message, or a seat's private panel. The first of `remarks` shows, as one short line."""
    language = language or table.record.language
    frame = speaking(languages.catalog(language), partial(_frame, table, panel, remarks))
    return frame.by_default_in(language)


def _frame(table: LocalGame, panel: Seat | None, remarks: Sequence[str]) -> Frame:
    if table.record.stage in (Stage.OPEN, Stage.CANCELLED):
        return challenge_frame(table)
    viewer = panel if table.between_people else 0  # against the computer there is nobody to hide from
    board = table.controls.board(viewer)
    rows: Rows
    if table.record.stage is Stage.OVER:
        text, rows = partial(_result, table, board, viewer or 0), [_after_the_game(table)]
    else:
        text = partial(status, table, board, viewer or 0, remarks)
        rows = [
            *addressed(board.rows, partial(add, ids.TAP.id(table.id, ""))),
            *_last_rows(table, board, panel),
        ]
    tastes = [table.preferences[seat] for seat in (table.people if panel is None else [panel])]
    on_shown = partial(table.shown, table.match.position) if panel is None else None
    return board_frame(text, rows, board, tastes, on_shown)


def board_frame(
    text: Callable[[Words | None], str],
    rows: Rows,
    board: Board,
    tastes: Sequence[Preferences],
    on_shown: Callable[[], object] | None,
) -> Frame:
    """On a shared message, each player gets the picture, words or four colours that they need.

    `text` is given the board's words when they must stand in for the picture.
    """
    words, pictures = board.words, [taste.pictures for taste in tastes]
    if words and not any(pictures):
        return Frame(text(words()), rows, on_shown=on_shown)
    draw = partial(board.draw, any(taste.four_colour for taste in tastes))
    picture = Picture(draw, board.alt, instead=(lambda: text(words())) if words else None)
    frame = Frame(text(None), rows, picture, on_shown=on_shown)
    return frame if all(pictures) else replace(frame.in_words(), picture=picture if any(pictures) else None)


def illustrated(frame: Frame, board: Board, tastes: Sequence[Preferences]) -> Frame:
    """The frame with the board's picture, or for someone who needs words, its alt text."""
    return board_frame(lambda _: frame.text, frame.rows, replace(board, words=None), tastes, frame.on_shown)


def addressed(rows: Rows, prefix: str | Callable[[str], str]) -> list[list[Button]]:
    """A board's rows with whole ids, made of each button's own id by a function or a prefix."""
    whole_id = prefix if callable(prefix) else lambda button: f"{prefix}:{button}"
    return [
        [Button(whole_id(own), label, style, disabled) for own, label, style, disabled in row]
        for row in rows
        if row
    ]


def _last_rows(table: LocalGame, board: Board, panel: Seat | None) -> Rows:
    """The game's own actions and the shared ones. Only the last may come and go, since it then moves none."""
    row = [button._replace(id=ids.TAP.id(table.id, button.id)) for button in board.actions]
    if has_panels(table) and panel is None:
        row.insert(0, way_in(table))
    row.append(Button(ids.LEAVE.id(table.id), LEAVE))
    if table.between_people and panel is None:
        row.append(Button(ids.RESIGN.id(table.id), RESIGN, disabled=not table.state.may_resign))
    if table.offers_lesson:
        racing = bool(table.record.log) and not table.game.pacing.waits_for_players
        row.append(Button(ids.LEARN.id(table.game.name), LEARN, disabled=racing))
    return in_rows([*row, *_other_games(table, panel)], ROW_LENGTH)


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


def verdict(table: LocalGame) -> str:
    outcome, names = table.record.outcome, table.names
    assert outcome
    leaver = "" if outcome.leaver is None else names[outcome.leaver]
    reason = {
        Ending.WENT_OUT: msg("First to get down to zero."),
        Ending.LIMIT: msg("The game reached its limit, so the cards left decide."),
        Ending.BLOCKED: msg("Nobody can move, so the cards left decide."),
        Ending.LEFT: msg("{name} left.", name=leaver),
        Ending.RESIGNED: msg("{name} resigned.", name=leaver),
        Ending.TIMED_OUT: msg("{name} ran out of time.", name=leaver),
        Ending.STOPPED: msg("A moderator ended the game."),
        Ending.ABANDONED: msg("The game could not go on."),
    }[outcome.ending]
    if outcome.winner is not None:
        return stacked(msg("### 🏆 {name} wins!", name=names[outcome.winner]), reason)
    if outcome.counts:
        return stacked(msg("### It's a tie"), reason)
    return stacked(msg("### Game over"), joined(" ", [reason, msg("It doesn't count.")]))


def _result(table: LocalGame, board: Board, near: Seat, words: Words | None) -> str:
    record, names = table.record, table.names
    lines = [verdict(table), *seat_lines(names, board, near, words)]
    changes = ", ".join(
        f"{names[seat]} {change.before} → **{change.after}**"
        for seat, change in enumerate(record.changes)
        if change
    )
    if changes and record.hinted:
        lines.append(msg("Rating: {changes} (no gain after a hint)", changes=changes))
    elif changes:
        lines.append(msg("Rating: {changes}", changes=changes))
    if places := [f"{names[seat]} **#{place}**" for seat, place in enumerate(record.season_places) if place]:
        lines.append(msg("Season: {places}", places=", ".join(places)))
    small = [
        title(table),
        *([] if record.rated else [stakes(table)]),
        table.game.figures(table.match, names),
        msg("game `{id}`", id=record.short_id),
    ]
    return stacked(*lines, *table.occasion.result, Text("-# {small}", {"small": joined(" · ", small)}))


def _after_the_game(table: LocalGame) -> list[Button]:
    rematch = Button(ids.REMATCH.id(table.id), msg("Rematch"), Style.GREEN)
    return [
        *(table.occasion.instead_of_rematch if table.record.origin else [rematch]),
        Button(ids.REVIEW.id(table.id), msg("Review")),
        Button(ids.REPLAY.id(table.id), msg("Replay")),
    ]
