"""What the simulator has seen."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(slots=True)
class Counts:
    """Totals, injected faults included. Assign a new one to `discord.counts` to start again."""

    interactions: int = 0
    unanswered: int = 0
    """Interactions with no answer in time, whether it came late or never."""
    late: int = 0
    answered_twice: int = 0
    rate_limited: int = 0
    invalid_requests: int = 0
    """401, 403 and 429 answers, of which too many get an address banned."""
    blocked: int = 0
    """Requests that Cloudflare turned away, including the first, from which the bot learns of a block."""
    malformed: list[str] = field(default_factory=list)
    """Why each request was refused that broke a message limit or had no route."""
    edits: int = 0
    uploads: int = 0
    uploaded_bytes: int = 0
    logins: int = 0
    resumes: int = 0
    routes: Counter[str] = field(default_factory=Counter)
    errors: Counter[int] = field(default_factory=Counter)
    """By Discord's error code, or by HTTP status where there is none."""

    @property
    def missing(self):
        return self.unanswered - self.late


class Logged(NamedTuple):
    """One request. Its status is None if the connection was dropped."""

    at: float
    route: str
    channel_id: int | None
    status: int | None
    code: int
    payload: object
