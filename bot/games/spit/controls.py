"""What a tap on the Spit table does."""

from collections import deque
from itertools import pairwise
from typing import NamedTuple

from bot.chat.buttons import UNKNOWN_BUTTON
from bot.chat.clock import Alarm
from bot.chat.refusal import Refusal
from bot.games.spit import board, buttons, wording
from bot.games.spit.racer import DOUBLE_TAP, NOTE_TIME, OVERLOOKED, Racer
from bot.table.access import GameAccess
from bot.table.board import Board
from bot.table.game import Hint
from engine.game import SEATS, IllegalMove, Seat, Undo
from engine.spit.computer import choose
from engine.spit.moves import Fill, Move, Play, Slap, Spit
from engine.spit.view import Phase, SpitView, connects
from engine.text import msg

STILL_ON_SCREEN = 2.0
"""Seconds after a frame is replaced in which a tap may still be aimed at it."""

TIME_TO_FILL_GAP = 3.0
"""Seconds a person gets to fill a gap before their opponent's Spit! goes ahead."""


class _Locked(IllegalMove):
    """A refusal whose note goes when the player's lock lifts."""


class Seen(NamedTuple):
    """A view that a delivered frame showed, and when."""

    view: SpitView
    at: float


class SpitControls:
    """Judges taps against what frames have shown, so that lag and slips cost nothing and guessing does."""

    def __init__(self, table: GameAccess[SpitView, Move]) -> None:
        self._table = table
        self._racers = (Racer(), Racer())
        self._seen: deque[Seen] = deque()
        self._spit_alarm = Alarm(table.steady_clock, self._spit_if_due)
        self._redraw_alarm = Alarm(table.steady_clock, table.tick)

    @property
    def _view(self) -> SpitView:
        return self._table.view(None)

    @property
    def _now(self) -> float:
        return self._table.steady_clock.now()

    @property
    def _caught_up(self) -> bool:
        """Whether the last frame delivered shows the table as it is."""
        return bool(self._seen) and self._seen[-1].view is self._view

    def board(self, viewer: Seat | None) -> Board:
        return board.build(self._table, self._view, self._racers)

    def aside(self, button: str) -> None:
        return None

    def owes_move(self, seat: Seat) -> bool:
        """Someone who has asked for a Spit! has done their part, and the computer never taps it."""
        table, view = self._table, self._view
        if seat == 1 and not table.between_people:
            return choose(view, seat) is not None or self._racers[0].wants_spit(view)
        return table.rules_await(seat) and not self._racers[seat].wants_spit(view)

    def shown(self, view: SpitView) -> None:
        now = self._now
        if not self._seen or self._seen[-1].view is not view:
            self._seen.append(Seen(view, now))
        while len(self._seen) > 1 and self._seen[1].at < now - STILL_ON_SCREEN:
            self._seen.popleft()
        for seat in self._table.people:
            racer = self._racers[seat]
            if not self._table.in_play or not view.plays(seat):
                racer.could_play_since = None
            elif racer.could_play_since is None and view.stocks[seat] == self._view.stocks[seat]:
                racer.could_play_since = now
        self._spit_if_due()
        self._plan_redraw()

    def tap(self, seat: Seat, button: str) -> None:
        self._racers[seat].note = ""
        try:
            if stock := buttons.STOCK.parse(button):
                owner, pile = stock
                if owner != seat:
                    raise IllegalMove(
                        msg("Yours is the **top** row.") if seat else msg("Yours is the **bottom** row.")
                    )
                self._tap_stock(seat, pile)
            elif center := buttons.CENTER.parse(button):
                self._tap_center(seat, *center)
            elif button == buttons.SPIT.id():
                self._ask_spit(seat)
            else:
                raise Refusal(UNKNOWN_BUTTON)
        except IllegalMove as refusal:
            racer = self._racers[seat]
            until = racer.locked_until if isinstance(refusal, _Locked) else self._now + NOTE_TIME
            racer.set_note(self._view, seat, refusal.text, until)
        self._redraw()

    def make(self, seat: Seat, move: Move | Undo | Hint) -> str:
        """A typed play is judged as a tap on that card is, so a miss locks the player."""
        assert not isinstance(move, Undo | Hint), "typed.read refuses these"
        before, self._racers[seat].note = self._view, ""
        try:
            if isinstance(move, Spit):
                self._ask_spit(seat)
            elif isinstance(move, Play):
                self._try_card(seat, move.pile, move.center)
            else:
                self._move(seat, move)
        finally:
            self._redraw()
        if self._view is before and self._racers[seat].wants_spit(before):
            return msg("Spit! comes as soon as your opponent is ready.")
        return wording.happened(self._view, self._table.names)

    # Taps

    def _tap_stock(self, seat: Seat, pile: int) -> None:
        racer, view, now = self._racers[seat], self._view, self._now
        slip = racer.last_tap[0] == pile and now - racer.last_tap[1] < DOUBLE_TAP
        if not slip:
            racer.last_tap = (pile, now)
        self._require_race()
        stock, selected = view.stocks[seat], racer.selected(view, seat, now)
        card_chosen = selected is not None and stock[selected].size > 0
        if slip and (selected == pile or not view.centers_taking(stock[pile].top)):
            return
        if selected == pile and not self._became_playable(seat, pile):
            racer.selection = None
        elif stock[pile].size and selected is not None and not card_chosen:
            self._move(seat, Fill(pile, selected))
        elif stock[pile].size:
            self._try_card(seat, pile)
        elif selected is not None and card_chosen:
            self._move(seat, Fill(selected, pile))
        elif not view.fills(seat):
            raise IllegalMove(msg("No card is left to uncover."))
        else:
            racer.select(pile, stock[pile], now)

    def _became_playable(self, seat: Seat, pile: int) -> bool:
        """Whether the centers have changed so that a tap on the selected card should try it again."""
        fits = len(self._view.centers_taking(self._view.stocks[seat][pile].top))
        return fits == 1 or (fits > 1 and not self._racers[seat].choosing_center)

    def _tap_center(self, seat: Seat, center: int) -> None:
        view = self._view
        if view.phase is Phase.SLAP:
            self._move(seat, Slap(center))
            return
        if view.phase is Phase.READY and any(frame.phase is Phase.SLAP for frame in self._on_screen()):
            return  # a slap that came second, or twice
        self._require_race()
        selected = self._racers[seat].selected(view, seat, self._now)
        if selected is None or not view.stocks[seat][selected].size:
            raise IllegalMove(msg("That's a center, not yours."))
        self._try_card(seat, selected, center)

    def _try_card(self, seat: Seat, pile: int, center: int | None = None) -> None:
        racer, view, now = self._racers[seat], self._view, self._now
        self._require_shown(seat, pile)
        stack = view.stocks[seat][pile]
        centers = view.centers_taking(stack.top)
        racer.choosing_center = False
        if not centers:
            too_late = any(
                frame.centers_taking(stack.top)
                for frame in self._on_screen()
                if frame.stocks[seat][pile] == stack
            )
            if not too_late:
                racer.lock(now)
            racer.selection = None
            if any(fill.pile == pile for fill in view.fills(seat)):
                racer.select(pile, stack, now)
            if too_late:
                raise IllegalMove(msg("Just too late for {card}.", card=stack.top))
            raise _Locked(wording.fits_nothing(view, stack, movable=racer.selection is not None))
        if center is None and len(centers) == 1:
            center = centers[0]
        if center is None:
            self._require_unlocked(seat)
            racer.select(pile, stack, now)
            racer.choosing_center = True
        else:
            self._move(seat, Play(pile, center))

    # Guards

    def _on_screen(self) -> list[SpitView]:
        """The frames that a tap arriving now may have been aimed at."""
        recent, seen = self._now - STILL_ON_SCREEN, list(self._seen)
        return [old.view for old, new in pairwise(seen) if new.at >= recent] + [
            last.view for last in seen[-1:]
        ]

    def _require_race(self) -> None:
        if self._view.phase is Phase.READY:
            raise IllegalMove(msg("The race hasn't begun."))
        if self._view.phase is Phase.SLAP:
            raise IllegalMove(wording.SLAP)

    def _require_shown(self, seat: Seat, pile: int) -> None:
        view, shown = self._view, self._seen[-1].view if self._seen else None
        if not shown or (shown.race, shown.stocks[seat][pile]) != (view.race, view.stocks[seat][pile]):
            raise IllegalMove(msg("That card was still turning."))

    def _require_unlocked(self, seat: Seat) -> None:
        if self._now < self._racers[seat].locked_until:
            raise _Locked(wording.LOCKED)

    def _move(self, seat: Seat, move: Play | Fill | Slap) -> None:
        racer, now = self._racers[seat], self._now
        since = racer.could_play_since
        if isinstance(move, Slap):
            if self._view.phase is Phase.SLAP and not self._caught_up:
                raise IllegalMove(wording.SLAP)
            since = self._seen[-1].at if self._seen else None
        else:
            self._require_shown(seat, move.pile)
        if isinstance(move, Play):
            self._require_unlocked(seat)
            card, top = self._view.stocks[seat][move.pile].top, self._view.centers[move.center].top
            if not connects(card, top):
                racer.selection = None
                raise IllegalMove(
                    msg("{card} doesn't fit {top}.", card=card, top=top)
                    if top
                    else msg("That center is closed.")
                )
        else:
            racer.selection = None
        if isinstance(move, Fill) and (stack := self._view.stocks[seat][move.pile]).size == 1:
            raise IllegalMove(msg("{card} covers nothing.", card=stack.top))
        self._table.move(seat, move, None if since is None or isinstance(move, Fill) else now - since)
        racer.selection, racer.could_play_since = None, None
        if isinstance(move, Fill):
            if racer.last_tap[0] == move.gap:  # the card that caused the lock went to the gap
                racer.cancel_last_miss(now)
            racer.last_tap = (racer.last_tap[0], now)

    # Spit!

    def _ask_spit(self, seat: Seat) -> None:
        view = self._view
        if view.last and isinstance(view.last.move, Spit) and self._just_spat():
            return
        if view.plays(seat):
            raise IllegalMove(msg("Not yet: one of yours fits."))
        if view.plays(1 - seat):
            raise IllegalMove(msg("Not yet: one of theirs fits."))
        self._table.require_legal(seat, Spit())
        self._racers[seat].ask_spit(view)
        self._spit_if_due()
        if self._view is view:
            self._table.touch()  # their clock stops while they wait

    def _just_spat(self) -> bool:
        """Whether a tap on Spit! now is a double tap, or the slower of two."""
        if not self._caught_up:
            return True
        return not self._view.may_spit and self._now - self._seen[-1].at < DOUBLE_TAP

    def _spit_if_due(self) -> None:
        """Spit for whoever asked, once the opponent is ready or has had their moment to fill a gap."""
        table, view = self._table, self._view
        self._spit_alarm.set(None)
        asking = [seat for seat in SEATS if self._racers[seat].wants_spit(view)]
        if not asking or not table.in_play:
            return
        other = 1 - asking[0]
        if other in table.people and other not in asking and view.phase is Phase.READY:
            return
        if other not in asking and view.fills(other):
            if other not in table.people or not self._caught_up:
                return
            if (due := self._seen[-1].at + TIME_TO_FILL_GAP) > table.steady_clock.now():
                self._spit_alarm.set(due)
                return
        for seat in asking:
            self._racers[seat].spit_at = None
            table.refill_clock(seat)
        table.move(asking[0], Spit())

    # Frames that time alone makes necessary

    def _redraw(self) -> None:
        self._plan_redraw()
        self._table.redraw()

    def _plan_redraw(self) -> None:
        times = []
        for racer in self._racers:
            times += [racer.locked_until, *([racer.note_until] if racer.note else [])]
            if racer.selection:
                times.append(racer.selected_until)
            if racer.could_play_since is not None:
                times.append(racer.could_play_since + OVERLOOKED)
        if self._seen and self._view.may_spit:
            times.append(self._seen[-1].at + OVERLOOKED)
        now = self._now
        self._redraw_alarm.set(min((time for time in times if time > now), default=None))
