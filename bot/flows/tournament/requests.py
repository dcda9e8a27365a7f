"""What people ask of a tournament: opening one, its buttons, Ready, and leaving it."""

import secrets

import discord

from bot.flows import leaving
from bot.flows.call import Call
from bot.flows.club_rules import is_moderator, require_welcome
from bot.flows.tournament.director import Director
from bot.messages import tournament_frames as frames
from bot.messages.frame import Frame
from bot.play import button_ids as ids
from bot.play.admission import require_not_barred
from bot.play.board import Button, Style
from bot.play.game import Game, Refusal
from bot.store import StoreError
from bot.store.tournament_record import Phase, Tournament
from engine.bracket import FEWEST, MOST
from engine.text import msg

PER_SERVER = 10
"""Tournaments at one time, sign-ups included."""

MOST_QUESTIONS = 3
"""The tournaments that one `/leave` asks about."""

ENDED = msg("That tournament is over. `/tournament` opens another.")
BEGUN = msg("The tournament has already begun.")
NOT_IN = msg("You aren't in this tournament.")


async def open_sign_up(call: Call, game: Game, pace: str, size: int) -> None:
    host, visitor, place = call.host, call.visitor, call.visitor.place
    if not (place.guild_id and place.bot_present):
        raise Refusal(msg("A tournament needs a server that I have been added to."))
    others = host.tournaments.in_server(place.guild_id)
    if existing := next((each for each in others if each.tournament.channel_id == place.channel_id), None):
        await _point_to(call, existing)
        return
    await require_welcome(call)
    _require_right_to_start(call)
    if len(others) >= PER_SERVER:
        raise Refusal(msg("This server already has {most} tournaments, which is the most.", most=PER_SERVER))
    _require_posting(call.interaction)
    await call.reply.think(private=False)
    wanted = Tournament(
        id=secrets.token_hex(8),
        game=game.name,
        size=size,
        time_limit=game.paces[pace],
        live=pace == "live",
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        organiser=visitor.player,
        opened_at=host.clock.now(),
        parent_id=place.parent_id,
        language=await host.languages.public(place.guild_id, visitor.user_id),
        message_id=call.reply.route.message_id,
    )
    director = host.tournaments.direct(await host.store.tournaments.create(wanted))
    if director.tournament.id == wanted.id:
        director.writer.offer(call.reply.handed_over())
        director.redraw()
    else:
        await _point_to(call, director)
    director.wake()


def _require_right_to_start(call: Call) -> None:
    settings = call.host.store.clubs.copy.settings(call.visitor.place.guild_id)
    if settings.only_moderators_start_tournaments and not is_moderator(call):
        raise Refusal(msg("In this server, only moderators open tournaments."))


def _require_posting(interaction: discord.Interaction) -> None:
    granted, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    if not (
        granted.view_channel and (granted.send_messages_in_threads if in_thread else granted.send_messages)
    ):
        raise Refusal(
            msg("I can't send messages in this channel, so I couldn't call players to their matches.")
        )


async def _point_to(call: Call, director: Director) -> None:
    director.redraw()  # which posts its message again if that has been deleted
    text = msg("This channel already has a tournament. There can be one at a time.")
    await call.reply.send(Frame(text, [[frames.go_to_tournament(director.tournament)]]))


def _director(call: Call, tournament_id: str) -> Director:
    director = call.host.tournaments.by_id.get(tournament_id)
    if director is None or director.tournament.ended:
        raise Refusal(ENDED)
    return director


async def tap(call: Call, tournament_id: str, action: str) -> None:
    await _ACTIONS[action](call, _director(call, tournament_id))


async def _answer_on_message(call: Call, director: Director) -> None:
    """Answer a tap on the tournament's message, whose token then edits it."""
    await call.reply.acknowledge()
    if call.message.id == director.tournament.message_id:
        director.writer.offer(call.reply.route)


def _require_sign_up(director: Director) -> None:
    if director.tournament.phase is not Phase.SIGN_UP:
        raise Refusal(ENDED if director.tournament.ended else BEGUN)


def _require_organiser(call: Call, director: Director) -> None:
    if is_moderator(call):
        return
    if call.visitor.user_id != director.tournament.organiser.user_id:
        raise Refusal(msg("Only its organiser or a moderator can start or cancel a tournament."))
    require_not_barred(call.host.store.clubs.copy, call.visitor.user_id, call.visitor.place, None)


async def _join(call: Call, director: Director) -> None:
    visitor = call.visitor
    _require_sign_up(director)
    await require_welcome(call, anywhere=True)
    if director.tournament.seed_of(visitor.user_id) is not None:
        raise Refusal(msg("You have already joined. I'll ping you for each of your matches."))
    await _answer_on_message(call, director)
    await director.change(lambda each: each.joined_by(visitor.player))
    if director.tournament.seed_of(visitor.user_id) is None:
        _require_sign_up(director)
        raise Refusal(msg("The tournament is full, with {most} players.", most=MOST))
    director.redraw()


async def _withdraw(call: Call, director: Director) -> None:
    user_id = call.visitor.user_id
    if director.tournament.seed_of(user_id) is None:
        raise Refusal(NOT_IN)
    await _answer_on_message(call, director)
    await director.change(lambda each: each.signed_off(user_id))
    if director.tournament.seed_of(user_id) is None:
        director.redraw()
    else:  # it has begun
        await _ask_to_leave(call, director)


async def _start(call: Call, director: Director) -> None:
    _require_organiser(call, director)
    _require_sign_up(director)
    _require_right_to_start(call)
    await _answer_on_message(call, director)
    director.accept(await call.host.store.tournaments.start(director.tournament.id))
    if director.tournament.phase is Phase.SIGN_UP:
        raise Refusal(msg("A tournament needs at least {fewest} players.", fewest=FEWEST))
    director.redraw()


def _question(director: Director, text: str, action: str, yes: str, no: str) -> Frame:
    confirm = Button(ids.TOURNAMENT.id(director.tournament.id, action), yes, Style.RED)
    return Frame(text, [[confirm, Button(ids.DISMISS.id(), no)]])


async def _ask_to_cancel(call: Call, director: Director) -> None:
    _require_organiser(call, director)
    text = msg("Cancel the tournament for everyone? Games that have begun go on as ordinary games.")
    await call.reply.send(_question(director, text, "stop", msg("Cancel the tournament"), msg("Keep it")))


async def _cancel(call: Call, director: Director) -> None:
    _require_organiser(call, director)
    await call.reply.acknowledge()
    await director.change(Tournament.cancelled)
    director.redraw()
    cancelled = director.tournament.phase is Phase.CANCELLED
    await call.reply.replace(Frame(msg("The tournament was cancelled.") if cancelled else ENDED))


async def _show_match(call: Call, director: Director) -> None:
    user_id = call.visitor.user_id
    if not director.tournament.next_match(user_id):
        raise Refusal(NOT_IN)
    if not ((match := director.match_of(user_id)) and match.link):
        raise Refusal(msg("Your next match isn't open yet. I'll ping you when it is."))
    match.look_for_message()
    await call.reply.send(
        Frame(msg("Your match is on."), [[Button(match.link, msg("Go to the table"), Style.LINK)]])
    )


def _leave_question(director: Director) -> Frame:
    text = msg(
        "Leave the {game} tournament in {channel}? You **forfeit your next match** and are out. "
        "Your rating stays.",
        game=director.game.title,
        channel=f"<#{director.tournament.channel_id}>",
    )
    return _question(director, text, "forfeit", msg("Leave and forfeit"), msg("Stay"))


async def _ask_to_leave(call: Call, director: Director) -> None:
    if not director.tournament.next_match(call.visitor.user_id):
        raise Refusal(NOT_IN)
    if (match := director.match_of(call.visitor.user_id)) and match.table:
        await leaving.ask(call, match.table.id)
    else:
        await call.reply.send(_leave_question(director))


async def _forfeit(call: Call, director: Director) -> None:
    user_id = call.visitor.user_id
    match = director.match_of(user_id)
    if not director.tournament.next_match(user_id) or (match and match.table):
        await _ask_to_leave(call, director)  # a game has begun since the question, and may cost points
        return
    await call.reply.acknowledge()
    await director.change(lambda each: each.without(user_id))
    await call.reply.replace(Frame(msg("You have left the tournament.")))


async def ask_between_matches(call: Call) -> bool:
    """For `/leave`: ask about the tournaments in which the caller has no game on.

    Returns whether that is all they can mean. As with games, those in this channel come before the server's.
    """
    visitor = call.visitor
    entered = [
        director
        for director in call.host.tournaments.in_server(visitor.place.guild_id)
        if director.tournament.next_match(visitor.user_id)
        if not ((match := director.match_of(visitor.user_id)) and match.table)
    ]
    channels = (visitor.place.channel_id, visitor.place.parent_id)
    here = [each for each in entered if each.tournament.channel_id in channels]
    tables = call.host.lobby.meant_by(visitor)
    table_here = any(each.record.place.counts_as(visitor.place.channel_id) for each in tables)
    if meant := here if here or table_here else entered:
        await call.reply.send(*map(_leave_question, meant[:MOST_QUESTIONS]))
    return bool(meant) and not (table_here if here else tables)


async def ready(call: Call, tournament_id: str, number: str, attempt: str) -> None:
    director, key = _director(call, tournament_id), (int(number), int(attempt))
    if director.tournament.fixture(key) is None:
        raise Refusal(msg("That match is over."))
    match = director.match_of(call.visitor.user_id)
    if match is None or match.fixture.key != key:
        raise Refusal(msg("This isn't your match."))
    if match.fixture.game_id:
        await _show_match(call, director)
        return
    seat = [each.user_id for each in director.tournament.players(key[0])].index(call.visitor.user_id)
    await call.reply.acknowledge()
    try:
        await director.change(lambda each: each.readied(key, seat))
    except StoreError:
        match.make_up_for_outage()
        raise
    if director.tournament.fixture(key) is None:
        raise Refusal(msg("That match is over."))
    shown = match.tapped_ready(seat, call.message.id, call.reply.route)
    director.wake()
    if not shown:
        await call.reply.say(msg("You're ready."))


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
