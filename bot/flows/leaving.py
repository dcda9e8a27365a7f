"""Leaving a game, which always asks first and says what it will cost."""

from bot.flows.aftermath import live_table
from bot.flows.call import Call
from bot.flows.finding import seat_at, table_for
from bot.messages.frame import Frame
from bot.play import button_ids as ids
from bot.play.board import Button, Style, counted
from bot.play.table import Table
from bot.store.records import Stage
from engine.game import Seat
from engine.match import LOSING_DEFICIT


def _question(table: Table, seat: Seat, lead: str = "") -> Frame:
    if table.record.stage is Stage.OPEN:
        row = [
            Button(ids.QUIT.id(table.id, "withdraw"), "Withdraw", Style.RED),
            Button(ids.DISMISS.id(), "Keep it"),
        ]
        return Frame("Withdraw your challenge?", [row])
    if loses := table.outcome_of_leaving(seat).counts:
        behind = counted(table.match.position.cards_behind(seat), table.game.counted_cards)
        cost = "" if table.record.rated else " This game is unrated, so your rating stays."
        text = f"Leave this game? You are {behind} behind, so it **will count as a loss**.{cost}"
    else:
        why = (
            "it is paused"
            if table.state.awaits_players
            else f"you aren't {LOSING_DEFICIT} or more {table.game.counted_cards}s behind"
        )
        text = f"Leave this game? It **won't count**, since {why}."
    if table.occasion.leaving:
        text += f" {table.occasion.leaving}"
    confirm = Button(
        ids.QUIT.id(table.id, "loss" if loses else "free"), "Leave and lose" if loses else "Leave", Style.RED
    )
    return Frame(lead + text, [[confirm, Button(ids.DISMISS.id(), "Stay")]])


async def ask(call: Call, game_id: str) -> None:
    if table := await live_table(call, game_id):
        await call.reply.send(_question(table, seat_at(call, table)))


async def confirm(call: Call, game_id: str, agreed: str) -> None:
    table = table_for(call, game_id)
    seat = seat_at(call, table)
    loses = table.record.stage is Stage.LIVE and table.outcome_of_leaving(seat).counts
    if table.record.stage is Stage.LIVE and agreed == "withdraw":
        await call.reply.replace(_question(table, seat, "Your challenge has been accepted. "))
        return
    if loses and agreed != "loss":
        await call.reply.replace(_question(table, seat, "The game has moved on. "))
        return
    table.leave(seat)
    stored = table.ledger.stored()
    await call.reply.acknowledge()
    await stored
    left = "You left. " + ("It counts as a loss." if loses else "It doesn't count.")
    await call.reply.replace(Frame(left if table.record.outcome else "Your challenge is withdrawn."))


async def dismiss(call: Call) -> None:
    await call.reply.replace(Frame("Nothing has changed."))
