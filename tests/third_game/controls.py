"""Step 3, the buttons. They use nothing but `GameAccess`."""

from bot.chat.buttons import Button, Style
from bot.chat.clock import Alarm
from bot.table.board import Board
from engine.game import SEATS, IllegalMove
from tests.third_game import pictures

NOTE_LASTS = 10


class ClimbControls:
    def __init__(self, table):
        self._table = table
        self._notes = {}
        self._note_until = 0
        self._note_alarm = Alarm(table.steady_clock, table.tick)
        self._shown_at = None

    def board(self, viewer):
        table, view = self._table, self._table.view(viewer)
        waiting = " and ".join(table.names[seat] for seat in SEATS if self.owes_move(seat))
        notes = self._notes if table.steady_clock.now() < self._note_until else {}
        helped = ", with help" if table.hinted else ""
        return Board(
            scores=[f"holds {count} cards" for count in view.counts],
            happened=f"Climbed {view.climbed}{helped}.",
            prompt=f"Up to {waiting}.",
            note=notes.get(viewer, "") if view.secret_hands else " ".join(notes.values()),
            rows=[
                [
                    Button(f"card.{seat}.{slot}", str(card or "·"), Style.BLUE, seat not in table.people)
                    for slot, card in enumerate(hand)
                ]
                for seat, hand in enumerate(view.hands)
                if hand
            ],
            actions=[
                Button("clocks", "Clocks"),
                *([] if viewer is None else [Button("back", "Back")]),
                Button("wind", "Wind") if table.between_people else Button("tip", "Tip"),
            ],
            draw=lambda four_colour: pictures.scene(view).png(),
            alt=lambda: pictures.describe(view),
        )

    def tap(self, seat, button):
        table = self._table
        self._notes.pop(seat, None)
        try:
            match button.split("."):
                case ["card", owner, slot] if int(owner) == seat:
                    card = table.view(seat).hands[seat][int(slot)]
                    self.make(seat, card.rank if card else 0)
                case ["back"]:
                    table.undo(seat)
                case ["wind"]:
                    table.refill_clock(seat)
                    table.touch()
                case ["tip"]:
                    table.take_hint()
                    self._tell(seat, "Start low.")
                case _:
                    raise IllegalMove("That isn't yours.")
        except IllegalMove as refusal:
            self._tell(seat, str(refusal))
        table.redraw(seat if table.view(seat).secret_hands else None)

    def _tell(self, seat, note):
        self._notes[seat], self._note_until = note, self._table.steady_clock.now() + NOTE_LASTS
        self._note_alarm.set(self._note_until)

    def make(self, seat, move):
        table = self._table
        if not table.in_play:
            raise IllegalMove("Nobody is climbing.")
        table.move(seat, move, None if self._shown_at is None else table.steady_clock.now() - self._shown_at)
        return f"{table.names[seat]} climbed to {table.view(None).top} as move {table.view(None).climbed}."

    def aside(self, button):
        if button != "clocks":
            return None
        used = [
            "stopped" if each is None else str(round(each / 60)) for each in map(self._table.time_used, SEATS)
        ]
        return f"Minutes used: {' and '.join(used)}."

    def owes_move(self, seat):
        return self._table.rules_await(seat)

    def shown(self, view):
        self._shown_at = self._table.steady_clock.now()
