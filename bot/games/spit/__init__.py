"""Spit at the table."""

from bot.games.spit import lesson, review, typed, wording
from bot.games.spit.command import spit
from bot.games.spit.controls import SpitControls
from bot.games.spit.levels import LEVELS, NAME, TIME_LIMIT
from bot.games.spit.reactions import reaction_times
from bot.play.game import Game, Page
from engine.spit.computer import choose
from engine.spit.moves import Move
from engine.spit.rules import DEFAULT_MOVE_LIMIT, SpitPosition
from engine.spit.view import Phase, SpitView
from engine.text import msg
from render import spit as pictures

RULES = """## Spit
A race with no turns. **Get rid of all your cards first.**
1. Tap **Spit!** to turn a card onto each center pile.
2. Tap your cards that are **one higher or lower** than a center card. King, Ace and 2 connect; \
suits don't matter.
3. A gap in your row? Tap it, then a card, to uncover the one beneath.
4. Both stuck? Tap **Spit!** again.
5. When someone's row is empty, **slap the smaller center pile**. You keep the pile you slap, and a \
new race begins.

Empty your row with no spit cards left, and you win. Tapping a card that fits nothing locks your \
plays for a moment, and for longer if you keep guessing.
-# With 15 cards or fewer you have no spit cards, and that race has one center. If everyone runs \
out of spit cards, the centers are shuffled into new ones. At the move limit the fewest cards left \
wins. Leaving, or not moving for 3 minutes, is a loss only if you are 5 or more cards behind."""

SLAP_LEAVER = msg("Whoever leaves during a slap takes the larger pile.")

GAME = Game[SpitView, Move](
    name=NAME,
    title="Spit",
    command=spit,
    quick_start="/spit",
    position=SpitPosition,
    default_size=DEFAULT_MOVE_LIMIT,
    describe_size=lambda size: f"at most {size:,} moves",
    realtime=True,
    secret_hands=False,
    counted_cards="card",
    computer_time_limit=TIME_LIMIT,
    levels=LEVELS,
    choose=lambda view, seat, _level: choose(view, seat),
    controls=SpitControls,
    read_typed=typed.read,
    typed_words=typed.WORDS,
    choices=typed.choices,
    rules=Page(RULES, pictures.rules_picture, pictures.RULES_ALT),
    lesson=lesson.STEPS,
    lesson_summary=lesson.SUMMARY,
    figures=review.figures,
    review=review.review,
    replay=lambda views, four_colour: pictures.replay(views, four_colour=four_colour),
    replay_with_names=lambda views, four_colour, names: pictures.replay(
        views, four_colour=four_colour, names=names
    ),
    recap=wording.recap,
    warm_up=pictures.warm_up,
    reaction_times=reaction_times,
    leaving_note=lambda view: SLAP_LEAVER if view.phase is Phase.SLAP else "",
    paces={"live": TIME_LIMIT},
)
