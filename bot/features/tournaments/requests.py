"""What people ask of a tournament: opening one, its buttons, Ready, and leaving it."""

from contextlib import suppress

from bot.chat.frame import Frame, question
from bot.chat.refusal import Refusal
from bot.chat.route import Undelivered
from bot.core.request import Request
from bot.db.errors import StoreError
from bot.features import contests
from bot.features.club import Clubs
from bot.features.contests import Phase, Runner, Runners
from bot.features.play import ask_to_leave
from bot.features.tournaments import messages, queries
from bot.features.tournaments.board import TOURNAMENT
from bot.features.tournaments.tournament import Tournament
from bot.table.game import Game
from engine.bracket import FEWEST, MOST
from engine.text import msg

ENDED = msg("That tournament is over. `/tournament` opens another.")
BEGUN = msg("The tournament has already begun.")
NOT_IN = msg("You aren't in this tournament.")
NOT_ORGANISER = msg("Only its organiser or a moderator can start or cancel a tournament.")

TournamentRunner = Runner[Tournament]


class Tournaments(Runners[Tournament]):
    """The app's part that runs the tournaments."""


async def open_sign_up(request: Request, game: Game, pace: str, size: int) -> None:
    runners, place = request.app.part(Tournaments), request.visitor.place
    others = runners.in_server(place.guild_id)
    if existing := next((each for each in others if each.contest.channel_id == place.channel_id), None):
        await _point_to(request, existing)
        return
    contests.require_may_open(request)
    terms = {"game": game.name, "size": size, "time_limit": game.paces[pace], "live": pace == "live"}
    wanted = Tournament.opened_by(request.visitor, request.app.clock.now(), **terms)
    # Asked first so that a refusal is private. The database has the last word.
    queries.require_room(wanted, (each.contest for each in others))
    runner = await contests.open_contest(request, runners, wanted, queries.create)
    await (_ping_role(runner) if runner.contest.id == wanted.id else _point_to(request, runner))


async def _ping_role(runner: TournamentRunner) -> None:
    """In a message of its own, since the board is filled in by an edit, which notifies nobody."""
    clubs, tournament = runner.app.part(Clubs), runner.contest
    with suppress(StoreError, Undelivered):  # the sign-up is open all the same
        role = clubs.settings(tournament.guild_id).seat_role
        if role and await clubs.claim_role_ping(tournament.guild_id, runner.app.clock.now()):
            await runner.send(messages.role_ping(runner.game, tournament, role), "role")


async def _point_to(request: Request, runner: TournamentRunner) -> None:
    runner.redraw()  # which posts its message again if that has been deleted
    text = msg("This channel already has a tournament. There can be one at a time.")
    await request.reply.send(Frame(text, [[messages.go_to_tournament(runner.contest)]]))


async def tap(request: Request, tournament_id: str, action: str) -> None:
    await _ACTIONS[action](request, request.app.part(Tournaments).require(tournament_id, ENDED))


async def ready(request: Request, tournament_id: str, match: str, attempt: str) -> None:
    runner = request.app.part(Tournaments).require(tournament_id, ENDED)
    await contests.tap_ready(request, runner, (int(match), int(attempt)))


def _require_sign_up(runner: TournamentRunner) -> None:
    if runner.contest.phase is not Phase.SIGN_UP:
        raise Refusal(ENDED if runner.contest.ended else BEGUN)


def _require_still_in(request: Request, runner: TournamentRunner) -> None:
    if runner.contest.index_of(request.visitor.user_id) is None:
        raise Refusal(NOT_IN)
    if not runner.contest.is_in(request.visitor.user_id):
        raise Refusal(
            msg("You're out of this tournament. The bracket links to the matches that are still on.")
        )


def _require_may_cancel(request: Request, runner: TournamentRunner) -> None:
    contests.require_organiser(request, runner, NOT_ORGANISER)
    if runner.contest.next_match(request.visitor.user_id):
        raise Refusal(
            msg("You can't cancel a tournament that you are still in. Ask a moderator who isn't in it.")
        )


async def _join(request: Request, runner: TournamentRunner) -> None:
    visitor = request.visitor
    _require_sign_up(runner)
    request.app.lobby.require_welcome(visitor.user_id, visitor.place)
    if runner.contest.index_of(visitor.user_id) is not None:
        raise Refusal(msg("You have already joined. I'll ping you for each of your matches."))
    await contests.answer_on_board(request, runner)
    await runner.change(lambda each: each.signed_up(visitor.player))
    if runner.contest.index_of(visitor.user_id) is None:
        _require_sign_up(runner)
        raise Refusal(msg("The tournament is full, with {most} players.", most=MOST))
    runner.redraw()


async def _withdraw(request: Request, runner: TournamentRunner) -> None:
    user_id = request.visitor.user_id
    if runner.contest.index_of(user_id) is None:
        raise Refusal(NOT_IN)
    await contests.answer_on_board(request, runner)
    await runner.change(lambda each: each.signed_off(user_id))
    if runner.contest.index_of(user_id) is None:
        runner.redraw()
    else:  # it has begun
        await _ask_to_leave(request, runner)


async def _start(request: Request, runner: TournamentRunner) -> None:
    contests.require_organiser(request, runner, NOT_ORGANISER)
    _require_sign_up(runner)
    contests.require_may_open(request)
    await contests.answer_on_board(request, runner)
    runner.accept(await request.app.database.transact(lambda c: queries.start(c, runner.contest.id)))
    if runner.contest.phase is Phase.SIGN_UP:
        raise Refusal(msg("A tournament needs at least {fewest} players.", fewest=FEWEST))
    runner.redraw()


async def _ask_to_cancel(request: Request, runner: TournamentRunner) -> None:
    _require_may_cancel(request, runner)
    text = msg("Cancel the tournament for everyone? Games that have begun go on as ordinary games.")
    confirmed = TOURNAMENT.id(runner.contest.id, "stop")
    await request.reply.send(question(text, confirmed, msg("Cancel the tournament"), msg("Keep it")))


async def _cancel(request: Request, runner: TournamentRunner) -> None:
    _require_may_cancel(request, runner)
    await request.reply.acknowledge()
    await runner.change(Tournament.cancelled)
    runner.redraw()
    cancelled = runner.contest.phase is Phase.CANCELLED
    await request.reply.replace(Frame(msg("The tournament was cancelled.") if cancelled else ENDED))


async def _show_match(request: Request, runner: TournamentRunner) -> None:
    _require_still_in(request, runner)
    if not (match := runner.match_of(request.visitor.user_id)):
        raise Refusal(messages.awaiting_opponent(runner.contest, request.visitor.user_id))
    await contests.show_match(request, match)


async def _ask_to_leave(request: Request, runner: TournamentRunner) -> None:
    _require_still_in(request, runner)
    if table := runner.table_of(request.visitor.user_id):
        await ask_to_leave(request, table.id)
    else:
        await request.reply.send(messages.leave_question(runner.game, runner.contest))


async def _forfeit(request: Request, runner: TournamentRunner) -> None:
    user_id = request.visitor.user_id
    if not runner.contest.is_in(user_id) or runner.table_of(user_id):
        await _ask_to_leave(request, runner)  # a game has begun since the question, and may cost points
        return
    await request.reply.acknowledge()
    await runner.change(lambda each: each.without(user_id))
    await request.reply.replace(Frame(msg("You have left the tournament.")))


_ACTIONS = {
    "join": _join,
    "withdraw": _withdraw,
    "start": _start,
    "cancel": _ask_to_cancel,
    "stop": _cancel,
    "match": _show_match,
    "leave": _ask_to_leave,
    "forfeit": _forfeit,
}
