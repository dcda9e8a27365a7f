"""`/ranking`, which shows the lists of the ratings, the seasons and the champions."""

from bot.core.feature import Feature
from bot.features.ranking import command
from bot.features.ratings import RANKING

FEATURE = Feature(commands=[command.ranking], buttons={RANKING: command.turn_page})
