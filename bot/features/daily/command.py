"""`/today` and its buttons. Everything but Share is answered privately."""

from discord import app_commands

from bot.chat.refusal import Refusal
from bot.core.posting import note_first_game, show_private_table
from bot.core.request import Request, slash
from bot.features.club import require_caller_not_barred
from bot.features.daily import messages
from bot.features.daily.days import closing_time, day_of, origin_of
from bot.features.daily.deal import OPPONENT, SIDE_PILE
from bot.features.daily.deals import DailyDeals
from bot.features.daily.queries import Try, add_to_server_list, read_report, read_standings, try_of
from bot.features.daily.tries import was_erased
from bot.table.records import Stage
from bot.table.table import Table
from bot.table.terms import Terms
from engine.text import joined, msg

GONE = msg("That deal is over. `/today` has the new one.")


@app_commands.command(description=msg("Today's deal: the same cards for everyone, and one try"))
@slash
async def today(request: Request) -> None:
    await play(request)


async def play(request: Request, _announced_day: str = "") -> None:
    """Open today's deal, bring back an unfinished try, or show the standings."""
    await request.reply.think(private=True)
    require_caller_not_barred(request)
    attempt = await _unfinished_of_yesterday(request) or await _try_of_today(request)
    table = await _table_of(request, attempt) if attempt.live else None
    if guild_id := _server_with_lists(request):
        await request.app.people.names.flush()
        await request.app.database.transact(
            lambda c: add_to_server_list(c, attempt.day, guild_id, request.visitor.user_id)
        )
    if table and not table.closed:
        await show_private_table(request, table.id)
        await note_first_game(request.app, table)
    else:
        await show_standings(request, str(attempt.day))


async def show_standings(request: Request, day: str) -> None:
    app, guild_id = request.app, _server_with_lists(request)
    await request.reply.think(private=True)
    attempt = await _try_on(request, int(day))
    if not attempt or attempt.live:
        raise Refusal(GONE)
    await app.people.names.flush()
    standings = await app.database.read(
        lambda c: read_standings(c, int(day), guild_id, request.visitor.user_id)
    )
    if not (report := await app.database.read(lambda c: read_report(c, attempt, standings))):
        raise Refusal(GONE)
    await request.reply.send(messages.standings_frame(attempt, report, standings, _today(request)))


async def share(request: Request, day: str) -> None:
    visitor = request.visitor
    await request.reply.acknowledge()
    require_caller_not_barred(request)
    attempt = await _try_on(request, int(day))
    if not (attempt and attempt.score):
        raise Refusal(GONE)
    if not request.app.part(DailyDeals).shares.take((visitor.user_id, attempt.day, visitor.place.channel_id)):
        raise Refusal(msg("You have just shared it here."))
    await request.reply.send(messages.shared_frame(visitor.name, attempt, _today(request)), private=False)


def _today(request: Request) -> int:
    return day_of(request.app.clock.now())


def _server_with_lists(request: Request) -> int | None:
    place = request.visitor.place
    return place.guild_id if place.bot_present else None


async def _try_on(request: Request, day: int) -> Try | None:
    return await request.app.database.read(lambda c: try_of(c, request.visitor.user_id, day))


async def _unfinished_of_yesterday(request: Request) -> Try | None:
    yesterday = _today(request) - 1
    if request.app.clock.now() >= closing_time(yesterday):
        return None
    attempt = await _try_on(request, yesterday)
    return attempt if attempt and attempt.live else None


async def _try_of_today(request: Request) -> Try:
    """The caller's try, which begins now unless it has already."""
    app, visitor, day = request.app, request.visitor, _today(request)
    if attempt := await _try_on(request, day):
        return attempt
    if await app.database.read(lambda c: was_erased(c, day, visitor.user_id)):
        raise Refusal(joined(" ", [msg("You have had your try at today's deal."), messages.next_deal(day)]))
    deal = await app.part(DailyDeals).deal(day)
    game = app.game(deal.game)
    terms = Terms(
        game,
        SIDE_PILE,
        game.computer_time_limit,
        rated=False,
        seed=deal.seed,
        origin=origin_of(day),
        private=True,
        language=await request.language(),
    )
    try:
        table = await app.lobby.open(
            terms, (visitor.player, game.level(OPPONENT).player), visitor.place, visitor.shard
        )
    except Refusal:
        # The database takes only the first of two requests at once, from whichever process.
        if attempt := await _try_on(request, day):
            return attempt
        raise
    return Try(day, table.id, live=True, score=None, streak=0)


async def _table_of(request: Request, attempt: Try) -> Table | None:
    """The try's table in this process, wherever it was played so far; None if it has just ended."""
    app, game_id = request.app, attempt.game_id
    await app.lobby.restore(
        await app.stored_games.adopt_game(game_id, request.visitor.shard, app.clock.now())
    )
    if game_id not in app.lobby.tables:  # its first save may have failed only in answering
        record = await app.stored_games.load(game_id)
        if record and record.stage is Stage.LIVE and game_id not in app.lobby.tables:
            await app.lobby.restore([record])
    return app.lobby.tables.get(game_id)
