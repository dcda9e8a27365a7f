"""`/games`: a person's games everywhere, the seats they could take, and the games they have finished."""

from collections.abc import Sequence

from discord import app_commands

from bot.commands import games_sections as sections
from bot.commands.games_sections import GAMES_A_PAGE
from bot.flows import playing
from bot.flows.call import Call, slash
from bot.messages.frame import Frame
from bot.messages.tournament_frames import waiting_for_ready
from bot.play import button_ids as ids
from bot.play.board import Button
from bot.play.game import Refusal
from bot.store.records import Stage
from engine.text import msg

MOST_OFFERS = 4
FINISHED_AT_FIRST = 2
FINISHED_A_PAGE = 5
"""These keep every page within Discord's 40 components, and the first one near a phone's screen."""


@app_commands.command(description=msg("Your games everywhere, your move first"))
@slash
async def games(call: Call) -> None:
    await show_games(call)


async def show_games(call: Call) -> None:
    await call.reply.think(private=True)
    await call.reply.send(*await _overview(call, 0))


async def turn_page(call: Call, part: str, page: str) -> None:
    await call.reply.acknowledge()
    await call.reply.replace(*await (_overview if part == "now" else _history)(call, max(int(page), 0)))


async def next_game(call: Call) -> None:
    """Go to the game of turns that has the least time left for the caller's move."""
    host, user_id = call.host, call.visitor.user_id
    listing = await call.reply.in_time(host.store.games.of_person(user_id, list(host.games)), private=True)
    waiting = [
        record
        for record in sections.in_order(call, listing.unfinished)
        if sections.awaits_caller(call, record) and host.games[record.game].pacing.waits_for_players
    ]
    if not waiting:
        raise Refusal(msg("No other game is waiting for your move."))
    button = sections.game_button(call, waiting[0], msg("Go to the table"))
    if ids.HAND.parse(button.id):
        await playing.open_hand(call, waiting[0].id)
    else:
        await call.reply.send(Frame(sections.live_line(call, waiting[0]), [[button]]))


async def _overview(call: Call, page: int) -> list[Frame]:
    host = call.host
    listing = await host.store.games.of_person(call.visitor.user_id, list(host.games), 0, FINISHED_AT_FIRST)
    own = sections.in_order(call, listing.unfinished)
    offers = [
        record
        for record in listing.unfinished
        if record.stage is Stage.OPEN and sections.own_seat(call, record)
    ]
    offers += sections.open_seats(call)
    page = max(min(page, max(_pages(own, GAMES_A_PAGE), _pages(offers, MOST_OFFERS)) - 1), 0)
    entered = [] if page else await host.store.tournaments.entered_by(call.visitor.user_id)
    frames = waiting_for_ready(host.games, entered, call.visitor.user_id)
    if own[page * GAMES_A_PAGE :] or not (page or frames):
        frames.append(sections.own_games(call, own, page))
    if shown := offers[page * MOST_OFFERS :][:MOST_OFFERS]:
        frames.append(sections.offers(call, shown, first=len(own) + page * MOST_OFFERS + 1))
    frames += sections.finished(call, [] if page else listing.finished)
    paging = [Button(ids.GAMES_PAGE.id("now", str(page - 1)), msg("Previous"))] if page else []
    if own[(page + 1) * GAMES_A_PAGE :] or offers[(page + 1) * MOST_OFFERS :]:
        paging.append(Button(ids.GAMES_PAGE.id("now", str(page + 1)), msg("More games")))
    if listing.more_finished and not page:
        paging.append(Button(ids.GAMES_PAGE.id("over", "0"), msg("Older games")))
    return _with_row(frames, paging)


async def _history(call: Call, page: int) -> list[Frame]:
    skip = FINISHED_AT_FIRST + page * FINISHED_A_PAGE
    store, kinds = call.host.store, list(call.host.games)
    listing = await store.games.of_person(call.visitor.user_id, kinds, skip, FINISHED_A_PAGE)
    if not listing.finished:
        return await _overview(call, 0)
    newer = ids.GAMES_PAGE.id("over", str(page - 1)) if page else ids.GAMES_PAGE.id("now", "0")
    older = Button(
        ids.GAMES_PAGE.id("over", str(page + 1)), msg("Older games"), disabled=not listing.more_finished
    )
    return _with_row(sections.finished(call, listing.finished), [Button(newer, msg("Previous")), older])


def _pages(items: Sequence[object], size: int) -> int:
    return -(-len(items) // size)


def _with_row(frames: list[Frame], row: list[Button]) -> list[Frame]:
    *above, last = frames
    return [*above, Frame(last.text, [*last.rows, row])] if row else frames
