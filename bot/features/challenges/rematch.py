"""Rematch, on a finished game."""

from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.finding import finished_game, seat_at
from bot.core.request import Request
from bot.features.challenges import group_tables
from bot.features.challenges.inviting import invite
from bot.features.challenges.starting import play_computer
from bot.table.directory import server_or_dm
from bot.table.messages.links import go_to
from bot.table.terms import Terms
from engine.text import msg


async def rematch(request: Request, game_id: str) -> None:
    """Against a person it is a challenge, which their own tap on Rematch accepts."""
    finished = await request.reply.in_time(finished_game(request, game_id), private=False)
    record, game = finished.record, finished.game
    seat = seat_at(request, finished)
    if finished.between_people and server_or_dm(record.place) != server_or_dm(request.visitor.place):
        text = msg("Offer the rematch where you played.")  # `/games` opens a hand anywhere
        await request.reply.send(Frame(text, [[go_to(finished)]]))
        return
    if record.is_group:
        await group_tables.rematch(request, finished)
        return
    opponent = record.players[1 - seat]
    if opponent.level:
        await play_computer(request, game, game.level(opponent.level), record.size, rated=not record.friendly)
        return
    if opponent.user_id is None:
        raise Refusal(msg("Your opponent has left for good."))
    await invite(request, Terms(game, record.size, record.time_limit, not record.friendly), [opponent])
