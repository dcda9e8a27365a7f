"""`/games`: a person's games everywhere, the seats they could take, and the games they have finished."""

from collections.abc import Sequence

from discord import app_commands

from bot.chat.frame import Frame
from bot.core.request import Request, slash
from bot.features.my_games import sections
from bot.features.my_games.sections import GAMES_A_PAGE
from bot.features.play import playing
from bot.features.tournaments.messages import waiting_for_ready
from bot.table import button_ids as ids
from bot.table.board import Button
from bot.table.game import Refusal
from bot.table.records import Stage
from engine.text import msg

MOST_OFFERS = 4
FINISHED_AT_FIRST = 2
FINISHED_A_PAGE = 5
"""These keep every page within Discord's 40 components, and the first one near a phone's screen."""


@app_commands.command(description=msg("Your games everywhere, your move first"))
@slash
async def games(request: Request) -> None:
    await show_games(request)


async def show_games(request: Request) -> None:
    await request.reply.think(private=True)
    await request.reply.send(*await _overview(request, 0))


async def turn_page(request: Request, part: str, page: str) -> None:
    await request.reply.acknowledge()
    await request.reply.replace(*await (_overview if part == "now" else _history)(request, max(int(page), 0)))


async def next_game(request: Request) -> None:
    """Go to the game of turns that has the least time left for the caller's move."""
    app, user_id = request.app, request.visitor.user_id
    listing = await request.reply.in_time(app.store.games.of_person(user_id, list(app.games)), private=True)
    waiting = [
        record
        for record in sections.in_order(request, listing.unfinished)
        if sections.awaits_caller(request, record) and app.games[record.game].pacing.waits_for_players
    ]
    if not waiting:
        raise Refusal(msg("No other game is waiting for your move."))
    button = sections.game_button(request, waiting[0], msg("Go to the table"))
    if ids.HAND.parse(button.id):
        await playing.open_hand(request, waiting[0].id)
    else:
        await request.reply.send(Frame(sections.live_line(request, waiting[0]), [[button]]))


async def _overview(request: Request, page: int) -> list[Frame]:
    app = request.app
    listing = await app.store.games.of_person(request.visitor.user_id, list(app.games), 0, FINISHED_AT_FIRST)
    own = sections.in_order(request, listing.unfinished)
    offers = [
        record
        for record in listing.unfinished
        if record.stage is Stage.OPEN and sections.own_seat(request, record)
    ]
    offers += sections.open_seats(request)
    page = max(min(page, max(_pages(own, GAMES_A_PAGE), _pages(offers, MOST_OFFERS)) - 1), 0)
    entered = [] if page else await app.store.tournaments.entered_by(request.visitor.user_id)
    frames = waiting_for_ready(app.games, entered, request.visitor.user_id)
    if own[page * GAMES_A_PAGE :] or not (page or frames):
        frames.append(sections.own_games(request, own, page))
    if shown := offers[page * MOST_OFFERS :][:MOST_OFFERS]:
        frames.append(sections.offers(request, shown, first=len(own) + page * MOST_OFFERS + 1))
    frames += sections.finished(request, [] if page else listing.finished)
    paging = [Button(ids.GAMES_PAGE.id("now", str(page - 1)), msg("Previous"))] if page else []
    if own[(page + 1) * GAMES_A_PAGE :] or offers[(page + 1) * MOST_OFFERS :]:
        paging.append(Button(ids.GAMES_PAGE.id("now", str(page + 1)), msg("More games")))
    if listing.more_finished and not page:
        paging.append(Button(ids.GAMES_PAGE.id("over", "0"), msg("Older games")))
    return _with_row(frames, paging)


async def _history(request: Request, page: int) -> list[Frame]:
    skip = FINISHED_AT_FIRST + page * FINISHED_A_PAGE
    store, kinds = request.app.store, list(request.app.games)
    listing = await store.games.of_person(request.visitor.user_id, kinds, skip, FINISHED_A_PAGE)
    if not listing.finished:
        return await _overview(request, 0)
    newer = ids.GAMES_PAGE.id("over", str(page - 1)) if page else ids.GAMES_PAGE.id("now", "0")
    older = Button(
        ids.GAMES_PAGE.id("over", str(page + 1)), msg("Older games"), disabled=not listing.more_finished
    )
    return _with_row(sections.finished(request, listing.finished), [Button(newer, msg("Previous")), older])


def _pages(items: Sequence[object], size: int) -> int:
    return -(-len(items) // size)


def _with_row(frames: list[Frame], row: list[Button]) -> list[Frame]:
    *above, last = frames
    return [*above, Frame(last.text, [*last.rows, row])] if row else frames
