"""What a moderator may do to a game or a member. Each action asks first, is checked again, and is logged."""

import asyncio
import logging

import discord

from bot.chat.frame import Frame
from bot.core.finding import MOST_CANDIDATES, table_for
from bot.core.request import Request
from bot.db.errors import StoreError
from bot.features.club.queries import MOST_BARS, Action, ActionKind, TooManyBars
from bot.features.club.rules import moderated_server
from bot.table import button_ids as ids
from bot.table.board import Button, Style, in_rows, plain
from bot.table.game import Refusal
from bot.table.messages.game_lines import number_label, numbered, opponent_name
from bot.table.messages.links import link_to
from bot.table.records import GameRecord, Stage
from bot.table.storage.voiding import id_in
from bot.table.table import Table
from engine.game import Ending
from engine.text import joined, msg, msg_as

log = logging.getLogger(__name__)

ENDED = msg("That game has already ended.")
NOT_IN_SEASON = msg(
    "That game isn't in this server's running season. "
    "It may be unrated, against the computer, or void already."
)


def _question(text: str, button_id: str, label: str) -> Frame:
    return Frame(text, [[Button(button_id, label, Style.RED), Button(ids.DISMISS.id(), msg("Cancel"))]])


def _described(request: Request, record: GameRecord) -> str:
    first, second = (plain(player.shown_name) for player in record.players)
    game = request.app.game(record.game).title
    return msg("{game}: **{first}** against **{second}**", game=game, first=first, second=second)


def _require_not_own(request: Request, record: GameRecord) -> None:
    if record.seat_of(request.visitor.user_id) is not None:
        raise Refusal(msg("You can't end or void your own game. Ask another moderator."))


async def _log(
    request: Request, guild: discord.Guild, deed: ActionKind, member_id: int | None, record: GameRecord
) -> None:
    action = Action(request.app.clock.now(), request.visitor.user_id, deed, member_id, record.short_id)
    try:
        await request.app.store.clubs.note(guild.id, action)
    except StoreError as error:  # the deed is done, so "nothing was changed" would be wrong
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
    lines: list[str] = [msg("Which game?")]
    buttons = []
    for number, table in enumerate(tables[:MOST_CANDIDATES], 1):
        record = table.record
        opponent = opponent_name(table.game, record, record.seat_of(member.id) or 0)
        parts = [plain(opponent), table.game.title, f"<#{record.place.channel_id}>"]
        lines.append(numbered(number, joined(" · ", parts)))
        buttons.append(
            Button(ids.CLUB_END.id(table.id, str(member.id), "ask"), number_label(number, opponent))
        )
    await request.reply.send(Frame(joined("\n", lines), in_rows(buttons)))


def _end_question(request: Request, table: Table, member_id: int) -> Frame:
    _require_not_own(request, table.record)
    question = msg("End this game? It won't count, and its table will say that a moderator ended it.")
    text = joined("\n", [question, _described(request, table.record), link_to(table.record)])
    return _question(text, ids.CLUB_END.id(table.id, str(member_id), "yes"), msg("End the game"))


async def end(request: Request, game_id: str, member: str, step: str) -> None:
    guild, table = moderated_server(request), table_for(request, game_id, missing=ENDED)
    if table not in _games_against_people(request, int(member)):
        raise Refusal(ENDED)
    question = _end_question(request, table, int(member))
    if step == "ask":
        await request.reply.replace(question)
        return
    table.stop()
    stored = table.save_state.stored()
    await request.reply.acknowledge()
    await stored
    if not table.record.outcome or table.record.outcome.ending is not Ending.STOPPED:
        raise Refusal(ENDED)
    await _log(request, guild, ActionKind.END, int(member), table.record)
    await request.reply.replace(Frame(msg("The game is over, and doesn't count.")))


# Bars


def _require_no_match_against(request: Request, user_id: int) -> None:
    """A bar ends the member's tournament games, so it must not be a way out of one's own."""
    for runner in request.app.tournaments.in_server(request.visitor.place.guild_id):
        if (match := runner.match_of(user_id)) and match.table:
            _require_not_own(request, match.table.record)


async def ask_to_bar(request: Request, member: discord.User) -> None:
    guild = moderated_server(request)
    if member.bot or member.id == request.visitor.user_id:
        raise Refusal(msg("You can't bar yourself or a bot."))
    if request.app.store.clubs.copy.is_barred(guild.id, member.id):
        raise Refusal(msg("{member} is barred already.", member=member.mention))
    _require_no_match_against(request, member.id)
    text = msg(
        "Bar {member}? They can't start or join games here, and leave this server's lists. Their waiting "
        "seats and tournament entries go. Their rating stays.",
        member=member.mention,
    )
    await request.reply.send(
        _question(text, ids.CLUB_BAR.id(str(member.id)), msg_as("a button: bar a member", "Bar"))
    )


async def bar(request: Request, member: str) -> None:
    guild, app, user_id = moderated_server(request), request.app, int(member)
    _require_no_match_against(request, user_id)
    await request.reply.acknowledge()
    try:
        await app.store.clubs.bar(guild.id, user_id, request.visitor.user_id, app.clock.now())
    except TooManyBars:
        raise Refusal(
            msg("A server can bar at most {most} people. Unbar someone first.", most=MOST_BARS)
        ) from None
    theirs = app.lobby.tables_of(user_id)
    offers = [
        each for each in theirs if each.record.stage is Stage.OPEN and each.record.place.guild_id == guild.id
    ]
    for offer in offers:
        offer.cancel(0)
    await asyncio.gather(*(offer.save_state.stored() for offer in offers))
    for listener in app.bar_listeners:
        await listener(guild.id, user_id)
    lines = [msg("{member} is barred.", member=f"<@{user_id}>")]
    if _games_against_people(request, user_id):
        lines.append(msg("Games that they have begun go on. `/club end` ends one."))
    await request.reply.replace(Frame(joined(" ", lines)))


async def ask_to_unbar(request: Request, member: discord.User) -> None:
    guild = moderated_server(request)
    if not request.app.store.clubs.copy.is_barred(guild.id, member.id):
        raise Refusal(msg("{member} isn't barred.", member=member.mention))
    if member.id == request.visitor.user_id != guild.owner_id:
        raise Refusal(msg("You can't unbar yourself. Ask another moderator."))
    text = msg(
        "Unbar {member}? They can play here again, and return to this server's lists.", member=member.mention
    )
    await request.reply.send(_question(text, ids.CLUB_UNBAR.id(str(member.id)), msg("Unbar")))


async def unbar(request: Request, member: str) -> None:
    guild, app = moderated_server(request), request.app
    await request.reply.acknowledge()
    await app.store.clubs.unbar(guild.id, int(member), request.visitor.user_id, app.clock.now())
    await request.reply.replace(Frame(msg("{member} isn't barred any more.", member=f"<@{member}>")))


# Voiding


async def _voidable(request: Request, guild: discord.Guild, pasted: str) -> GameRecord:
    """Another server's game is as unknown as one that doesn't exist."""
    if not (id_start := id_in(pasted)):
        raise Refusal(msg("Give the game's id: the 8 letters and digits in the small print of its result."))
    store = request.app.store
    found = [each for each in await store.games.starting_with(id_start) if each.place.guild_id == guild.id]
    if len(found) != 1 or found[0].stage is not Stage.OVER:
        raise Refusal(msg("No finished game of this server has the id `{id}`.", id=id_start))
    _require_not_own(request, found[0])
    if not await store.seasons.counts(guild.id, found[0].id):
        raise Refusal(NOT_IN_SEASON)
    return found[0]


async def ask_to_void(request: Request, pasted: str) -> None:
    guild = moderated_server(request)
    await request.reply.think(private=True)
    record = await _voidable(request, guild, pasted)
    question = msg("Strike this game from the season? **This can't be undone.** Ratings stay as they are.")
    game = joined(" · ", [_described(request, record), f"<t:{round(record.ended_at or 0)}:f>"])
    text = joined("\n", [question, game, link_to(record)])
    await request.reply.send(_question(text, ids.CLUB_VOID.id(record.id), msg("Void the game")))


async def void(request: Request, game_id: str) -> None:
    guild = moderated_server(request)
    await request.reply.acknowledge()
    record = await _voidable(request, guild, game_id)
    if not await request.app.store.seasons.strike(guild.id, record.id):
        raise Refusal(NOT_IN_SEASON)
    await _log(request, guild, ActionKind.VOID, None, record)
    await request.reply.replace(Frame(msg("The game is struck from the season.")))
