"""A table's message at each stage: the challenge, the game and the result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import add

from bot.chat import languages
from bot.chat.buttons import Button, Rows, Style, in_rows
from bot.chat.frame import Frame, Picture
from bot.chat.gate import BUSY
from bot.chat.lines import small, stacked
from bot.chat.markup import small_print
from bot.table import button_ids as ids
from bot.table.board import Board, Words
from bot.table.local_game import LocalGame
from bot.table.messages.challenge_frames import challenge_frame
from bot.table.messages.game_lines import marked
from bot.table.messages.links import come_back_button, has_panels, way_in
from bot.table.messages.status import YOU_LEFT, seat_lines, stakes, status, title
from bot.table.records import ALL_IDLE, GameRecord, Preferences, Stage
from engine.game import Ending, Seat
from engine.text import joined, msg
from render.language import speaking

LEAVE = msg("Leave")
RESIGN = msg("Resign")


def table_frame(
    table: LocalGame,
    panel: Seat | None = None,
    remarks: Sequence[str] = (),
    language: str | None = None,
    *,
    busy: bool = False,
) -> Frame:
    """The public message, or a seat's private panel. The first of `remarks` shows, as one short line.

    If the bot is `busy`, no time is spent on describing a picture that the writer would leave out. On a
    full core, clicks leave little time for frames, so each saving counts.
    """
    language = language or table.record.language
    frame = speaking(languages.catalog(language), partial(_frame, table, panel, remarks, busy))
    return frame.by_default_in(language)


def _frame(table: LocalGame, panel: Seat | None, remarks: Sequence[str], busy: bool) -> Frame:
    if table.record.stage in (Stage.OPEN, Stage.CANCELLED):
        return challenge_frame(table)
    players = table.record.players
    if panel is not None and players[panel].has_left:
        return Frame(YOU_LEFT)
    # A lone person has nobody to hide from. One who has left or been erased still counts as a person.
    viewer = panel if table.between_people else [player.level for player in players].index(None)
    board = table.controls.board(viewer)
    rows: Rows
    if table.record.stage is Stage.OVER:
        text, rows = partial(_result, table, board, viewer or 0), [after_the_game(table)]
    else:
        text = partial(status, table, board, viewer, remarks)
        rows = [
            *addressed(board.rows, partial(add, ids.TAP.id(table.id, ""))),
            *_last_rows(table, board, panel),
        ]
    readers = [table.preferences[seat] for seat in (table.people if panel is None else [panel])]
    on_shown = partial(table.shown, table.match.position) if panel is None else None
    if busy and board.words and all(reader.pictures for reader in readers):
        return Frame(stacked(small(BUSY), text(board.words())), rows, on_shown=on_shown)
    return board_frame(text, rows, board, readers, on_shown)


def board_frame(
    text: Callable[[Words | None], str],
    rows: Rows,
    board: Board,
    readers: Sequence[Preferences],
    on_shown: Callable[[], object] | None,
) -> Frame:
    """On a shared message, each player gets the picture, words or four colours that they need.

    `text` is given the board's words when they must stand in for the picture.
    """
    words, pictures = board.words, [reader.pictures for reader in readers]
    if words and not any(pictures):
        return Frame(text(words()), rows, on_shown=on_shown)
    draw = partial(board.draw, any(reader.four_colour for reader in readers))
    picture = Picture(draw, board.alt(), instead=(lambda: text(words())) if words else None)
    frame = Frame(text(None), rows, picture, on_shown=on_shown)
    return frame if all(pictures) else replace(frame.in_words(), picture=picture if any(pictures) else None)


def addressed(rows: Rows, whole_id: Callable[[str], str]) -> list[list[Button]]:
    """A board's rows, with each button's own id made into one that leads back to its game."""
    return [
        [Button(whole_id(own), label, style, disabled) for own, label, style, disabled in row]
        for row in rows
        if row
    ]


def _last_rows(table: LocalGame, board: Board, panel: Seat | None) -> Rows:
    """The game's own actions, then the shared ones. Only the last may come and go, so that none moves."""
    row = [button._replace(id=ids.TAP.id(table.id, button.id)) for button in board.actions]
    if has_panels(table) and panel is None:
        row.insert(0, way_in(table))
    row.append(Button(ids.LEAVE.id(table.id), LEAVE))
    if table.between_people and panel is None and not table.record.is_group:
        row.append(Button(ids.RESIGN.id(table.id), RESIGN, disabled=not table.state.may_resign))
    if any(table.record.players[seat].is_away for seat in (table.people if panel is None else [panel])):
        row.append(come_back_button(table))
    for buttons in table.additions.buttons:
        row += buttons(table, panel)
    return in_rows(row)


def verdict(table: LocalGame) -> str:
    outcome, names = table.outcome, table.names
    assert outcome
    if table.record.voided:
        return stacked(msg("### Void"), msg("The bot's operator voided this game. It doesn't count."))
    leaver = "" if outcome.leaver is None else names[outcome.leaver]
    reason: str = {
        Ending.WENT_OUT: msg("First to get down to zero."),
        Ending.LIMIT: msg("The game reached its limit, so the cards left decide."),
        Ending.BLOCKED: msg("Nobody can move, so the cards left decide."),
        Ending.LEFT: msg("{name} left.", name=leaver),
        Ending.RESIGNED: msg("{name} resigned.", name=leaver),
        Ending.TIMED_OUT: msg("{name} ran out of time.", name=leaver),
        Ending.STOPPED: msg("A moderator ended the game."),
        Ending.ABANDONED: msg("The game could not go on."),
    }[outcome.ending]
    if not outcome.counts:
        forfeit = table.event.forfeited and leaver  # which the event counts
        effect = msg("Ratings stay as they are.") if forfeit else msg("It doesn't count.")
        reason = msg("Both ran out of time.") if table.record.details.get(ALL_IDLE) else reason
        reason = joined(" ", [reason, effect])
    winners = [names[seat] for seat in outcome.winners if not table.record.players[seat].has_left]
    if len(winners) > 1:
        return stacked(msg("### 🏆 {name} and {partner} win!", name=winners[0], partner=winners[1]), reason)
    if outcome.winner is not None:
        return stacked(msg("### 🏆 {name} wins!", name=winners[0] if winners else msg("Computer")), reason)
    return stacked(msg("### It's a tie") if outcome.counts else msg("### Game over"), reason)


def _places(table: LocalGame, board: Board, places: Sequence[int]) -> list[str]:
    """A group's players from first to last."""
    lines: list[str] = []
    for place, seat in sorted(zip(places, table.record.seats, strict=True)):
        player = marked(seat, table.names[seat])
        player = msg("{player} (left)", player=player) if table.record.players[seat].has_left else player
        lines.append(joined(" ", [f"`{place}.`", player, "·", board.scores[seat]]))
    return lines


def _result(table: LocalGame, board: Board, near: Seat, words: Words | None) -> str:
    record, names = table.record, table.names
    places = record.outcome.places if record.outcome else ()
    scores = _places(table, board, places) if places else seat_lines(names, board, near, words)
    lines = [verdict(table), *scores]
    changes = ", ".join(
        f"{names[seat]} {change.before} → **{change.after}**"
        for seat, change in enumerate(record.changes)
        if change and not record.voided
    )
    if changes and record.hinted:
        lines.append(msg("Rating: {changes} (no gain after a hint)", changes=changes))
    elif changes:
        lines.append(msg("Rating: {changes}", changes=changes))
    for added in () if record.voided else table.additions.result_lines:
        lines += added(record)
    facts = [
        title(table),
        *([] if record.rated else [stakes(table)]),
        table.game.look_back.figures(table.match, names),
        msg("game `{id}`", id=record.short_id),
    ]
    return stacked(*lines, *table.event.result, small_print(*facts))


def after_the_game(table: LocalGame) -> list[Button]:
    rematch = Button(ids.REMATCH.id(table.id), msg("Rematch"), Style.GREEN)
    return [
        *(table.event.instead_of_rematch if table.record.origin else [rematch]),
        *looking_back(table.record),
    ]


def looking_back(record: GameRecord) -> list[Button]:
    review = [] if record.is_group else [Button(ids.REVIEW.id(record.id), msg("Review"))]
    return [*review, Button(ids.REPLAY.id(record.id), msg("Replay"))]
