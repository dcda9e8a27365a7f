"""Scripted Spit players who never read a rank. They do see gaps, pile sizes and the colours of buttons."""

import random
from collections.abc import Callable, Iterator
from itertools import cycle

from bot.games.spit.racer import LOCK
from engine.spit.moves import PILES
from engine.spit.view import Phase
from tests.scripted.virtual_table import Discord, Sight

FASTEST_TAP = 0.15
"""Median seconds from one tap to the next, if the answer doesn't take longer."""

Taps = Iterator[str | None]
"""Buttons, or None to let a beat pass."""


class Blind:
    """Taps as fast as answers allow. At a slap it takes the smaller pile, after `slap` seconds."""

    def __init__(
        self, discord: Discord, chance: random.Random, *, habit: Callable[["Blind"], Taps], slap: float
    ) -> None:
        self.sight: Sight
        self.seen_at = 0.0
        self.now = discord.loop.now
        self._discord = discord
        self._chance = chance
        self._taps = habit(self)
        self._slap = slap
        self._slap_at: float | None = None
        self._started = False

    def see(self, sight: Sight) -> None:
        self.sight, self.seen_at = sight, self.now()
        if sight.view.phase is not Phase.SLAP:
            self._slap_at = None
        elif self._slap_at is None:
            self._slap_at = self.now() + self._vary(self._slap)
        if not self._started:
            self._started = True
            self._beat()

    def piles(self, *, least: int) -> list[int]:
        return [pile for pile in PILES if self.sight.view.stocks[0][pile].size >= least]

    def _beat(self) -> None:
        if self._slap_at is None:
            button = next(self._taps)
        else:
            button = f"center.{self.sight.view.smaller_center}" if self.now() >= self._slap_at else None
        if button:
            self._discord.click(button)
        due = max(self.now() + self._vary(FASTEST_TAP), self._discord.answered_at)
        self._discord.loop.call_at(due, self._beat)

    def _vary(self, median: float) -> float:
        return median * self._chance.lognormvariate(0, 0.35)


def mash(_player: Blind) -> Taps:
    """Every button in turn, Spit! among them."""
    return cycle([*(f"stock.0.{pile}" for pile in PILES), "center.0", "spit"])


def sweep(player: Blind) -> Taps:
    """Along the cards whatever the lock says, never into a gap."""
    return _guess(player, waits=False, fills=False)


def sweep_with_gaps(player: Blind) -> Taps:
    """The same, but a card that turns out not to fit goes to a gap, which lifts the lock."""
    return _guess(player, waits=False, fills=True)


def wait_out(player: Blind) -> Taps:
    """Along the cards, sitting out each lock."""
    return _guess(player, waits=True, fills=False)


def wait_out_with_gaps(player: Blind) -> Taps:
    """Lifts the lock with a gap where it can, and else sits it out."""
    return _guess(player, waits=True, fills=True)


def heed_the_status(player: Blind) -> Taps:
    """As `wait_out_with_gaps`, but taps no card while its line says that nothing of its own fits."""
    for button in wait_out_with_gaps(player):
        view = player.sight.view
        yield button if button == "spit" or view.plays(0) or view.fills(0) else None


def _guess(player: Blind, *, waits: bool, fills: bool) -> Taps:
    for pile in cycle(PILES):
        while player.sight.view.may_spit:  # the button is green
            yield "spit"
        if pile not in player.piles(least=1):
            continue
        yield from _try(player, pile) if waits else [f"stock.0.{pile}"]
        gaps = [gap for gap in PILES if gap not in player.piles(least=1)]
        if fills and gaps and player.sight.locked and pile in player.piles(least=2):
            yield f"stock.0.{gaps[0]}"
            yield None
        while waits and player.sight.locked:
            yield None


def remember(player: Blind) -> Taps:
    """Also tries no card twice against the same centers, and fills gaps before it taps Spit!."""
    tried: set[object] = set()
    while True:
        before = player.sight
        view, stock = before.view, before.view.stocks[0]
        centers = (view.race, *(center.size for center in view.centers))
        untried = [pile for pile in player.piles(least=1) if (pile, stock[pile].size, centers) not in tried]
        card_selected = before.selected is not None and stock[before.selected].size > 0
        fills = view.fills(0)
        if card_selected and before.locked and fills:
            yield f"stock.0.{fills[0].gap}"
        elif before.selected is not None and not card_selected and fills:
            yield f"stock.0.{fills[-1].pile}"
        elif fills and (view.may_spit or before.locked or not untried):
            yield f"stock.0.{fills[0].gap}"
        elif view.may_spit:
            yield "spit"
        elif untried and not before.locked:
            pile = max(untried, key=lambda pile: stock[pile].size)
            tried.add((pile, stock[pile].size, centers))
            yield from _try(player, pile)
            continue
        else:
            yield None
            if not before.locked and player.now() - player.seen_at > 4 * LOCK:
                tried.clear()
            continue
        yield from _until_answered(player, before)


def _try(player: Blind, pile: int) -> Taps:
    """Tap a card and wait for the verdict. One that is selected without a lock fits both piles."""
    before = player.sight
    yield f"stock.0.{pile}"
    yield from _until_answered(player, before)
    if player.sight.selected == pile and not player.sight.locked:
        before = player.sight
        yield "center.0"
        yield from _until_answered(player, before)


def _until_answered(player: Blind, before: Sight) -> Taps:
    give_up = player.now() + LOCK
    while player.sight is before and player.now() < give_up:
        yield None


RESTLESS = (mash, sweep, sweep_with_gaps)
"""The habits that never wait. Their games are all taps, and so slow to simulate."""
