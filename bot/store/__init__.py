"""All SQL, for SQLite and PostgreSQL alike. It knows no game's rules and reads no clock."""

from bot.store.errors import AlreadyRunning, NewerDatabase, StoreError
from bot.store.ranking import RankingPage, Standing
from bot.store.stats import Stats, Tally
from bot.store.store import Store

__all__ = [
    "AlreadyRunning",
    "NewerDatabase",
    "RankingPage",
    "Standing",
    "Stats",
    "Store",
    "StoreError",
    "Tally",
]
