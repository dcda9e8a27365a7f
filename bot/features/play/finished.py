"""Review and Replay, which work from the database for as long as their message lasts."""

from collections.abc import Callable, Sequence

from bot.chat.buttons import UNKNOWN_BUTTON
from bot.chat.frame import Frame, Picture
from bot.chat.refusal import Refusal
from bot.core.finding import finished_game, seat_at
from bot.core.request import Request
from bot.table.game import Page
from bot.table.messages.game_lines import everyone
from engine.text import msg


def page_frames(pages: Sequence[Page], *, pictures: bool = True) -> list[Frame]:
    frames = [
        Frame(page.text, picture=Picture(page.draw, page.alt, f"page{number}.png") if page.draw else None)
        for number, page in enumerate(pages, 1)
    ]
    return frames if pictures else [frame.in_words() for frame in frames]


async def review(request: Request, game_id: str) -> None:
    await request.reply.think(private=True)
    finished = await finished_game(request, game_id)
    if finished.record.is_group:
        raise Refusal(UNKNOWN_BUTTON)
    seat = seat_at(request, finished)
    preferences = finished.preferences[seat]

    def compose() -> list[Frame]:
        pages = finished.game.look_back.review(
            finished.match, seat, preferences.four_colour, finished.display_names
        )
        return page_frames(pages, pictures=preferences.pictures)

    await _send_drawn(request, compose)


async def replay(request: Request, game_id: str) -> None:
    await request.reply.think(private=True)
    finished = await finished_game(request, game_id)
    preferences = await request.app.people.preferences(request.visitor.user_id)

    def animate() -> bytes:
        views = [position.observe(None) for position in finished.match.positions()]
        return finished.game.look_back.replay(
            [*views[:-1], finished.view(None)], preferences.four_colour, finished.display_names
        )

    picture = Picture(animate, msg("An animation of the whole game, as onlookers saw it."), "replay.gif")
    frame = Frame(msg("Replay: {players}", players=everyone(finished.record)), picture=picture)
    await _send_drawn(request, lambda: [frame])


async def _send_drawn(request: Request, compose: Callable[[], list[Frame]]) -> None:
    frames = await request.app.render_queue.draw(request.visitor.user_id, compose, await request.language())
    await request.reply.send(*frames)
