"""Pictures and alt text for Spite & Malice."""

from render.spite_malice.alt_text import describe
from render.spite_malice.rules import RULES_ALT, rules_picture
from render.spite_malice.table import picture, replay, warm_up

__all__ = ["RULES_ALT", "describe", "picture", "replay", "rules_picture", "warm_up"]
