"""Elo ratings, the lists made from them, and `/stats`."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from bot.core.app import App
from bot.core.feature import Feature
from bot.features.ratings import pair_cap, running_score, scoring, stats_command
from bot.features.ratings.messages import (
    RANKING,
    list_heading,
    list_rows,
    listed_name,
    page_number,
    ranking_text,
)
from bot.features.ratings.paging import PAGE_SIZE, Pager, RankingPage
from bot.features.ratings.ranking import read_ranking
from bot.features.ratings.scoring import ratings_of
from bot.features.ratings.stats import last_played, mark_private
from bot.features.ratings.stats_command import PRIVATE, StatsLines
from bot.table.records import GameRecord
from bot.table.storage.callbacks import StorageCallbacks

__all__ = [
    "FEATURE",
    "PAGE_SIZE",
    "PRIVATE",
    "RANKING",
    "Pager",
    "RankingPage",
    "StatsLines",
    "last_played",
    "list_heading",
    "list_rows",
    "listed_name",
    "page_number",
    "ranking_text",
    "ratings_of",
    "read_ranking",
]


def _finished(connection: Connection, records: Sequence[GameRecord]) -> Sequence[GameRecord]:
    mark_private(connection, records)
    return running_score.add(connection, scoring.rate(connection, records))


def _set_up(app: App) -> None:
    app.add_part(StatsLines())
    app.lobby.additions.result_lines.append(running_score.result_lines)
    app.lobby.may_be_rated.append(partial(pair_cap.is_under_cap, app))


FEATURE = Feature(
    commands=[stats_command.stats],
    storage=StorageCallbacks(
        playing=scoring.enrol,
        finished=_finished,
        void=scoring.take_back,
        erase=scoring.erase,
        expire=pair_cap.drop_old_tags,
    ),
    set_up=_set_up,
)
