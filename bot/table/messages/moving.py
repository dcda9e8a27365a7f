"""Who may move a table between people to another channel. Nobody may take it from the others."""

from collections.abc import Collection

from engine.game import Seat


class MoveConsent:
    def __init__(self) -> None:
        self._asked_for: dict[Seat, int] = {}
        self.left_behind: set[Seat] = set()
        """Whose table was moved without their say, and who haven't been to it since."""

    def request(self, seat: Seat, playing: Collection[Seat], channel_id: int, *, table_is_gone: bool) -> bool:
        """Note that the seat wants the table in that channel, and say whether it may move there now.

        It may if all who are `playing` want that, if it is gone, or if this seat is fetching it back after
        such a move.
        """
        self._asked_for[seat] = channel_id
        unasked = {each for each in playing if self._asked_for.get(each) != channel_id}
        if unasked and not table_is_gone and seat not in self.left_behind:
            return False
        self.left_behind = set() if seat in self.left_behind else unasked
        self._asked_for.clear()
        return True

    def present(self, seat: Seat) -> None:
        """The seat's player has used the table where it is."""
        self.left_behind.discard(seat)
