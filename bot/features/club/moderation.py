"""What a moderator may do to a game or a member. Each action asks first, is checked again, and is logged."""

import asyncio
import logging

import discord

from bot.chat.buttons import WORD, Button, ButtonKind
from bot.chat.frame import Frame, question
from bot.chat.markup import plain
from bot.chat.refusal import Refusal
from bot.core.finding import table_for, which_game
from bot.core.request import Request
from bot.db.errors import StoreError
from bot.features.club.queries import Action, ActionKind, Clubs
from bot.features.club.rules import moderated_server
from bot.table.game import Game
from bot.table.messages.game_lines import everyone, opponent_name
from bot.table.messages.links import link_to
from bot.table.records import GameRecord, Stage
from bot.table.table import Table
from engine.game import Ending
from engine.text import joined, msg, msg_as

log = logging.getLogger(__name__)

_USER_ID = r"\d{1,19}"
CLUB_END = ButtonKind[str, str, str]("club-end", WORD, _USER_ID, "ask|yes")
CLUB_BAR = ButtonKind[str]("club-bar", _USER_ID)
CLUB_UNBAR = ButtonKind[str]("club-unbar", _USER_ID)

CANCEL = msg("Cancel")
ENDED = msg("That game has already ended.")


def described(game: Game, record: GameRecord) -> str:
    if record.is_group:
        return joined(": ", [game.title, everyone(record)])
    first, second = (plain(player.shown_name) for player in record.players)
    return msg("{game}: **{first}** against **{second}**", game=game.title, first=first, second=second)


def require_not_own(moderator_id: int, record: GameRecord) -> None:
    if record.seat_of(moderator_id) is not None:
        raise Refusal(msg("You can't end or void your own game. Ask another moderator."))


async def log_action(
    request: Request, guild: discord.Guild, kind: ActionKind, member_id: int | None, record: GameRecord
) -> None:
    action = Action(request.app.clock.now(), request.visitor.user_id, kind, member_id, record.short_id)
    try:
        await request.app.part(Clubs).note(guild.id, action)
    except StoreError as error:  # it has been done, so "nothing was changed" would be wrong
        log.error("Game %s is missing from its server's log. %s", record.id, error)


# Ending a game


def _games_against_people(request: Request, user_id: int) -> list[Table]:
    tables = request.app.lobby.seated(user_id, request.visitor.place)
    return [table for table in tables if table.record.stage is Stage.LIVE and table.between_people]


async def ask_which_to_end(request: Request, member: discord.User) -> None:
    moderated_server(request)
    if not (theirs := _games_against_people(request, member.id)):
        raise Refusal(msg("{member} has no game against a person here.", member=member.mention))
    tables = [table for table in theirs if not table.seats(request.visitor.user_id)] or theirs[:1]
    if len(tables) == 1:
        await request.reply.send(_end_question(request, tables[0], member.id))
        return
    choices = []
    for table in tables:
        opponent = opponent_name(table, table.record.seat_of(member.id) or 0)
        parts = [plain(opponent), table.game.title, f"<#{table.record.place.channel_id}>"]
        choices.append((parts, Button(CLUB_END.id(table.id, str(member.id), "ask"), opponent)))
    await request.reply.send(which_game(choices))


def _end_question(request: Request, table: Table, member_id: int) -> Frame:
    require_not_own(request.visitor.user_id, table.record)
    asked = msg("End this game? It won't count, and its table will say that a moderator ended it.")
    text = joined("\n", [asked, described(table.game, table.record), link_to(table.record)])
    return question(text, CLUB_END.id(table.id, str(member_id), "yes"), msg("End the game"), CANCEL)


async def end(request: Request, game_id: str, member: str, step: str) -> None:
    guild, table = moderated_server(request), table_for(request, game_id, missing=ENDED)
    if table not in _games_against_people(request, int(member)):
        raise Refusal(ENDED)
    asked = _end_question(request, table, int(member))
    if step == "ask":
        await request.reply.replace(asked)
        return
    table.stop()
    stored = table.save_state.stored()
    await request.reply.acknowledge()
    await stored
    if not table.record.outcome or table.record.outcome.ending is not Ending.STOPPED:
        raise Refusal(ENDED)
    await log_action(request, guild, ActionKind.END, int(member), table.record)
    await request.reply.replace(Frame(msg("The game is over, and doesn't count.")))


# Bars


def _require_may_bar(request: Request, guild: discord.Guild, user_id: int) -> None:
    for check in request.app.part(Clubs).before_bar:
        check(guild.id, request.visitor.user_id, user_id)


async def ask_to_bar(request: Request, member: discord.User) -> None:
    guild = moderated_server(request)
    if member.bot or member.id == request.visitor.user_id:
        raise Refusal(msg("You can't bar yourself or a bot."))
    if request.app.part(Clubs).is_barred(guild.id, member.id):
        raise Refusal(msg("{member} is barred already.", member=member.mention))
    _require_may_bar(request, guild, member.id)
    text = msg(
        "Bar {member}? They can't start or join games here, and leave this server's lists, tournaments "
        "and game nights. Their rating stays.",
        member=member.mention,
    )
    await request.reply.send(
        question(text, CLUB_BAR.id(str(member.id)), msg_as("a button: bar a member", "Bar"), CANCEL)
    )


async def bar(request: Request, member: str) -> None:
    guild, app, user_id = moderated_server(request), request.app, int(member)
    _require_may_bar(request, guild, user_id)
    await request.reply.acknowledge()
    await app.part(Clubs).bar(guild.id, user_id, request.visitor.user_id, app.clock.now())
    theirs = app.lobby.tables_of(user_id)
    offers = [
        each for each in theirs if each.record.stage is Stage.OPEN and each.record.place.guild_id == guild.id
    ]
    for offer in offers:
        offer.leave((offer.record.seat_of(user_id) or 0) if offer.record.is_group else 0)
    await asyncio.gather(*(offer.save_state.stored() for offer in offers))
    lines: list[str] = [msg("{member} is barred.", member=f"<@{user_id}>")]
    for listener in app.part(Clubs).after_bar:
        lines += await listener(guild.id, user_id)
    if _games_against_people(request, user_id):
        lines.append(msg("Games that they have begun go on. `/club end` ends one."))
    await request.reply.replace(Frame(joined(" ", lines)))


async def ask_to_unbar(request: Request, member: discord.User) -> None:
    guild = moderated_server(request)
    if not request.app.part(Clubs).is_barred(guild.id, member.id):
        raise Refusal(msg("{member} isn't barred.", member=member.mention))
    if member.id == request.visitor.user_id != guild.owner_id:
        raise Refusal(msg("You can't unbar yourself. Ask another moderator."))
    text = msg(
        "Unbar {member}? They can play here again, and return to this server's lists.", member=member.mention
    )
    await request.reply.send(question(text, CLUB_UNBAR.id(str(member.id)), msg("Unbar"), CANCEL))


async def unbar(request: Request, member: str) -> None:
    guild, app = moderated_server(request), request.app
    await request.reply.acknowledge()
    await app.part(Clubs).unbar(guild.id, int(member), request.visitor.user_id, app.clock.now())
    await request.reply.replace(Frame(msg("{member} isn't barred any more.", member=f"<@{member}>")))
