"""The sections of `/games`: the caller's games, the offers they could take, and their finished games."""

from collections.abc import Sequence

from bot.chat.buttons import Button, Style, in_rows
from bot.chat.frame import Frame
from bot.chat.markup import countdown
from bot.core.reach import can_see, is_cut_off, is_hidden_from_bot
from bot.core.request import Request
from bot.features.challenges import JOIN
from bot.table import button_ids as ids
from bot.table import seating
from bot.table.directory import server_or_dm
from bot.table.local_game import LocalGame
from bot.table.messages.challenge_frames import terms_of
from bot.table.messages.game_lines import (
    heading,
    number_label,
    numbered,
    opponent_name,
    own_result,
    score,
    whose_move,
)
from bot.table.messages.links import has_panels, link_to
from bot.table.messages.table_frames import looking_back
from bot.table.records import GameRecord, Stage
from engine.game import Seat
from engine.text import joined, msg

GAMES_A_PAGE = 8


def own_seat(request: Request, record: GameRecord) -> Seat:
    seat = record.seat_of(request.visitor.user_id)
    return 1 if seat is None else seat


def awaits_caller(request: Request, record: GameRecord) -> bool:
    return request.app.lobby.view_of(record).state.awaits(own_seat(request, record))


def in_order(request: Request, records: Sequence[GameRecord]) -> list[GameRecord]:
    """The caller's games and own offers: their move first, and among those the most urgent."""

    def urgency(record: GameRecord) -> tuple[bool, bool, float]:
        runs_out = record.clock_at + record.time_left[own_seat(request, record)]
        closes_at = request.app.lobby.view_of(record).event.closes_at
        return not awaits_caller(request, record), record.stage is Stage.OPEN, closes_at or runs_out

    return sorted((each for each in records if each.is_seated(request.visitor.user_id)), key=urgency)


def own_games(request: Request, records: Sequence[GameRecord], page: int) -> Frame:
    if not records:
        start = [
            Button(ids.START.id(game.name), msg("Play {game}", game=game.title), Style.GREEN)
            for game in request.app.games.values()
        ]
        return Frame(msg("You have no game going."), in_rows(start))
    lines: list[str] = [msg("### Your games")]
    buttons = []
    for number, record in list(enumerate(records, 1))[page * GAMES_A_PAGE :][:GAMES_A_PAGE]:
        lines.append(numbered(number, live_line(request, record)))
        name = opponent_name(request.app.lobby.view_of(record), own_seat(request, record))
        buttons.append(game_button(request, record, number_label(number, name)))
    return Frame(joined("\n", lines), in_rows(buttons))


def live_line(request: Request, record: GameRecord) -> str:
    table, seat = request.app.lobby.view_of(record), own_seat(request, record)
    details = score(table.state, seat)
    deadline = table.deadline(seat) or next(filter(None, map(table.deadline, table.state.clocks.seats)), None)
    if closes_at := table.event.closes_at:
        details.append(f"⏳ {countdown(closes_at)}")
    elif record.stranded:
        details.append(msg("its table is lost: `/table` in that server posts it again"))
    elif deadline and (record.running[seat] or table.between_people):
        details.append(f"⏳ {countdown(deadline)}")
    first = joined(" · ", [heading(table, seat), whose_move(table.state, seat)])
    return joined("\n-# ", [first, joined(" · ", [*details, f"<#{record.place.channel_id}>"])])


def game_button(request: Request, record: GameRecord, label: str) -> Button:
    """Shows a private game, a lost table or the caller's hand, where it can. Otherwise it is a link."""
    table = request.app.lobby.tables.get(record.id)
    style = Style.BLUE if awaits_caller(request, record) else Style.GREY
    if way_back := request.app.lobby.view_of(record).event.way_back:
        return Button(way_back.id, label, style)
    if table and is_cut_off(request, table):
        return Button(ids.TABLE.id(record.id), label, style)
    if table and record.stage is Stage.LIVE and has_panels(table):
        return Button(ids.HAND.id(record.id), label, style)
    return Button(link_to(record), label, Style.LINK)


def open_seats(request: Request) -> list[GameRecord]:
    """Other people's in this server, in the channels that the caller can see or that the bot can't judge."""
    return [
        table.record
        for table in request.app.lobby.at(request.visitor.place)
        if table.record.code
        and not table.seats(request.visitor.user_id)
        and (can_see(request, table.record.place) or is_hidden_from_bot(request, table.record.place))
    ]


def offers(request: Request, records: Sequence[GameRecord], first: int) -> Frame:
    lines: list[str] = [msg("### Waiting for an opponent")]
    row = []
    for number, record in enumerate(records, first):
        game = request.app.games[record.game]
        what = msg("open seat") if record.code else msg("challenges you")
        if record.is_group:
            taken = {"taken": len(record.user_ids), "count": len(record.players)}
            what = msg("{taken} of {count} seats taken", **taken)
        outsider = seating.free_seats(record)[0] if record.is_group else 1
        title = joined(" · ", [heading(request.app.lobby.view_of(record), outsider), what])
        details = joined(" · ", [terms_of(game, record), f"<#{record.place.channel_id}>"])
        lines.append(numbered(number, joined("\n-# ", [title, details])))
        label = number_label(number, msg("Join") if record.code else msg("Accept"))
        here = record.id in request.app.lobby.tables and server_or_dm(record.place) == server_or_dm(
            request.visitor.place
        )
        row.append(
            Button(JOIN.id(record.id), label, Style.GREEN)
            if here and not record.partners  # a team is chosen on the table's own message
            else Button(link_to(record), label, Style.LINK)
        )
    return Frame(joined("\n", lines), [row])


def finished(request: Request, records: Sequence[GameRecord]) -> list[Frame]:
    frames: list[Frame] = []
    for record in records:
        table, seat = request.app.lobby.view_of(record), own_seat(request, record)
        line = joined(" · ", [heading(table, seat), _verdict(table, seat)])
        lines = [joined("\n-# ", [line, countdown(record.ended_at or 0)])]
        text = joined("\n", lines if frames else [msg("### Finished"), *lines])
        frames.append(Frame(text, [[*looking_back(record), *_rematch(request, record)]]))
    return frames


def _verdict(table: LocalGame, seat: Seat) -> str:
    words, change = own_result(table, seat), None if table.record.is_group else table.record.changes[seat]
    return joined(" ", [words, f"({change.after - change.before:+})".replace("-", "−")]) if change else words


def _rematch(request: Request, record: GameRecord) -> list[Button]:
    """Outside the server or DM where people played each other, this is a link to their last table."""
    others = [player for player in record.players if player.user_id != request.visitor.user_id]
    if record.origin or not any(player.level or player.user_id for player in others):
        return []
    if all(player.level for player in others) or server_or_dm(record.place) == server_or_dm(
        request.visitor.place
    ):
        return [Button(ids.REMATCH.id(record.id), msg("Rematch"))]
    return [Button(link_to(record), msg("Rematch"), Style.LINK)]
