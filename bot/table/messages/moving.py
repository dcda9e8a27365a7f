"""Who may move a table between two people to another channel. Nobody may take it from their opponent."""

from engine.game import Seat


class MoveConsent:
    def __init__(self) -> None:
        self._asked_for: dict[Seat, int] = {}
        self.left_behind: Seat | None = None
        """Whose table was moved without their say, and who hasn't been to it since."""

    def request(self, seat: Seat, channel_id: int, *, table_is_gone: bool) -> bool:
        """Note that the seat wants the table in that channel, and say whether it may move there now.

        It may if both want that, if it is gone, or if this seat is fetching it back after such a move.
        """
        self._asked_for[seat] = channel_id
        agreed = self._asked_for.get(1 - seat) == channel_id
        if not (agreed or table_is_gone or seat == self.left_behind):
            return False
        self.left_behind = None if agreed or seat == self.left_behind else 1 - seat
        self._asked_for.clear()
        return True

    def present(self, seat: Seat) -> None:
        """The seat's player has used the table where it is."""
        if seat == self.left_behind:
            self.left_behind = None
