"""What people ask of a game night: planning one, joining, sitting out, and cancelling."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import NoReturn
from zoneinfo import ZoneInfo

from bot.chat.buttons import DISMISS, Button, Style
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.request import Request
from bot.db.errors import StoreError
from bot.features import contests
from bot.features.club import Clubs, is_moderator
from bot.features.contests import MOST_ENTRANTS, Phase, Runner, Runners
from bot.features.nights import messages, queries
from bot.features.nights.board import NIGHT, ending
from bot.features.nights.night import Night, Weekly
from bot.table.game import Game
from engine.text import joined, msg

FURTHEST_DAYS = 60

ENDED = msg("That game night is over. `/night` plans another.")
WHICH_ZONE = msg("Which time zone? Add `time_zone` and type your city. I'll remember it for this server.")
NOT_ORGANISER = msg("Only its organiser or a moderator can cancel a game night.")


class Nights(Runners[Night]):
    """The app's part that runs the game nights."""


def require_may_plan(request: Request) -> None:
    """The limits are asked first so that a refusal is private. The database has the last word."""
    contests.require_may_open(request)
    others = request.app.part(Nights).in_server(request.visitor.place.guild_id)
    if len(others) >= queries.PER_SERVER:
        _refuse_pointing_to(others, queries.FULL)
    own = [each for each in others if each.contest.organiser.user_id == request.visitor.user_id]
    if len(own) >= queries.PER_MEMBER and not is_moderator(request):
        _refuse_pointing_to(own, queries.TOO_MANY_OWN)


def _refuse_pointing_to(runners: Sequence[Runner[Night]], reason: str) -> NoReturn:
    for runner in runners:
        runner.redraw()  # which posts a deleted board again, so that its night can be cancelled
    channels = dict.fromkeys(f"<#{each.contest.channel_id}>" for each in runners)
    raise Refusal(joined(" ", [reason, *channels]))


async def plan(request: Request, game: Game, start: datetime, minutes: int, weekly: bool) -> None:
    """The start has a `ZoneInfo`, which the server then remembers, unless no zone is known."""
    app, now = request.app, request.app.clock.now()
    zone = start.tzinfo.key if isinstance(start.tzinfo, ZoneInfo) else None
    if weekly and not zone:
        raise Refusal(WHICH_ZONE)
    if start.timestamp() <= now:
        raise Refusal(msg("That time has passed. When should it start? Run `/night` with a later `time`."))
    if start.timestamp() > now + FURTHEST_DAYS * 24 * 3600:
        raise Refusal(msg("A game night can be at most {days} days ahead.", days=FURTHEST_DAYS))
    wanted = Night.opened_by(
        request.visitor,
        now,
        game=game.name,
        size=game.event_size or game.default_size,
        time_limit=game.paces["live"],
        live=True,
        starts_at=start.timestamp(),
        minutes=minutes,
        weekly=Weekly(zone, start.time()) if weekly and zone else None,
    )
    create = partial(queries.create, by_moderator=is_moderator(request))
    runner = await contests.open_contest(request, app.part(Nights), wanted, create)
    if zone != app.part(Clubs).settings(wanted.guild_id).time_zone:
        with suppress(StoreError):  # the night is planned all the same
            await app.part(Clubs).change(wanted.guild_id, None, now, time_zone=zone)
    if request.interaction.message:
        await request.reply.replace(Frame(msg("The game night is planned. Its board is in this channel.")))
    elif runner.contest.id != wanted.id:
        text = msg("That game night is planned already.")
        await request.reply.send(Frame(text, [[messages.go_to_night(runner.contest)]]))


async def tap(request: Request, night_id: str, action: str) -> None:
    await _ACTIONS[action](request, request.app.part(Nights).require(night_id, ENDED))


async def ready(request: Request, night_id: str, match: str) -> None:
    await contests.tap_ready(request, request.app.part(Nights).require(night_id, ENDED), (int(match), 1))


async def _join(request: Request, runner: Runner[Night]) -> None:
    visitor, before = request.visitor, runner.contest
    request.app.lobby.require_welcome(visitor.user_id, visitor.place)
    await contests.answer_on_board(request, runner)
    await runner.change(lambda each: each.joined_by(visitor.player, request.app.clock.now()))
    if runner.contest.wants_games(visitor.user_id):
        await _show_change(request, runner, before)
    elif runner.contest.closed or runner.contest.ended:
        raise Refusal(messages.NO_MORE_GAMES)
    else:
        raise Refusal(msg("This game night is full, with {most} players.", most=MOST_ENTRANTS))


async def _sit_out(request: Request, runner: Runner[Night]) -> None:
    before = runner.contest
    await contests.answer_on_board(request, runner)
    await runner.change(lambda each: each.sitting_out(request.visitor.user_id))
    await _show_change(request, runner, before)


async def _show_change(request: Request, runner: Runner[Night], before: Night) -> None:
    """On the board; and privately too, unless the tap was on the board and has changed it."""
    user_id, night = request.visitor.user_id, runner.contest
    on_board = request.message.id == night.message_id
    if on_board:
        runner.redraw()
    if request.message.flags.ephemeral:
        await request.reply.replace(messages.status_frame(night, user_id))
    elif (
        not on_board or before.wants_games(user_id) == night.wants_games(user_id) or runner.table_of(user_id)
    ):
        await request.reply.send(messages.status_frame(night, user_id))


def _require_may_cancel(request: Request, runner: Runner[Night]) -> None:
    """Cancelling must not be a way to keep a rival from the title."""
    contests.require_organiser(request, runner, NOT_ORGANISER)
    night = runner.contest
    index = night.index_of(request.visitor.user_id)
    if night.is_for_a_title and index is not None and night.scores[index].games:
        raise Refusal(
            msg("You have played for tonight's title, so you can't cancel it. Ask a moderator who hasn't.")
        )


async def _ask_to_cancel(request: Request, runner: Runner[Night]) -> None:
    _require_may_cancel(request, runner)
    night = runner.contest
    lines: list[str] = [msg("Cancel this game night for everyone?")]
    if night.phase is Phase.RUNNING:
        lines.append(msg("Nobody wins it, and games that have begun go on as ordinary games."))
    rows = [[Button(NIGHT.id(night.id, "skip"), msg("Cancel this night"), Style.RED)]]
    if night.weekly:
        rows.append([Button(NIGHT.id(night.id, "stop"), msg("Cancel the series"), Style.RED)])
    await request.reply.send(Frame(joined(" ", lines), [*rows, [Button(DISMISS.id(), msg("Keep it"))]]))


async def _cancel(request: Request, runner: Runner[Night], *, series: bool) -> None:
    _require_may_cancel(request, runner)
    await request.reply.acknowledge()
    await runner.change(Night.cancelled if series else Night.cancelled_once)
    runner.redraw()
    cancelled = runner.contest.phase is Phase.CANCELLED
    await request.reply.replace(Frame(joined(" ", ending(runner.contest)) if cancelled else ENDED))


_ACTIONS: dict[str, Callable[[Request, Runner[Night]], Awaitable[None]]] = {
    "join": _join,
    "out": _sit_out,
    "cancel": _ask_to_cancel,
    "skip": partial(_cancel, series=False),
    "stop": partial(_cancel, series=True),
}
