"""A finished game's buttons, which work from the database for as long as the message lasts."""

from collections.abc import Sequence

from bot.chat.frame import Frame, Picture
from bot.core.finding import ELSEWHERE, OVER, seat_at, table_for
from bot.core.request import Request
from bot.features.challenges import starting
from bot.table.directory import server_or_dm
from bot.table.game import Page, Refusal
from bot.table.local_game import LocalGame
from bot.table.messages.links import go_to
from bot.table.messages.results import finished_game
from bot.table.messages.table_frames import table_frame
from bot.table.records import Stage
from bot.table.table import Table
from engine.text import msg


async def _finished(request: Request, game_id: str) -> LocalGame:
    app = request.app
    record = await app.store.games.load(game_id)
    if record is None or (record.private and record.seat_of(request.visitor.user_id) is None):
        raise Refusal(msg("I don't know that game. `/help` shows how to start one."))
    if record.private and record.stage is Stage.LIVE:
        raise Refusal(ELSEWHERE)
    if record.stage is not Stage.OVER or record.game not in app.games:
        raise Refusal(msg("That game can't be opened at the moment. It won't cost you any points."))
    return await finished_game(record, app.games[record.game], app.store, app.clock)


async def live_table(request: Request, game_id: str) -> Table | None:
    """The game behind a button. If it has ended, the tap is answered and its board becomes the result."""
    if game_id in request.app.lobby.tables:
        return table_for(request, game_id)
    await _explain_finished(request, game_id)
    return None


async def _explain_finished(request: Request, game_id: str) -> None:
    await request.reply.acknowledge()
    finished = await _finished(request, game_id)
    await request.reply.say(OVER)
    if finished.record.deal_day is not None:
        await request.app.deals.add_result(finished)
    if request.message.id == finished.record.message_id or request.message.flags.ephemeral:
        await request.reply.replace(table_frame(finished))


async def rematch(request: Request, game_id: str) -> None:
    """Against a person it is a challenge, which their own tap on Rematch accepts."""
    finished = await request.reply.in_time(_finished(request, game_id), private=False)
    record, game = finished.record, finished.game
    opponent = record.players[1 - seat_at(request, finished)]
    if opponent.level:
        await starting.play_computer(
            request, game, game.level(opponent.level), record.size, rated=not record.friendly
        )
        return
    if opponent.user_id is None:
        raise Refusal(msg("Your opponent has left for good."))
    if server_or_dm(record.place) != server_or_dm(request.visitor.place):  # `/games` opens a hand anywhere
        text = msg("Offer the rematch where you two played.")
        await request.reply.send(Frame(text, [[go_to(record)]]))
        return
    await starting.invite(request, game, opponent, record.size, record.time_limit, rated=not record.friendly)


def page_frames(pages: Sequence[Page], *, pictures: bool = True) -> list[Frame]:
    frames = [
        Frame(page.text, picture=Picture(page.draw, page.alt, f"page{number}.png") if page.draw else None)
        for number, page in enumerate(pages, 1)
    ]
    return frames if pictures else [frame.in_words() for frame in frames]


async def review(request: Request, game_id: str) -> None:
    await request.reply.think(private=True)
    finished = await _finished(request, game_id)
    seat = seat_at(request, finished)
    preferences = finished.preferences[seat]

    def compose() -> list[Frame]:
        pages = finished.game.review_pages(
            finished.match, seat, preferences.four_colour, finished.display_names
        )
        return page_frames(pages, pictures=preferences.pictures)

    await request.reply.send(*await request.app.render_queue.draw(request.visitor.user_id, compose))


async def replay(request: Request, game_id: str) -> None:
    await request.reply.think(private=True)
    finished = await _finished(request, game_id)
    preferences = await request.app.store.people.preferences(request.visitor.user_id)

    def animate() -> bytes:
        views = [position.observe(None) for position in finished.match.positions()]
        return finished.game.animation(
            [*views[:-1], finished.view(None)], preferences.four_colour, finished.display_names
        )

    picture = Picture(animate, msg("An animation of the whole game, as onlookers saw it."), "replay.gif")
    frame = Frame(
        msg(
            "Replay: 🔵 **{first}** against 🟠 **{second}**",
            first=finished.names[0],
            second=finished.names[1],
        ),
        picture=picture,
    )
    await request.reply.send(*await request.app.render_queue.draw(request.visitor.user_id, lambda: [frame]))
