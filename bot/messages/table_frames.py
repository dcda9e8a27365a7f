"""A table's message at each stage: the challenge, the game and the result."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.messages.frame import Frame, Picture
from bot.play import button_ids as ids
from bot.play.board import SEAT_MARKS, Board, Button, Rows, Style, countdown, counted
from bot.play.lobby import CHALLENGE_TIME
from bot.play.local_game import LocalGame
from bot.store.records import GameRecord, Preferences, Stage
from engine import rating
from engine.game import SEATS, Ending, Seat

ROW_LENGTH = 5
TOKENS_ONLY = (
    "I'm not a member here, so I can't send reminders, and after 15 quiet minutes only a tap updates this."
)


def link_to(record: GameRecord) -> str:
    place = record.place
    channel = f"https://discord.com/channels/{place.guild_id or '@me'}/{place.channel_id}"
    return f"{channel}/{record.message_id}" if record.message_id else channel


def go_to(record: GameRecord) -> Button:
    return Button(link_to(record), "Go to the table", Style.LINK)


def has_panels(table: LocalGame) -> bool:
    return table.game.secret_hands and table.between_people


def way_in(table: LocalGame) -> Button:
    """One tap from elsewhere to where a player makes their move."""
    if has_panels(table):
        return Button(ids.HAND.id(table.id), "My hand", Style.BLUE)
    return go_to(table.record)


def duration(seconds: float) -> str:
    if seconds >= 3600:
        return counted(round(seconds / 3600), "hour")
    return counted(round(seconds / 60), "minute") if seconds >= 90 else counted(round(seconds), "second")


def table_frame(table: LocalGame, panel: Seat | None = None, remarks: Sequence[str] = ()) -> Frame:
    """The public message, or a seat's private panel. `remarks` join the small print."""
    if table.record.stage in (Stage.OPEN, Stage.CANCELLED):
        return _challenge(table)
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


def _challenge(table: LocalGame) -> Frame:
    record, names, title = table.record, table.names, table.game.title
    if record.stage is Stage.CANCELLED:
        ending = {0: "was withdrawn", 1: "was declined", None: "has expired"}[table.cancelled_by]
        return Frame(f"**{names[0]}**'s challenge to {title} {ending}.")
    deadline = table.clocks.deadline(1) or table.clock.now() + CHALLENGE_TIME
    terms = f"{table.game.describe_size(record.size)} · {duration(record.time_limit)} to move"
    small = [f"-# {terms} · expires {countdown(deadline)}"]
    small += [] if record.place.bot_present else [f"-# {TOKENS_ONLY}"]
    small += [f"⚠️ {table.trouble}"] if table.trouble else []
    withdraw = Button(ids.WITHDRAW.id(table.id), "Withdraw")
    if record.code is None:
        invited = record.players[1].user_id
        assert invited is not None
        row = [
            Button(ids.ACCEPT.id(table.id), "Accept", Style.GREEN),
            Button(ids.DECLINE.id(table.id), "Decline"),
            withdraw,
        ]
        text = f"<@{invited}>, **{names[0]}** challenges you to **{title}**!"
        return Frame("\n".join([text, *small]), [row], pings=(invited,))
    lines = [
        f"**{names[0]}** has a seat open for **{title}**. Tap **Join** to play.",
        f"From another channel: `/join {record.code}`" if record.place.guild_id else f"Code: `{record.code}`",
        f"Link to pass on: <{link_to(record)}>",
    ]
    return Frame(
        "\n".join([*lines, *small]), [[Button(ids.ACCEPT.id(table.id), "Join", Style.GREEN), withdraw]]
    )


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
    lines += [f"-# {remark}" for remark in (remarks if record.place.bot_present else [*remarks, TOKENS_ONLY])]
    tap_id = partial(ids.TAP.id, table.id)
    last_row = [button for row in addressed([board.actions], tap_id) for button in row]
    if has_panels(table) and panel is None:
        last_row.insert(0, way_in(table))
    last_row.append(Button(ids.LEAVE.id(table.id), "Leave"))
    if table.offers_lesson:
        racing = bool(record.log) and not table.game.pacing.waits_for_players
        last_row.append(Button(ids.LEARN.id(table.game.name), "Learn in a minute", disabled=racing))
    rows = [*addressed(board.rows, tap_id), last_row[:ROW_LENGTH], last_row[ROW_LENGTH:]]
    return "\n".join(lines), [row for row in rows if row]


def paused(table: LocalGame) -> str:
    waiting = " and ".join(table.names[seat] for seat in sorted(table.absent))
    return f"⏸️ **Paused** while the bot restarted. {waiting}: tap any card to go on."


def _title(table: LocalGame) -> str:
    level = table.record.players[1].level
    return f"{table.game.title} · {table.game.level(level).title}" if level else table.game.title


def _stakes(table: LocalGame) -> list[str]:
    if table.record.rated:
        return ["rated, but no points to gain after a hint" if table.record.hinted else "rated"]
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
        Ending.TIMED_OUT: f"{leaver} ran out of time.",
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
    row = [
        Button(ids.REMATCH.id(table.id), "Rematch", Style.GREEN),
        Button(ids.REVIEW.id(table.id), "Review"),
        Button(ids.REPLAY.id(table.id), "Replay"),
    ]
    return "\n".join([*lines, f"-# {' · '.join(small)}"]), [row]
