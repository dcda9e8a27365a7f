"""Spit at the table."""

from bot.games.spit import lesson, review, typed, wording
from bot.games.spit.command import spit
from bot.games.spit.controls import SpitControls
from bot.games.spit.levels import LEVELS, NAME, TIME_LIMIT
from bot.games.spit.reactions import reaction_times
from bot.games.spit.rules import HOUSE_RULES, RULES
from bot.table.game import Game, Guide, LookBack, Page
from bot.table.pacing import RACE
from engine.spit.computer import choose
from engine.spit.moves import Move
from engine.spit.rules import DEFAULT_MOVE_LIMIT, MAX_MOVE_LIMIT, MIN_MOVE_LIMIT, SpitPosition
from engine.spit.view import Phase, SpitView
from engine.text import msg
from render import spit as pictures

SLAP_LEAVER = msg("Whoever leaves during a slap takes the larger pile.")

GAME = Game[SpitView, Move](
    name=NAME,
    title="Spit",
    command=spit,
    quick_start="/spit",
    position=SpitPosition,
    default_size=DEFAULT_MOVE_LIMIT,
    describe_size=lambda size: msg("at most {size:,} moves", size=size),
    pacing=RACE,
    secret_hands=False,
    computer_time_limit=TIME_LIMIT,
    levels=LEVELS,
    choose=lambda view, seat, _level: choose(view, seat),
    controls=SpitControls,
    read_typed=typed.read,
    guide=Guide(
        Page(RULES, pictures.rules_picture, pictures.RULES_ALT), lesson.STEPS, lesson.SUMMARY, HOUSE_RULES
    ),
    look_back=LookBack(
        review.figures,
        review.review,
        lambda views, four_colour, names: pictures.replay(views, four_colour=four_colour, names=names),
        reaction_times,
    ),
    recap=wording.recap,
    warm_up=pictures.warm_up,
    leaving_note=lambda view: SLAP_LEAVER if view.phase is Phase.SLAP else "",
    sizes=range(MIN_MOVE_LIMIT, MAX_MOVE_LIMIT + 1),
    event_size=400,
    paces={"live": TIME_LIMIT},
)
