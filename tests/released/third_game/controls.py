"""Step 3, the buttons. They use as much of `Table` as the first release's own games did."""

from bot.chat.clock import Alarm
from bot.table.board import Board, Button, Style, counted
from engine.game import SEATS, IllegalMove
from tests.released.third_game import pictures

NOTE_LASTS = 10


class ClimbControls:
    def __init__(self, table):
        self._table = table
        self._notes = {}
        self._note_until = 0
        self._note_alarm = Alarm(table.clock, table.tick)
        self._shown_at = None

    def board(self, viewer):
        table, view = self._table, self._table.view(viewer)
        waiting = " and ".join(table.names[seat] for seat in SEATS if self.owes_move(seat))
        notes = self._notes if table.clock.now() < self._note_until else {}
        helped = ", with help" if table.record.hinted else ""
        return Board(
            scores=[f"holds {counted(count, 'card')}" for count in view.counts],
            happened=f"Climbed {len(table.record.log.split())}{helped}.",
            prompt=f"Up to {waiting}.",
            note=notes.get(viewer, "") if table.game.secret_hands else " ".join(notes.values()),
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
            alt=pictures.describe(view),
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
                    table.clocks.reset(seat)
                    table.touch()
                case ["tip"]:
                    table.take_hint()
                    self._tell(seat, "Start low.")
                case _:
                    raise IllegalMove("That isn't yours.")
        except IllegalMove as refusal:
            self._tell(seat, str(refusal))
        table.redraw(seat if table.game.secret_hands else None)

    def _tell(self, seat, note):
        self._notes[seat], self._note_until = note, self._table.clock.now() + NOTE_LASTS
        self._note_alarm.set(self._note_until)

    def make(self, seat, move):
        table = self._table
        if table.closed or table.absent:
            raise IllegalMove("Nobody is climbing.")
        table.move(seat, move, None if self._shown_at is None else table.clock.now() - self._shown_at)
        return f"{table.names[seat]} climbed to {table.view(None).top} as move {len(table.match.entries)}."

    def aside(self, button):
        if button != "clocks":
            return None
        table = self._table
        left = [deadline and deadline - table.clock.now() for deadline in map(table.clocks.deadline, SEATS)]
        minutes = [f"{round(seconds / 60)}" if seconds else "stopped" for seconds in left]
        return f"Minutes: {' and '.join(minutes)}, of {round(table.record.time_limit / 60)}."

    def owes_move(self, seat):
        return self._table.match.position.owes_move(seat)

    def shown(self, view):
        self._shown_at = self._table.clock.now()
