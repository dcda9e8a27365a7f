"""`/games`: a person's games everywhere, the seats they could take, and the games they have finished."""

from collections.abc import Awaitable, Callable, Sequence

from discord import app_commands

from bot.chat.buttons import PAGE, Button, ButtonKind
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.request import Request, slash
from bot.features.my_games import sections
from bot.features.my_games.queries import Listing, read_listing
from bot.features.my_games.sections import GAMES_A_PAGE
from bot.features.play import open_hand
from bot.table import button_ids as ids
from bot.table.records import Stage
from engine.text import msg

MY_GAMES = ButtonKind[()]("games")
GAMES_PAGE = ButtonKind[str, str]("gamespage", "now|over", PAGE)

MOST_OFFERS = 4
FINISHED_AT_FIRST = 2
FINISHED_A_PAGE = 5
"""These keep every page within Discord's 40 components, and the first one near a phone's screen."""


class FirstSections(list[Callable[[Request], Awaitable[list[Frame]]]]):
    """Each gives what else is waiting for the caller, for the top of the first page."""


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
    app, listing = request.app, await request.reply.in_time(_listing(request), private=True)
    waiting = [
        record
        for record in sections.in_order(request, listing.unfinished)
        if sections.awaits_caller(request, record) and app.games[record.game].pacing.waits_for_players
    ]
    if not waiting:
        raise Refusal(msg("No other game is waiting for your move."))
    button = sections.game_button(request, waiting[0], msg("Go to the table"))
    if ids.HAND.parse(button.id):
        await open_hand(request, waiting[0].id)
    else:
        await request.reply.send(Frame(sections.live_line(request, waiting[0]), [[button]]))


async def _overview(request: Request, page: int) -> list[Frame]:
    listing = await _listing(request, 0, FINISHED_AT_FIRST)
    own = sections.in_order(request, listing.unfinished)
    offers = [
        record
        for record in listing.unfinished
        if record.stage is Stage.OPEN and not record.is_seated(request.visitor.user_id)
    ]
    offers += sections.open_seats(request)
    page = max(min(page, max(_pages(own, GAMES_A_PAGE), _pages(offers, MOST_OFFERS)) - 1), 0)
    frames: list[Frame] = []
    for section in () if page else request.app.part(FirstSections):
        frames += await section(request)
    if own[page * GAMES_A_PAGE :] or not (page or frames):
        frames.append(sections.own_games(request, own, page))
    if shown := offers[page * MOST_OFFERS :][:MOST_OFFERS]:
        frames.append(sections.offers(request, shown, first=len(own) + page * MOST_OFFERS + 1))
    frames += sections.finished(request, [] if page else listing.finished)
    paging = [Button(GAMES_PAGE.id("now", str(page - 1)), msg("Previous"))] if page else []
    if own[(page + 1) * GAMES_A_PAGE :] or offers[(page + 1) * MOST_OFFERS :]:
        paging.append(Button(GAMES_PAGE.id("now", str(page + 1)), msg("More games")))
    if listing.more_finished and not page:
        paging.append(Button(GAMES_PAGE.id("over", "0"), msg("Older games")))
    return _with_row(frames, paging)


async def _history(request: Request, page: int) -> list[Frame]:
    skip = FINISHED_AT_FIRST + page * FINISHED_A_PAGE
    listing = await _listing(request, skip, FINISHED_A_PAGE)
    if not listing.finished:
        return await _overview(request, 0)
    newer = GAMES_PAGE.id("over", str(page - 1)) if page else GAMES_PAGE.id("now", "0")
    older = Button(
        GAMES_PAGE.id("over", str(page + 1)), msg("Older games"), disabled=not listing.more_finished
    )
    return _with_row(sections.finished(request, listing.finished), [Button(newer, msg("Previous")), older])


async def _listing(request: Request, skip: int = 0, count: int = 0) -> Listing:
    app, user_id = request.app, request.visitor.user_id
    return await app.database.snapshot(lambda c: read_listing(c, user_id, list(app.games), skip, count))


def _pages(items: Sequence[object], size: int) -> int:
    return -(-len(items) // size)


def _with_row(frames: list[Frame], row: list[Button]) -> list[Frame]:
    *above, last = frames
    return [*above, Frame(last.text, [*last.rows, row])] if row else frames
