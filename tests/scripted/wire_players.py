"""Scripted players for the wire simulator, who know nothing but what their message shows.

table = await ann.run(channel, "spit", level="Hard").reply()
await play_spit(ann, table, pause=0.5)
"""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.chat.buttons import Style
from bot.table.board import SEAT_MARKS
from engine.cards import JOKER, KING, QUEEN, RANK_LABELS
from tests.wire import Button, Interaction, Message, User

OnTap = Callable[[Interaction, float | None], object]
"""Hears of each tap, with the seconds until the message next changed, or None if it didn't."""

PATIENCE = 3.0
"""Seconds a player waits for a tap's frame before looking again."""


def is_over(message: Message) -> bool:
    return any(button.label == "Replay" for button in message.buttons)


def _rank(button: Button) -> int | None:
    return RANK_LABELS.index(button.label) if button.label in RANK_LABELS else None


# Spit


def spit_tap(table: Message, seat: int, name: str) -> Button | None:
    """The next tap of the player of that name, if they have one."""
    if len(table.rows) < 4:
        return None
    (left, spit, right), stock = table.rows[1], table.rows[0 if seat else 2]
    if "⏸️" in table.text:
        return stock[0] if name[:6] in table.text.partition("⏸️")[2] else None
    if left.style == Style.RED:
        return min(left, right, key=lambda center: int(center.label))
    if stock[0].style == Style.RED:
        return None
    tap = _spit_card(table, seat, (left, right))
    asked = f"{SEAT_MARKS[seat]} Ready" in table.text or "is coming" in table.text
    return tap or (spit if spit.style == Style.GREEN and not asked else None)


def _spit_card(table: Message, seat: int, centers: tuple[Button, Button]) -> Button | None:
    stock = table.rows[0 if seat else 2]
    tops = {center: rank for center in centers if (rank := _rank(center))}
    gaps = [pile for pile in stock if pile.label == "·"]
    covering = _covering(table, seat) if gaps and tops else []
    if covering and any(gap.style == Style.GREEN for gap in gaps):
        return stock[covering[0]]
    for pile in sorted(stock, key=lambda pile: pile.style != Style.GREEN):
        if rank := _rank(pile):
            for center, top in tops.items():
                if (rank - top) % KING in (1, KING - 1):
                    return center if pile.style == Style.GREEN else pile
    return gaps[0] if covering else None


def _covering(table: Message, seat: int) -> list[int]:
    """The stock piles of more than one card, which only the picture shows, or the words in its place."""
    if not table.has_picture:
        sizes = re.findall(r"piles of ([\d ]+)", table.text)[1 - seat].split()
        return [index for index, size in enumerate(sizes) if int(size) > 1]
    piles = re.findall(r"'s stock: (.*)", table.pictures[0].alt)[1 - seat].split(", ")
    return [index for index, pile in enumerate(piles) if " over " in pile]


async def play_spit(
    user: User, table: Message, seat: int = 0, *, pause: float = 0.5, on_tap: OnTap | None = None
) -> None:
    """Play to the end, with at least `pause` seconds from one tap to the next. The challenger has seat 0."""
    await _play(user, table, table, lambda: spit_tap(table, seat, user.name), pause, on_tap)


# Spite & Malice


def _spite_rows(panel: Message) -> tuple[Sequence[Button], Sequence[Sequence[Button]]]:
    """A partner's cards, if there is one, and the five rows that every panel has."""
    return (panel.rows[1], panel.rows[2:7]) if len(panel.rows[0]) == 1 else ((), panel.rows[:5])


def spite_tap(panel: Message) -> Button | None:
    """The next tap of someone who plays whatever fits, the side card first; None if it isn't their turn."""
    if len(panel.rows) < 5:
        return None
    partners, ((_, *centers), (_, side, _), holds, _, hand) = _spite_rows(panel)
    if all(card.style == Style.GREY for card in (side, *holds, *hand, *partners)):
        return None
    if centers[0].style == Style.GREEN:
        return min(centers, key=lambda center: ((_rank(side) or 0) - (_rank(center) or 0)) % QUEEN)
    if all(hold.style == Style.GREEN for hold in holds):
        dropped = next(_rank(card) or 0 for card in hand if card.style == Style.GREEN)
        return min(holds, key=lambda hold: ((_rank(hold) or dropped + 2) - dropped) % KING)
    wanted = {JOKER, *map(_rank, centers)}
    fitting = (card for card in (side, *partners, *hand, *holds) if _rank(card) in wanted)
    return next(fitting, None) or max(hand, key=lambda card: _rank(card) or 0)


async def open_hand(user: User, table: Message) -> Message:
    """Where this player's buttons are: a private panel, or against the computer the table itself."""
    while table.rows[-1][0].label == "My hand":
        with suppress(TimeoutError):
            panel = await user.click(table, "My hand").reply(PATIENCE)
            return await panel.until(lambda panel: panel.rows, PATIENCE)
        await asyncio.sleep(0.2)
    return table


async def gather(people: Sequence[User], table: Message) -> None:
    """All but the first join the group's table that the first has opened, who then starts it."""

    def waiting(table: Message) -> bool:
        return any(button.label == "Start" for button in table.buttons)

    while waiting(table):
        who = next((each for each in people[1:] if f"**{each.name}**" not in table.text), people[0])
        changed = table.changed(PATIENCE)
        await who.click(
            table, "Start" if who is people[0] else table.rows[0][-1 if len(table.rows) > 1 else 0]
        )
        with suppress(TimeoutError):
            await changed


async def play_spite(user: User, table: Message, *, pause: float = 0.5, on_tap: OnTap | None = None) -> None:
    """Play a game that has begun to the end, with at least `pause` seconds from one tap to the next."""
    panel = await open_hand(user, table)

    def choose() -> Button | None:
        tap = spite_tap(panel)
        # A restart loses a panel's token, so the panel stands still until it is tapped.
        left_behind = time.monotonic() - table.frame.at > PATIENCE / 3
        if (
            tap is None
            and left_behind
            and re.search(rf"\*\*{user.name[:6]}.*'s turn", table.text)
            and len(panel.rows) >= 4
        ):
            return _spite_rows(panel)[1][0][1]
        return tap

    await _play(user, table, panel, choose, pause, on_tap)


async def _play(
    user: User,
    table: Message,
    panel: Message,
    choose: Callable[[], Button | None],
    pause: float,
    on_tap: OnTap | None,
) -> None:
    while not is_over(table) and not is_over(panel):
        if (button := choose()) is None:
            with suppress(TimeoutError):
                await panel.changed(PATIENCE / 2)
            continue
        version = panel.version
        click = await user.click(panel, button)
        if click.answered:
            with suppress(TimeoutError):
                await panel.until(lambda panel: panel.version > version, PATIENCE)  # noqa: B023 - awaited here
        if on_tap:
            on_tap(click, panel.frame.at - click.sent_at if panel.version > version else None)
        await asyncio.sleep(max(click.sent_at + pause - time.monotonic(), 0))
