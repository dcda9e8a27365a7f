"""Spite & Malice at the table."""

from bot.games.spite_malice import lesson, review, typed, wording
from bot.games.spite_malice.command import GROUP, LEVELS, NAME, TURN_LENGTHS, spite
from bot.games.spite_malice.controls import SpiteControls
from bot.games.spite_malice.rules import HOUSE_RULES, RULES
from bot.table.game import Game, Guide, LookBack, Page
from bot.table.pacing import TURNS
from engine.spite_malice import computer
from engine.spite_malice.moves import Move
from engine.spite_malice.rules import DEFAULT_SIDE_SIZE, SIDE_SIZES, SpitePosition
from engine.spite_malice.view import SpiteView
from engine.text import msg, msg_plural
from render import spite_malice as pictures

WEEK = 7 * 24 * 3600


GAME = Game[SpiteView, Move](
    name=NAME,
    title="Spite & Malice",
    command=spite,
    quick_start="/spite computer",
    position=SpitePosition,
    default_size=DEFAULT_SIDE_SIZE,
    describe_size=lambda size: msg("side piles of {size}", size=size),
    pacing=TURNS,
    secret_hands=True,
    computer_time_limit=WEEK,
    levels=LEVELS,
    choose=lambda view, _seat, level: computer.choose(view, computer.Level(level)),
    controls=SpiteControls,
    read_typed=typed.read,
    guide=Guide(
        Page(RULES, pictures.rules_picture, pictures.RULES_ALT), lesson.STEPS, lesson.SUMMARY, HOUSE_RULES
    ),
    look_back=LookBack(
        review.figures,
        review.review,
        lambda views, four_colour, names: pictures.replay(views, four_colour=four_colour, names=names),
    ),
    recap=wording.recap,
    warm_up=pictures.warm_up,
    describe_cards=lambda count: msg_plural("{count} side card", "{count} side cards", count),
    sizes=SIDE_SIZES,
    event_size=SIDE_SIZES[0],
    paces=TURN_LENGTHS,
    group=GROUP,
    turn_of=lambda position: position.turn,
)
