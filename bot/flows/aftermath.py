"""A finished game's buttons, which work from the database for as long as the message lasts."""

from collections.abc import Sequence

from bot.flows import starting
from bot.flows.call import Call
from bot.flows.finding import ELSEWHERE, OVER, seat_at, table_for
from bot.messages.frame import Frame, Picture
from bot.messages.links import go_to
from bot.messages.results import finished_game
from bot.messages.table_frames import table_frame
from bot.play.directory import venue
from bot.play.game import Page, Refusal
from bot.play.local_game import LocalGame
from bot.play.table import Table
from bot.store.records import Stage
from engine.text import msg


async def _finished(call: Call, game_id: str) -> LocalGame:
    host = call.host
    record = await host.store.games.load(game_id)
    if record is None or (record.private and record.seat_of(call.visitor.user_id) is None):
        raise Refusal(msg("I don't know that game. `/help` shows how to start one."))
    if record.private and record.stage is Stage.LIVE:
        raise Refusal(ELSEWHERE)
    if record.stage is not Stage.OVER or record.game not in host.games:
        raise Refusal(msg("That game can't be opened at the moment. It won't cost you any points."))
    return await finished_game(record, host.games[record.game], host.store, host.clock)


async def live_table(call: Call, game_id: str) -> Table | None:
    """The game behind a button. If it has ended, the tap is answered and its board becomes the result."""
    if game_id in call.host.lobby.tables:
        return table_for(call, game_id)
    await _explain_finished(call, game_id)
    return None


async def _explain_finished(call: Call, game_id: str) -> None:
    await call.reply.acknowledge()
    finished = await _finished(call, game_id)
    await call.reply.say(OVER)
    if finished.record.deal_day is not None:
        await call.host.deals.add_result(finished)
    if call.message.id == finished.record.message_id or call.message.flags.ephemeral:
        await call.reply.replace(table_frame(finished))


async def rematch(call: Call, game_id: str) -> None:
    """Against a person it is a challenge, which their own tap on Rematch accepts."""
    finished = await call.reply.in_time(_finished(call, game_id), private=False)
    record, game = finished.record, finished.game
    opponent = record.players[1 - seat_at(call, finished)]
    if opponent.level:
        await starting.play_computer(
            call, game, game.level(opponent.level), record.size, rated=not record.friendly
        )
        return
    if opponent.user_id is None:
        raise Refusal(msg("Your opponent has left for good."))
    if venue(record.place) != venue(call.visitor.place):  # `/games` opens a hand anywhere
        text = msg("Offer the rematch where you two played.")
        await call.reply.send(Frame(text, [[go_to(record)]]))
        return
    await starting.invite(call, game, opponent, record.size, record.time_limit, rated=not record.friendly)


def page_frames(pages: Sequence[Page], *, pictures: bool = True) -> list[Frame]:
    frames = [
        Frame(page.text, picture=Picture(page.draw, page.alt, f"page{number}.png") if page.draw else None)
        for number, page in enumerate(pages, 1)
    ]
    return frames if pictures else [frame.in_words() for frame in frames]


async def review(call: Call, game_id: str) -> None:
    await call.reply.think(private=True)
    finished = await _finished(call, game_id)
    seat = seat_at(call, finished)
    preferences = finished.preferences[seat]

    def compose() -> list[Frame]:
        pages = finished.game.review_pages(
            finished.match, seat, preferences.four_colour, finished.display_names
        )
        return page_frames(pages, pictures=preferences.pictures)

    await call.reply.send(*await call.host.studio.draw(call.visitor.user_id, compose))


async def replay(call: Call, game_id: str) -> None:
    await call.reply.think(private=True)
    finished = await _finished(call, game_id)
    preferences = await call.host.store.people.preferences(call.visitor.user_id)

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
    await call.reply.send(*await call.host.studio.draw(call.visitor.user_id, lambda: [frame]))
