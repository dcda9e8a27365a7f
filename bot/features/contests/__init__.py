"""What tournaments and game nights share: a board, matches that begin with Ready, storage, and titles.

Each of the two is a subclass of `Contest`, which holds its rules, and a `Kind`, which a `Runner` runs.
"""

from bot.core.feature import Feature
from bot.features.contests import titles
from bot.features.contests.contest import MOST_ENTRANTS, Contest, Fixture, Key, Phase, as_stored
from bot.features.contests.messages import (
    Wording,
    board_link,
    go_to_board,
    joined_line,
    linked,
    mention,
    name_of,
    terms,
    user_ids,
)
from bot.features.contests.queries import ContestRows
from bot.features.contests.requests import (
    answer_on_board,
    open_contest,
    require_may_open,
    require_organiser,
    show_match,
    tap_ready,
)
from bot.features.contests.results import forfeiters, match_winner, never_moved
from bot.features.contests.runner import Kind, Runner
from bot.features.contests.runners import Runners
from bot.features.contests.titles import titles_in
from bot.table.storage.callbacks import StorageCallbacks

__all__ = [
    "FEATURE",
    "MOST_ENTRANTS",
    "Contest",
    "ContestRows",
    "Fixture",
    "Key",
    "Kind",
    "Phase",
    "Runner",
    "Runners",
    "Wording",
    "answer_on_board",
    "as_stored",
    "board_link",
    "forfeiters",
    "go_to_board",
    "joined_line",
    "linked",
    "match_winner",
    "mention",
    "name_of",
    "never_moved",
    "open_contest",
    "require_may_open",
    "require_organiser",
    "show_match",
    "tap_ready",
    "terms",
    "titles_in",
    "user_ids",
]

FEATURE = Feature(storage=StorageCallbacks(erase=titles.erase))
