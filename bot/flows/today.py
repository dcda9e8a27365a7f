"""`/today` and its buttons. Everything but Share is answered privately."""

from bot.flows.call import Call
from bot.flows.club_rules import require_welcome
from bot.flows.daily_deals import GONE
from bot.flows.finding import table_for
from bot.flows.lesson_offer import note_lesson_offered
from bot.flows.starting import show_table
from bot.messages import deal_frames
from bot.play.game import Refusal
from bot.play.table import Table
from bot.play.terms import Terms
from bot.store.days import closing_time
from bot.store.deals import Try
from bot.store.records import Stage, deal_origin
from engine.text import joined, msg


async def play(call: Call, _announced_day: str = "") -> None:
    """Open today's deal, bring back an unfinished try, or show the standings."""
    await call.reply.think(private=True)
    await require_welcome(call, anywhere=True)
    attempt = await _unfinished_of_yesterday(call) or await _try_of_today(call)
    table = await _take_over(call, attempt) if attempt.live else None
    await _enter(call, attempt.day)
    if table and not table.closed:
        await bring_back(call, table.id)
        await note_lesson_offered(call, table, 0)
    else:
        await _send_standings(call, attempt.day)


async def bring_back(call: Call, game_id: str) -> None:
    """Show the caller's try on a new private message, here."""
    await call.reply.think(private=True)
    table = table_for(call, game_id)
    assert table.record.deal_day is not None
    table.occasion = deal_frames.in_play(table.record.deal_day, call.host.deals.today)
    show_table(call, table)
    call.host.screens[game_id].visited(0, call.interaction)


async def show_standings(call: Call, day: str) -> None:
    await call.reply.think(private=True)
    await _send_standings(call, int(day))


async def share(call: Call, day: str) -> None:
    host, visitor = call.host, call.visitor
    await call.reply.acknowledge()
    await require_welcome(call, anywhere=True)
    attempt = await host.store.deals.try_of(visitor.user_id, int(day))
    if not (attempt and attempt.score):
        raise Refusal(GONE)
    if not host.deals.shares.take((visitor.user_id, attempt.day, visitor.place.channel_id)):
        raise Refusal(msg("You have just shared it here."))
    await call.reply.send(deal_frames.shared_frame(visitor.name, attempt, host.deals.today), private=False)


def _server_with_lists(call: Call) -> int | None:
    place = call.visitor.place
    return place.guild_id if place.bot_present else None


async def _unfinished_of_yesterday(call: Call) -> Try | None:
    host, yesterday = call.host, call.host.deals.today - 1
    if host.clock.now() >= closing_time(yesterday):
        return None
    attempt = await host.store.deals.try_of(call.visitor.user_id, yesterday)
    return attempt if attempt and attempt.live else None


async def _try_of_today(call: Call) -> Try:
    """The caller's try, which begins now unless it has already."""
    host, visitor, day = call.host, call.visitor, call.host.deals.today
    if attempt := await host.store.deals.try_of(visitor.user_id, day):
        return attempt
    if await host.store.deals.was_erased(visitor.user_id, day):
        raise Refusal(
            joined(" ", [msg("You have had your try at today's deal."), deal_frames.next_deal(day)])
        )
    deal = await host.deals.deal(day)
    game = host.game(deal.game)
    assert game.daily
    terms = Terms(
        game,
        game.daily.size,
        game.computer_time_limit,
        rated=False,
        seed=deal.seed,
        origin=deal_origin(day),
        language=await host.languages.private(visitor.user_id),
    )
    players = (visitor.player, game.level(game.daily.opponent).player)
    try:
        table = await host.lobby.open(terms, players, visitor.place, visitor.shard)
    except Refusal:
        # The store takes only the first of two requests at once, from whichever process.
        if attempt := await host.store.deals.try_of(visitor.user_id, day):
            return attempt
        raise
    return Try(day, table.id, live=True, score=None, streak=0)


async def _take_over(call: Call, attempt: Try) -> Table | None:
    """The try's table in this process, wherever it was played so far; None if it has just ended."""
    host, game_id = call.host, attempt.game_id
    await host.lobby.restore(await host.store.games.adopt_game(game_id, call.visitor.shard, host.clock.now()))
    if game_id not in host.lobby.tables:  # its first save may have failed only in answering
        record = await host.store.games.load(game_id)
        if record and record.stage is Stage.LIVE and game_id not in host.lobby.tables:
            await host.lobby.restore([record])
    return host.lobby.tables.get(game_id)


async def _enter(call: Call, day: int) -> None:
    if guild_id := _server_with_lists(call):
        await call.host.store.deals.enter(day, guild_id, call.visitor.user_id)


async def _send_standings(call: Call, day: int) -> None:
    host, user_id = call.host, call.visitor.user_id
    attempt = await host.store.deals.try_of(user_id, day)
    if not attempt or attempt.live:
        raise Refusal(GONE)
    report = await host.deals.report(attempt, user_id, _server_with_lists(call))
    await call.reply.send(deal_frames.standings_frame(report))
