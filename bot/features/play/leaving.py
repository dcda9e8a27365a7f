"""Leaving or resigning a game, which always asks first and says what it will cost."""

from bot.chat.buttons import DISMISS, WORD, Button, ButtonKind, Style
from bot.chat.frame import Frame, question
from bot.chat.refusal import Refusal
from bot.core.finding import live_table, seat_at, table_for
from bot.core.request import Request
from bot.table import button_ids as ids
from bot.table.messages.game_lines import heading
from bot.table.messages.status import YOU_LEFT
from bot.table.records import Stage
from bot.table.table import Table
from engine.game import Seat
from engine.match import LOSING_DEFICIT
from engine.text import joined, msg

QUIT = ButtonKind[str, str]("quit", WORD, "free|loss|withdraw|resign")
"""Confirms leaving. The last argument is what its question said would happen."""

UNRATED = msg("This game is unrated, so your rating stays.")
TOO_EARLY = msg("You can resign once both of you have moved. Until then, there is **Leave**.")


def _question(table: Table, seat: Seat, lead: str = "") -> Frame:
    if table.record.stage is Stage.OPEN:
        if table.record.is_group:
            text = _naming_the_game(msg("Give up your seat?"), table, seat)
            return question(text, QUIT.id(table.id, "withdraw"), msg("Leave"), msg("Stay"))
        text = _naming_the_game(msg("Withdraw your challenge?"), table, seat)
        return question(text, QUIT.id(table.id, "withdraw"), msg("Withdraw"), msg("Keep it"))
    loses = table.outcome_of_leaving(seat).counts
    sentences = [lead, msg("Leave this game?"), *_cost(table, seat), table.event.leaving]
    if loses:
        row = [Button(QUIT.id(table.id, "loss"), msg("Leave and lose"), Style.RED)]
    else:
        label = msg("Leave and forfeit") if table.event.forfeited else msg("Leave")
        row = [Button(QUIT.id(table.id, "free"), label, Style.RED)]
        if table.state.may_resign and not table.record.private:
            row.append(Button(ids.RESIGN.id(table.id), msg("Resign")))
    text = _naming_the_game(joined(" ", filter(None, sentences)), table, seat)
    return Frame(text, [[*row, Button(DISMISS.id(), msg("Stay"))]])


def _naming_the_game(asked: str, table: Table, seat: Seat) -> str:
    """`/leave` can mean a game in another channel, and a question can be answered much later."""
    return joined("\n-# ", [asked, heading(table, seat)])


def _cost(table: Table, seat: Seat) -> list[str]:
    """Whether leaving counts, and why."""
    if table.record.private:
        return []  # it is never rated, and its event says what leaving costs
    if table.state.goes_on_without(seat):
        return [msg("The computer takes your seat. You **can't come back**, or win.")]
    if table.record.is_group:
        return [msg("You are the last person in it, so it **ends without a result**.")]
    if table.event.forfeited and not table.outcome_of_leaving(seat).counts:
        return [msg("Your rating stays.")]
    if table.state.awaits_players:
        return [msg("It **won't count**, since it is paused.")]
    if not table.outcome_of_leaving(seat).counts:
        cards = table.game.describe_cards(LOSING_DEFICIT)
        return [msg("It **won't count**, since you are less than {cards} behind.", cards=cards)]
    cards = table.game.describe_cards(table.match.position.cards_behind(seat))
    sentences = [
        table.game.leaving_note(table.view(seat)),
        msg("You are {cards} behind, so it **will count as a loss**.", cards=cards),
    ]
    return sentences if table.record.rated else [*sentences, UNRATED]


async def ask_to_leave(request: Request, game_id: str) -> None:
    if table := await live_table(request, game_id):
        seat = seat_at(request, table)
        await request.app.sessions[game_id].borrow_token(request.reply, request.interaction)
        await request.reply.send(_question(table_for(request, game_id), seat))


async def ask_to_resign(request: Request, game_id: str) -> None:
    if not (table := await live_table(request, game_id)):
        return
    seat = seat_at(request, table)
    if not table.state.may_resign:
        raise Refusal(TOO_EARLY)
    sentences: list[str] = [msg("Resign? It **will count as a loss**, whatever the score.")]
    sentences += filter(None, ["" if table.record.rated else UNRATED, table.event.leaving])
    text = _naming_the_game(joined(" ", sentences), table, seat)
    await request.reply.send(question(text, QUIT.id(table.id, "resign"), msg("Resign and lose"), msg("Stay")))


async def confirm(request: Request, game_id: str, agreed: str) -> None:
    table = table_for(request, game_id)
    seat, live = seat_at(request, table), table.record.stage is Stage.LIVE
    loses, group = live and table.outcome_of_leaving(seat).counts, table.record.is_group
    if agreed == "resign":
        if not table.state.may_resign:
            raise Refusal(TOO_EARLY)
        table.resign(seat)
        done: str = msg("You resigned.")
    elif live and agreed == "withdraw":
        lead = msg("The game has already begun.") if group else msg("Your challenge has been accepted.")
        await request.reply.replace(_question(table, seat, lead))
        return
    elif loses and agreed != "loss":
        await request.reply.replace(_question(table, seat, msg("The game has moved on.")))
        return
    elif group:
        done = YOU_LEFT if live and table.state.goes_on_without(seat) else msg("You left the table.")
        table.leave(seat)
    else:
        table.leave(seat)
        left = msg("You left. It counts as a loss.") if loses else msg("You left. It doesn't count.")
        done = (table.event.forfeited or left) if live else msg("Your challenge is withdrawn.")
    stored = table.save_state.stored()
    await request.reply.acknowledge()
    await stored
    await request.reply.replace(Frame(done))


async def dismiss(request: Request) -> None:
    await request.reply.replace(Frame(msg("Nothing has changed.")))
