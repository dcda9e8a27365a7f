"""What is going wrong in a running bot. Each heartbeat stores it, for `status` and `HEARTBEAT_URL`."""

from collections import deque

LATEST = 20
FEWEST_FAILURES = 5
REMEMBERED_FOR = 30
"""Heartbeats, so five minutes. After that a failure no longer counts, even if nobody has played since."""


class Attempts:
    """How the latest attempts at one kind of work went."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._latest: deque[tuple[int, str | None]] = deque(maxlen=LATEST)
        self._heartbeats = 0

    def succeeded(self) -> None:
        self._latest.append((self._heartbeats, None))

    def failed(self, cause: str) -> None:
        """The cause is one sentence for the operator, with no secret and nothing about a person."""
        self._latest.append((self._heartbeats, cause))

    def at_heartbeat(self) -> str | None:
        """Forgets old attempts. If most of the others failed, says so with the latest cause."""
        self._heartbeats += 1
        recent = [cause for beat, cause in self._latest if self._heartbeats - beat <= REMEMBERED_FOR]
        causes = [cause for cause in recent if cause]
        if len(causes) < FEWEST_FAILURES or 2 * len(causes) <= len(recent):
            return None
        return f"{len(causes)} of the last {len(recent)} {self._name} failed. {causes[-1]}"


class Health:
    def __init__(self) -> None:
        self.answers = Attempts("answers")
        self.saves = Attempts("saves")
        self.backup_trouble: str | None = None

    def at_heartbeat(self) -> str | None:
        """All that is wrong, in sentences; None if all is well."""
        troubles = self.saves.at_heartbeat(), self.answers.at_heartbeat(), self.backup_trouble
        return " ".join(filter(None, troubles)) or None
