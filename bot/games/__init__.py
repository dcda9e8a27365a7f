"""Each game's buttons, wording and typed moves."""

from bot.games import spit, spite_malice

GAMES = (spit.GAME, spite_malice.GAME)
