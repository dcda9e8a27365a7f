"""What people ask of a tournament: opening one, its buttons, Ready, and leaving it."""

import secrets

import discord

from bot.chat.buttons import Button, Style
from bot.chat.frame import Frame, question
from bot.chat.refusal import Refusal
from bot.core.request import Request
from bot.db.errors import StoreError
from bot.features.club import Clubs, is_moderator, require_caller_not_barred
from bot.features.play import ask_to_leave
from bot.features.tournaments import messages as frames
from bot.features.tournaments.messages import TOURNAMENT
from bot.features.tournaments.queries import FULL, PER_SERVER, StoredTournaments
from bot.features.tournaments.runner import TournamentRunner
from bot.features.tournaments.runners import TournamentRunners
from bot.features.tournaments.tournament import Phase, Tournament
from bot.table.game import Game
from engine.bracket import FEWEST, MOST
from engine.text import msg

MOST_QUESTIONS = 3
"""The tournaments that one `/leave` asks about."""

ENDED = msg("That tournament is over. `/tournament` opens another.")
BEGUN = msg("The tournament has already begun.")
NOT_IN = msg("You aren't in this tournament.")


async def open_sign_up(request: Request, game: Game, pace: str, size: int) -> None:
    app, visitor, place = request.app, request.visitor, request.visitor.place
    if not (place.guild_id and place.bot_present):
        raise Refusal(msg("A tournament needs a server that I have been added to."))
    others = app.part(TournamentRunners).in_server(place.guild_id)
    if existing := next((each for each in others if each.tournament.channel_id == place.channel_id), None):
        await _point_to(request, existing)
        return
    app.lobby.require_welcome(visitor.user_id, place)
    _require_right_to_start(request)
    if len(others) >= PER_SERVER:  # so that the refusal is private; the database has the last word
        raise Refusal(FULL)
    _require_posting(request.interaction)
    await request.reply.think(private=False)
    wanted = Tournament(
        id=secrets.token_hex(8),
        game=game.name,
        size=size,
        time_limit=game.paces[pace],
        live=pace == "live",
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        organiser=visitor.player,
        opened_at=app.clock.now(),
        parent_id=place.parent_id,
        language=await app.languages.public(place.guild_id, visitor.user_id),
        message_id=request.reply.route.message_id,
    )
    runner = app.part(TournamentRunners).run(await app.part(StoredTournaments).create(wanted))
    if runner.tournament.id == wanted.id:
        runner.writer.offer(request.reply.handed_over())
        runner.redraw()
    else:
        await _point_to(request, runner)
    runner.wake()


def _require_right_to_start(request: Request) -> None:
    settings = request.app.part(Clubs).settings(request.visitor.place.guild_id)
    if settings.only_moderators_start_tournaments and not is_moderator(request):
        raise Refusal(msg("In this server, only moderators open tournaments."))


def _require_posting(interaction: discord.Interaction) -> None:
    granted, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    if not (
        granted.view_channel and (granted.send_messages_in_threads if in_thread else granted.send_messages)
    ):
        raise Refusal(
            msg("I can't send messages in this channel, so I couldn't call players to their matches.")
        )


async def _point_to(request: Request, runner: TournamentRunner) -> None:
    runner.redraw()  # which posts its message again if that has been deleted
    text = msg("This channel already has a tournament. There can be one at a time.")
    await request.reply.send(Frame(text, [[frames.go_to_tournament(runner.tournament)]]))


def _runner(request: Request, tournament_id: str) -> TournamentRunner:
    runner = request.app.part(TournamentRunners).by_id.get(tournament_id)
    if runner is None or runner.tournament.ended:
        raise Refusal(ENDED)
    return runner


async def tap(request: Request, tournament_id: str, action: str) -> None:
    await _ACTIONS[action](request, _runner(request, tournament_id))


async def _answer_on_message(request: Request, runner: TournamentRunner) -> None:
    """Answer a tap on the tournament's message, whose token then edits it."""
    await request.reply.acknowledge()
    if request.message.id == runner.tournament.message_id:
        runner.writer.offer(request.reply.route)


def _require_sign_up(runner: TournamentRunner) -> None:
    if runner.tournament.phase is not Phase.SIGN_UP:
        raise Refusal(ENDED if runner.tournament.ended else BEGUN)


def _require_organiser(request: Request, runner: TournamentRunner) -> None:
    if is_moderator(request):
        return
    if request.visitor.user_id != runner.tournament.organiser.user_id:
        raise Refusal(msg("Only its organiser or a moderator can start or cancel a tournament."))
    require_caller_not_barred(request)


async def _join(request: Request, runner: TournamentRunner) -> None:
    visitor = request.visitor
    _require_sign_up(runner)
    require_caller_not_barred(request)
    if runner.tournament.seed_of(visitor.user_id) is not None:
        raise Refusal(msg("You have already joined. I'll ping you for each of your matches."))
    await _answer_on_message(request, runner)
    await runner.change(lambda each: each.joined_by(visitor.player))
    if runner.tournament.seed_of(visitor.user_id) is None:
        _require_sign_up(runner)
        raise Refusal(msg("The tournament is full, with {most} players.", most=MOST))
    runner.redraw()


async def _withdraw(request: Request, runner: TournamentRunner) -> None:
    user_id = request.visitor.user_id
    if runner.tournament.seed_of(user_id) is None:
        raise Refusal(NOT_IN)
    await _answer_on_message(request, runner)
    await runner.change(lambda each: each.signed_off(user_id))
    if runner.tournament.seed_of(user_id) is None:
        runner.redraw()
    else:  # it has begun
        await _ask_to_leave(request, runner)


async def _start(request: Request, runner: TournamentRunner) -> None:
    _require_organiser(request, runner)
    _require_sign_up(runner)
    _require_right_to_start(request)
    await _answer_on_message(request, runner)
    runner.accept(await request.app.part(StoredTournaments).start(runner.tournament.id))
    if runner.tournament.phase is Phase.SIGN_UP:
        raise Refusal(msg("A tournament needs at least {fewest} players.", fewest=FEWEST))
    runner.redraw()


def _question(runner: TournamentRunner, text: str, action: str, yes: str, no: str) -> Frame:
    return question(text, TOURNAMENT.id(runner.tournament.id, action), yes, no)


async def _ask_to_cancel(request: Request, runner: TournamentRunner) -> None:
    _require_organiser(request, runner)
    text = msg("Cancel the tournament for everyone? Games that have begun go on as ordinary games.")
    await request.reply.send(_question(runner, text, "stop", msg("Cancel the tournament"), msg("Keep it")))


async def _cancel(request: Request, runner: TournamentRunner) -> None:
    _require_organiser(request, runner)
    await request.reply.acknowledge()
    await runner.change(Tournament.cancelled)
    runner.redraw()
    cancelled = runner.tournament.phase is Phase.CANCELLED
    await request.reply.replace(Frame(msg("The tournament was cancelled.") if cancelled else ENDED))


async def _show_match(request: Request, runner: TournamentRunner) -> None:
    user_id = request.visitor.user_id
    if not runner.tournament.next_match(user_id):
        raise Refusal(NOT_IN)
    if not ((match := runner.match_of(user_id)) and match.link):
        raise Refusal(msg("Your next match isn't open yet. I'll ping you when it is."))
    match.look_for_message()
    await request.reply.send(
        Frame(msg("Your match is on."), [[Button(match.link, msg("Go to the table"), Style.LINK)]])
    )


def _leave_question(runner: TournamentRunner) -> Frame:
    text = msg(
        "Leave the {game} tournament in {channel}? You **forfeit your next match** and are out. "
        "Your rating stays.",
        game=runner.game.title,
        channel=f"<#{runner.tournament.channel_id}>",
    )
    return _question(runner, text, "forfeit", msg("Leave and forfeit"), msg("Stay"))


async def _ask_to_leave(request: Request, runner: TournamentRunner) -> None:
    if not runner.tournament.next_match(request.visitor.user_id):
        raise Refusal(NOT_IN)
    if (match := runner.match_of(request.visitor.user_id)) and match.table:
        await ask_to_leave(request, match.table.id)
    else:
        await request.reply.send(_leave_question(runner))


async def _forfeit(request: Request, runner: TournamentRunner) -> None:
    user_id = request.visitor.user_id
    match = runner.match_of(user_id)
    if not runner.tournament.next_match(user_id) or (match and match.table):
        await _ask_to_leave(request, runner)  # a game has begun since the question, and may cost points
        return
    await request.reply.acknowledge()
    await runner.change(lambda each: each.without(user_id))
    await request.reply.replace(Frame(msg("You have left the tournament.")))


async def ask_between_matches(request: Request) -> bool:
    """For `/leave`: ask about the tournaments in which the caller has no game on.

    Returns whether that is all they can mean. As with games, those in this channel come before the server's.
    """
    visitor = request.visitor
    entered = [
        runner
        for runner in request.app.part(TournamentRunners).in_server(visitor.place.guild_id)
        if runner.tournament.next_match(visitor.user_id)
        if not ((match := runner.match_of(visitor.user_id)) and match.table)
    ]
    channels = (visitor.place.channel_id, visitor.place.parent_id)
    here = [each for each in entered if each.tournament.channel_id in channels]
    tables = request.app.lobby.meant_by(visitor)
    table_here = any(each.record.place.counts_as(visitor.place.channel_id) for each in tables)
    if meant := here if here or table_here else entered:
        await request.reply.send(*map(_leave_question, meant[:MOST_QUESTIONS]))
    return bool(meant) and not (table_here if here else tables)


async def waiting_matches(request: Request) -> list[Frame]:
    """For `/games`."""
    entered = await request.app.part(StoredTournaments).entered_by(request.visitor.user_id)
    return frames.waiting_for_ready(request.app.games, entered, request.visitor.user_id)


async def ready(request: Request, tournament_id: str, number: str, attempt: str) -> None:
    runner, key = _runner(request, tournament_id), (int(number), int(attempt))
    if runner.tournament.fixture(key) is None:
        raise Refusal(msg("That match is over."))
    match = runner.match_of(request.visitor.user_id)
    if match is None or match.fixture.key != key:
        raise Refusal(msg("This isn't your match."))
    if match.fixture.game_id:
        await _show_match(request, runner)
        return
    seat = [each.user_id for each in runner.tournament.players(key[0])].index(request.visitor.user_id)
    await request.reply.acknowledge()
    try:
        await runner.change(lambda each: each.readied(key, seat))
    except StoreError:
        match.restart_ready_time()
        raise
    if runner.tournament.fixture(key) is None:
        raise Refusal(msg("That match is over."))
    shown = match.tapped_ready(seat, request.message.id, request.reply.route)
    runner.wake()
    if not shown:
        await request.reply.say(msg("You're ready."))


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
