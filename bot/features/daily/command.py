"""`/today` and its buttons. Everything but Share is answered privately."""

from bot.core.finding import table_for
from bot.core.request import Request
from bot.features.challenges.starting import show_table
from bot.features.club.rules import require_welcome
from bot.features.daily import messages as deal_frames
from bot.features.daily.days import closing_time
from bot.features.daily.deals import GONE
from bot.features.daily.queries import Try
from bot.features.learn.offer import note_lesson_offered
from bot.table.game import Refusal
from bot.table.records import Stage, deal_origin
from bot.table.table import Table
from bot.table.terms import Terms
from engine.text import joined, msg


async def play(request: Request, _announced_day: str = "") -> None:
    """Open today's deal, bring back an unfinished try, or show the standings."""
    await request.reply.think(private=True)
    await require_welcome(request, anywhere=True)
    attempt = await _unfinished_of_yesterday(request) or await _try_of_today(request)
    table = await _take_over(request, attempt) if attempt.live else None
    await _enter(request, attempt.day)
    if table and not table.closed:
        await bring_back(request, table.id)
        await note_lesson_offered(request, table, 0)
    else:
        await _send_standings(request, attempt.day)


async def bring_back(request: Request, game_id: str) -> None:
    """Show the caller's try on a new private message, here."""
    await request.reply.think(private=True)
    table = table_for(request, game_id)
    assert table.record.deal_day is not None
    table.event = deal_frames.in_play(table.record.deal_day, request.app.deals.today)
    show_table(request, table)
    request.app.screens[game_id].visited(0, request.interaction)


async def show_standings(request: Request, day: str) -> None:
    await request.reply.think(private=True)
    await _send_standings(request, int(day))


async def share(request: Request, day: str) -> None:
    app, visitor = request.app, request.visitor
    await request.reply.acknowledge()
    await require_welcome(request, anywhere=True)
    attempt = await app.store.deals.try_of(visitor.user_id, int(day))
    if not (attempt and attempt.score):
        raise Refusal(GONE)
    if not app.deals.shares.take((visitor.user_id, attempt.day, visitor.place.channel_id)):
        raise Refusal(msg("You have just shared it here."))
    await request.reply.send(deal_frames.shared_frame(visitor.name, attempt, app.deals.today), private=False)


def _server_with_lists(request: Request) -> int | None:
    place = request.visitor.place
    return place.guild_id if place.bot_present else None


async def _unfinished_of_yesterday(request: Request) -> Try | None:
    app, yesterday = request.app, request.app.deals.today - 1
    if app.clock.now() >= closing_time(yesterday):
        return None
    attempt = await app.store.deals.try_of(request.visitor.user_id, yesterday)
    return attempt if attempt and attempt.live else None


async def _try_of_today(request: Request) -> Try:
    """The caller's try, which begins now unless it has already."""
    app, visitor, day = request.app, request.visitor, request.app.deals.today
    if attempt := await app.store.deals.try_of(visitor.user_id, day):
        return attempt
    if await app.store.deals.was_erased(visitor.user_id, day):
        raise Refusal(
            joined(" ", [msg("You have had your try at today's deal."), deal_frames.next_deal(day)])
        )
    deal = await app.deals.deal(day)
    game = app.game(deal.game)
    assert game.daily
    terms = Terms(
        game,
        game.daily.size,
        game.computer_time_limit,
        rated=False,
        seed=deal.seed,
        origin=deal_origin(day),
        language=await app.languages.private(visitor.user_id),
    )
    players = (visitor.player, game.level(game.daily.opponent).player)
    try:
        table = await app.lobby.open(terms, players, visitor.place, visitor.shard)
    except Refusal:
        # The store takes only the first of two requests at once, from whichever process.
        if attempt := await app.store.deals.try_of(visitor.user_id, day):
            return attempt
        raise
    return Try(day, table.id, live=True, score=None, streak=0)


async def _take_over(request: Request, attempt: Try) -> Table | None:
    """The try's table in this process, wherever it was played so far; None if it has just ended."""
    app, game_id = request.app, attempt.game_id
    await app.lobby.restore(await app.store.games.adopt_game(game_id, request.visitor.shard, app.clock.now()))
    if game_id not in app.lobby.tables:  # its first save may have failed only in answering
        record = await app.store.games.load(game_id)
        if record and record.stage is Stage.LIVE and game_id not in app.lobby.tables:
            await app.lobby.restore([record])
    return app.lobby.tables.get(game_id)


async def _enter(request: Request, day: int) -> None:
    if guild_id := _server_with_lists(request):
        await request.app.store.deals.enter(day, guild_id, request.visitor.user_id)


async def _send_standings(request: Request, day: int) -> None:
    app, user_id = request.app, request.visitor.user_id
    attempt = await app.store.deals.try_of(user_id, day)
    if not attempt or attempt.live:
        raise Refusal(GONE)
    report = await app.deals.report(attempt, user_id, _server_with_lists(request))
    await request.reply.send(deal_frames.standings_frame(report))
