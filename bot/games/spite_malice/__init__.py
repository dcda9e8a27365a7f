"""Spite & Malice at the table."""

from bot.games.spite_malice import lesson, review, typed, wording
from bot.games.spite_malice.command import LEVELS, NAME, TURN_LENGTHS, spite
from bot.games.spite_malice.controls import SpiteControls
from bot.play.game import DailyDeal, Game, Page
from engine.spite_malice import computer
from engine.spite_malice.moves import Move
from engine.spite_malice.rules import DEFAULT_SIDE_SIZE, SpitePosition
from engine.spite_malice.view import SpiteView
from engine.text import msg_plural
from render import spite_malice as pictures

WEEK = 7 * 24 * 3600

RULES = """## Spite & Malice
Take turns. **Play all of your side pile first.**
1. The three centers are built from **Ace up to Queen**. Suits don't matter, and a Joker ★ is any card.
2. On your turn, tap as many cards as fit: your **side card**, your **hand**, or the top of a **hold pile**.
3. End your turn by **dropping** a hand card on one of your four hold piles.
4. Your hand fills up to 5 when your turn starts, and at once if you play it all.

**Tips:** play your side card whenever it fits. Build hold piles from high to low, with equal ranks \
together. \
Save Jokers. Don't leave a center ready for the other side card.
-# The higher side card starts, and a Joker is highest. A completed center is shuffled back into \
the draw pile. \
With an empty hand and nothing to draw you must play what fits, and then pass. If nobody can move, or after \
turn 400, the fewest side cards wins. Leaving, or running out of time, is a loss only if you are 5 \
or more side \
cards behind."""

GAME = Game[SpiteView, Move](
    name=NAME,
    title="Spite & Malice",
    command=spite,
    quick_start="/spite computer",
    position=SpitePosition,
    default_size=DEFAULT_SIDE_SIZE,
    describe_size=lambda size: f"side piles of {size}",
    realtime=False,
    secret_hands=True,
    counted_cards="side card",
    computer_time_limit=WEEK,
    levels=LEVELS,
    choose=lambda view, _seat, level: computer.choose(view, computer.Level(level)),
    controls=SpiteControls,
    read_typed=typed.read,
    typed_words=typed.WORDS,
    choices=typed.choices,
    rules=Page(RULES, pictures.rules_picture, pictures.RULES_ALT),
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
