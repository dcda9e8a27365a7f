"""Each game's buttons, wording and typed moves."""

from bot.games import spit, spite_malice
from bot.table.game import Game

GAMES: tuple[Game, ...] = (spit.GAME, spite_malice.GAME)
