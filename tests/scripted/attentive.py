"""Scripted Spit players. They sit in seat 0, and know only what delivered frames show."""

import random
from collections.abc import Sequence

from bot.chat.clock import Alarm
from engine.spit.moves import Fill, Move, Play, Slap, Spit
from engine.spit.view import Phase, SpitView
from tests.scripted.virtual_table import Discord, Sight

SPREAD = 0.35
"""The standard deviation of the logarithm of every time a player takes."""

FINGER = 0.4
"""Median seconds between the two taps of one move."""

COMMITTED = 0.2
"""Seconds before a tap in which it is too late to hold it back."""

PATIENCE = 5.0
"""Seconds after which a move that no frame has shown is thought about afresh."""


class Attentive:
    """Spots a move, thinks about it for a log-normal time, taps it, and looks for the result.

    Frames that leave the move possible don't disturb the thought. One that spoils it starts a new one.
    """

    def __init__(self, discord: Discord, chance: random.Random, *, think: float) -> None:
        self._discord = discord
        self._chance = chance
        self._think = think
        self._alarm = Alarm(discord.loop, self._wake)
        self._sight: Sight
        self._aim: tuple[Move, SpitView] | None = None
        """The move in mind, and the table it was spotted on."""
        self._taps: list[str] | None = None
        """None while thinking; then the taps still to make."""

    def see(self, sight: Sight) -> None:
        self._sight, now = sight, self._discord.loop.now()
        if self._taps:
            return
        if self._aim and _still_possible(*self._aim, sight.view):
            move = self._aim[0]
            if self._taps == [] and isinstance(move, Play) and self._needs_center(move):
                self._taps = [f"center.{move.center}"]
                self._tap_after(self._vary(FINGER))
            return
        if self._taps is None and self._alarm.due is not None and self._alarm.due - now < COMMITTED:
            assert self._aim
            self._taps = self._taps_for(*self._aim)[:1]
        else:
            self._spot()

    def _needs_center(self, move: Play) -> bool:
        """Whether the card turned out to fit both piles, and now waits to be told which."""
        assert self._aim
        card = self._aim[1].stocks[0][move.pile].top
        return self._sight.selected == move.pile and len(self._aim[1].centers_taking(card)) == 1

    def _spot(self) -> None:
        view = self._sight.view
        moves = obvious_moves(view)
        self._aim = (self._chance.choice(moves), view) if moves else None
        self._taps = None
        if self._aim:
            self._tap_after(self._vary(self._think))
        else:
            self._alarm.set(None)

    def _wake(self) -> None:
        assert self._aim
        move, view = self._aim[0], self._sight.view
        if self._taps == []:
            self._spot()
            return
        if self._taps is None:
            self._aim = move, view
            self._taps = self._taps_for(move, view)
        self._discord.click(self._taps.pop(0))
        if self._taps:
            self._tap_after(self._vary(FINGER))
        elif _still_possible(*self._aim, view):
            self._tap_after(PATIENCE)
        else:
            self._spot()

    def _taps_for(self, move: Move, view: SpitView) -> list[str]:
        match move:
            case Play(pile, center) if len(view.centers_taking(view.stocks[0][pile].top)) > 1:
                return [f"stock.0.{pile}", f"center.{center}"][self._sight.selected == pile :]
            case Play(pile):
                return [f"stock.0.{pile}"]
            case Fill(_, gap) if (
                self._sight.selected is not None and view.stocks[0][self._sight.selected].size
            ):
                return [f"stock.0.{gap}"]
            case Fill(pile, gap):
                return [f"stock.0.{gap}", f"stock.0.{pile}"][self._sight.selected is not None :]
            case Slap(center):
                return [f"center.{center}"]
            case _:
                return ["spit"]

    def _vary(self, median: float) -> float:
        return median * self._chance.lognormvariate(0, SPREAD)

    def _tap_after(self, delay: float) -> None:
        self._alarm.set(max(self._discord.loop.now() + delay, self._discord.answered_at))


def obvious_moves(view: SpitView) -> Sequence[Move]:
    """The smaller pile at a slap; else any card that fits; else any way to fill a gap; else Spit!."""
    if view.phase is Phase.SLAP:
        return [Slap(view.smaller_center)]
    return view.plays(0) or view.fills(0) or ([Spit()] if view.may_spit else [])


def _still_possible(move: Move, then: SpitView, now: SpitView) -> bool:
    match move:
        case Play(pile) | Fill(pile) if then.stocks[0][pile] != now.stocks[0][pile]:
            return False
        case Spit() if now.last is not then.last and now.last and isinstance(now.last.move, Spit):
            return False
        case _:
            return move in now.legal_moves(0)
