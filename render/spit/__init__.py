"""Pictures and alt text for Spit."""

from render.spit.alt_text import describe
from render.spit.rules import RULES_ALT, rules_picture
from render.spit.table import picture, replay, warm_up

__all__ = ["RULES_ALT", "describe", "picture", "replay", "rules_picture", "warm_up"]
