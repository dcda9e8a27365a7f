"""Playing: taps, typed moves, the private hand, and posting a table again."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from bot.flows.aftermath import live_table
from bot.flows.call import Call
from bot.flows.finding import public_screen, seat_at, table_for
from bot.flows.starting import show_table
from bot.messages.layout import rows_of
from bot.messages.screens import Screen
from bot.messages.table_frames import has_panels, paused, verdict
from bot.play.board import Button, Rows
from bot.play.game import Choice, Refusal
from bot.play.table import Table
from bot.store.records import Stage
from engine.game import AmbiguousMove, IllegalMove, Seat, UnreadableMove

OUTDATED = "That was out of date, so nothing was played. This is the table now."


async def tap(call: Call, game_id: str, button: str) -> None:
    if not (table := await live_table(call, game_id)):
        return
    if (aside := table.controls.aside(button)) is not None:
        await _lend_token(call, table)
        await call.reply.in_time(table.ledger.stored(), private=True)
        await call.reply.say(aside)
        return
    seat, screens = seat_at(call, table), call.host.screens[game_id]
    # A server can make a user-installed app's replies private, the table among them.
    on_panel = (
        call.message.flags.ephemeral and has_panels(table) and call.message.id != table.record.message_id
    )
    screen = screens.panel(seat, call.message.id) if on_panel else public_screen(call, table)
    screens.check_permissions(call.interaction)
    screens.reopen_channel()
    screens.pings.seen(seat)
    act: Callable[[], None] = partial(_act, table, seat, button)
    screen.remark = ""
    if not table.game.realtime and _outdated(call, screen, f"tap:{game_id}:{button}"):
        screen.remark, act = OUTDATED, screen.writer.refresh
    elif table.game.realtime and table.between_people:
        act = partial(screens.arrivals.add, call.interaction.id, act)
    await screen.answer(call.reply, act)


def _act(table: Table, seat: Seat, button: str) -> None:
    if table.record.stage is not Stage.LIVE:
        return
    if table.absent:
        table.attend(seat)
    else:
        table.controls.tap(seat, button)


def _outdated(call: Call, screen: Screen, clicked: str) -> bool:
    """Whether the player was looking at something other than the table as it is.

    While a frame is on its way it is enough that the clicked button is unchanged, so that quick taps count.
    """
    writer = screen.writer
    saw, current = writer.shown.rows if writer.shown else rows_of(call.message), screen.frame().rows
    if writer.shown and writer.catching_up:
        return _find(saw, clicked) != _find(current, clicked)
    return _board_buttons(saw) != _board_buttons(current)


def _board_buttons(rows: Rows) -> list[Button]:
    return [button for button in chain(*rows) if button.id.startswith("tap:")]


def _find(rows: Rows, button_id: str) -> Button | None:
    return next((button for button in chain(*rows) if button.id == button_id), None)


async def _lend_token(call: Call, table: Table) -> None:
    """With no channel route, a click on the public table is the only way to edit it, so use this one.

    What the click asked for then comes as a follow-up.
    """
    if not table.record.place.bot_present and call.message.id == table.record.message_id:
        screen = public_screen(call, table)
        await screen.answer(call.reply, screen.writer.refresh)


async def open_hand(call: Call, game_id: str) -> None:
    if not (table := await live_table(call, game_id)):
        return
    seat, screens = seat_at(call, table), call.host.screens[game_id]
    screens.pings.seen(seat)
    screens.reopen_channel()
    await _lend_token(call, table)
    route = await call.reply.private_message()
    writer = screens.panel(seat, route.message_id).writer
    writer.offer(route)
    writer.refresh()


async def repost(call: Call, game_id: str) -> None:
    """Post the caller's game again, here."""
    table, lobby, place = table_for(call, game_id), call.host.lobby, call.visitor.place
    seat = seat_at(call, table)
    for person in table.people:
        user_id = table.record.players[person].user_id
        if user_id and table.seats(user_id):
            lobby.require_room(
                user_id, place, besides=table, who="You" if person == seat else table.names[person]
            )
    if table.record.stage is Stage.LIVE:
        table.view(seat)  # a damaged game is refused here, privately
    await call.reply.think(private=False)
    show_table(call, table_for(call, game_id))
    call.host.screens[game_id].pings.seen(seat)


def legal_moves(call: Call, typed: str) -> list[Choice]:
    """The caller's moves that go with what they have typed so far, or all of them if none does."""
    choices: list[Choice] = []
    for table in call.host.lobby.meant_by(call.visitor):
        if table.record.stage is Stage.LIVE:
            call.host.screens[table.id].stir()
            seat = seat_at(call, table)
            choices += table.game.choices(table.view(seat), seat)
    choices = list(dict.fromkeys(choices))
    return [choice for choice in choices if choice.begun_by(typed)] or choices


async def play_typed(call: Call, game_id: str, text: str) -> None:
    table = table_for(call, game_id)
    seat = seat_at(call, table)
    if table.record.stage is Stage.OPEN:
        raise Refusal("The game hasn't begun: it is still waiting for an opponent.")
    screens = call.host.screens[game_id]
    screens.pings.seen(seat)
    if table.absent:
        table.attend(seat)
        raise Refusal(paused(table) if table.absent else "The pause is over. Look at the table, then move.")
    view = table.view(seat)
    # A client sends a choice's words instead of its value if the text box was touched after picking it.
    text = {choice.words: choice.typed for choice in table.game.choices(view, seat)}.get(text, text)
    try:
        told = table.controls.make(seat, table.game.read_typed(text, view, seat))
    except UnreadableMove as error:
        raise Refusal(f"I can't read that as a move. {error}") from None
    except AmbiguousMove as error:
        raise Refusal(f"That could mean more than one move. {error}") from None
    except IllegalMove as error:
        raise Refusal(f"That move isn't allowed. {error}") from None
    stored = table.ledger.stored()
    await call.reply.think(private=True)
    await stored
    if table.record.outcome:
        told += f"\n{verdict(table)}"
    elif not screens.public.writer.reachable:
        told += "\n-# I can't update the table's message. `/table` posts it again."
    await call.reply.say(told)
