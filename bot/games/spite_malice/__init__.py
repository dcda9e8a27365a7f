"""Spite & Malice at the table."""

from bot.games.spite_malice import lesson, review, typed, wording
from bot.games.spite_malice.command import LEVELS, NAME, TURN_LENGTHS, spite
from bot.games.spite_malice.controls import SpiteControls
from bot.games.spite_malice.rules import HOUSE_RULES, RULES
from bot.play.game import DailyDeal, Game, Page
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
    realtime=False,
    secret_hands=True,
    counted_cards="side card",
    computer_time_limit=WEEK,
    levels=LEVELS,
    choose=lambda view, _seat, level: computer.choose(view, computer.Level(level)),
    controls=SpiteControls,
    read_typed=typed.read,
    rules=Page(RULES, pictures.rules_picture, pictures.RULES_ALT),
    house_rules=HOUSE_RULES,
    lesson=lesson.STEPS,
    lesson_summary=lesson.SUMMARY,
    figures=review.figures,
    review=review.review,
    replay=lambda views, four_colour: pictures.replay(views, four_colour=four_colour),
    review_with_names=review.review,
    replay_with_names=lambda views, four_colour, names: pictures.replay(
        views, four_colour=four_colour, names=names
    ),
    recap=wording.recap,
    warm_up=pictures.warm_up,
    describe_cards=lambda count: msg_plural("{count} side card", "{count} side cards", count),
    sizes=SIDE_SIZES,
    tournament_size=SIDE_SIZES[0],
    paces=TURN_LENGTHS,
    turn_of=lambda position: position.turn,
    daily=DailyDeal(
        size=10,
        opponent=computer.Level.CLEVER.value,
        expert=computer.Level.RUTHLESS.value,
        ordinary_turns=range(30, 50),  # about the middle half of these two levels' games
        turns=lambda position: position.turn,
        cards_left=lambda position: len(position.players[0].side),
    ),
)
