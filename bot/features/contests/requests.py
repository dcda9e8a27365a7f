"""What people ask of any contest: opening one, Ready, and the way to their match."""

from collections.abc import Callable
from dataclasses import replace

import discord
from sqlalchemy import Connection

from bot.chat.buttons import Button, Style
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.request import Request
from bot.db.errors import StoreError
from bot.features.club import Clubs, is_moderator, require_caller_not_barred
from bot.features.contests.contest import Key
from bot.features.contests.match import Match
from bot.features.contests.queries import C
from bot.features.contests.runner import Runner
from bot.features.contests.runners import Runners
from engine.text import msg

MATCH_OVER = msg("That match is over.")


def require_may_open(request: Request) -> None:
    """Raises `Refusal` unless the caller may open or start a contest here, and the bot could run it."""
    visitor, granted = request.visitor, request.interaction.app_permissions
    if not (visitor.place.guild_id and visitor.place.bot_present):
        raise Refusal(msg("Tournaments and game nights need a server that I have been added to."))
    request.app.lobby.require_welcome(visitor.user_id, visitor.place)
    settings = request.app.part(Clubs).settings(visitor.place.guild_id)
    if settings.only_moderators_start_tournaments and not is_moderator(request):
        raise Refusal(msg("In this server, only moderators open tournaments and game nights."))
    in_thread = isinstance(request.interaction.channel, discord.Thread)
    may_send = granted.send_messages_in_threads if in_thread else granted.send_messages
    if not (granted.view_channel and may_send):
        raise Refusal(
            msg("I can't send messages in this channel, so I couldn't call players to their matches.")
        )


async def open_contest(
    request: Request, runners: Runners[C], wanted: C, create: Callable[[Connection, C], C]
) -> Runner[C]:
    """Runs the contest that `create` gives, which may be an older one. Raises `Refusal`.

    A new one's board is the reply to the command, or after a tap a message of its own.
    """
    reply, tapped = request.reply, request.interaction.message is not None
    await (reply.acknowledge() if tapped else reply.think(private=False))
    language = await request.language(private=False)
    wanted = replace(wanted, language=language, message_id=None if tapped else reply.route.message_id)
    runner = runners.run(await request.app.database.transact(lambda c: create(c, wanted)))
    runner.wake()
    if runner.contest.id == wanted.id and not tapped:
        runner.writer.offer(reply.handed_over())
    runner.redraw()
    return runner


def require_organiser(request: Request, runner: Runner[C], refusal: str) -> None:
    """A moderator will do too."""
    if not is_moderator(request):
        if request.visitor.user_id != runner.contest.organiser.user_id:
            raise Refusal(refusal)
        require_caller_not_barred(request)


async def answer_on_board(request: Request, runner: Runner[C]) -> None:
    """Answer a tap silently. If it was on the board, its token then edits that."""
    await request.reply.acknowledge()
    if request.message.id == runner.contest.message_id:
        runner.writer.offer(request.reply.route)


async def show_match(request: Request, match: Match[C]) -> None:
    if not match.link:
        raise Refusal(msg("Your next match isn't open yet. I'll ping you when it is."))
    match.look_for_message()
    if match.fixture.game_id:
        text, label = msg("Your match is on."), msg("Go to the table")
    else:
        text, label = msg("Your match begins when both of you have tapped **Ready**."), msg("Go to Ready")
    await request.reply.send(Frame(text, [[Button(match.link, label, Style.LINK)]]))


async def tap_ready(request: Request, runner: Runner[C], key: Key) -> None:
    if runner.contest.fixture(key) is None:
        raise Refusal(MATCH_OVER)
    match = runner.match_of(request.visitor.user_id)
    if match is None or match.fixture.key != key:
        raise Refusal(msg("This isn't your match."))
    if match.fixture.game_id:
        await show_match(request, match)
        return
    seat = [each.user_id for each in runner.contest.players(key[0])].index(request.visitor.user_id)
    await request.reply.acknowledge()
    try:
        await runner.change(lambda each: each.readied(key, seat))
    except StoreError:
        match.restart_ready_time()
        raise
    if runner.contest.fixture(key) is None:
        raise Refusal(MATCH_OVER)
    shown = match.tapped_ready(seat, request.message.id, request.reply.route)
    runner.wake()
    if not shown:
        await request.reply.say(msg("You're ready."))
