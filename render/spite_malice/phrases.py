"""Every word that Spite & Malice's pictures draw, but for a win and the colours, which all games share.

Functions give their words in the language being spoken.
"""

from engine.game import Outcome
from engine.text import msg_as
from render.language import tr_as, tr_plural

# Translators: above the side pile. About 8 letters fit.
SIDE_PILE = msg_as("in a picture", "side")
# Translators: under the first hold pile. About 10 letters fit.
FIRST_HOLD_PILE = msg_as("in a picture", "hold 1")
# Translators: before the cards that a player has just put on the centers. About 8 letters fit.
PLAYED = msg_as("in a picture", "played")
# Translators: under the draw pile. About 9 letters fit.
DRAW_PILE = msg_as("in a picture", "draw")
# Translators: above the rank that a center takes next. About 8 letters fit.
NEEDS = msg_as("in a picture", "needs")
# Translators: a center that has just reached its Queen. About 7 letters fit.
COMPLETED_CENTER = msg_as("in a picture", "done")

# Translators: beside the player whose turn it is. About 8 letters fit.
PLAYING = msg_as("in a picture", "playing")
# Translators: under the viewer's own name. About 16 letters fit.
YOUR_TURN = msg_as("in a picture", "Your turn")
# Translators: beside the player whose turn comes next. About 8 letters fit.
NEXT = msg_as("in a picture", "next")
# Translators: under the viewer's own name. About 16 letters fit.
YOU_ARE_NEXT = msg_as("in a picture", "You’re next")
# Translators: beside a player who has won, after a crown. About 6 letters fit.
WINS = msg_as("in a picture", "wins")

# Translators: about 45 letters fit.
RULES_TITLE = msg_as("in a picture", "Spite & Malice: empty your side pile to win")
RULES_STEPS = (
    (
        msg_as("in a picture: a heading of up to 22 letters", "Build Ace to Queen"),
        msg_as("in a picture: a caption of up to 32 letters", "On 3 centers, in any suit."),
    ),
    (
        msg_as("in a picture: a heading of up to 22 letters", "Jokers are wild"),
        msg_as("in a picture: a caption of up to 32 letters", "They stand for any rank."),
    ),
    (
        msg_as("in a picture: a heading of up to 22 letters", "Play your side card"),
        msg_as("in a picture: a caption of up to 32 letters", "Whenever it fits!"),
    ),
    (
        msg_as("in a picture: a heading of up to 22 letters", "Drop to end a turn"),
        msg_as("in a picture: a caption of up to 32 letters", "Play it in a later turn."),
    ),
)


def heading(name: str, outcome: Outcome | None, *, to_move: bool, mine: bool) -> str:
    """Over the hand of a player who hasn't won."""
    if outcome and outcome.winner is None and outcome.counts:
        return tr_as("in a picture", "{name}: a tie", name=name)
    if outcome and outcome.winner is None:
        return tr_as("in a picture", "{name}: no result", name=name)
    if to_move and mine:
        return tr_as("in a picture", "Your turn, {name}", name=name)
    if to_move:
        return tr_as("in a picture", "{name}’s turn", name=name)
    return tr_as("in a picture", "{name} (you)", name=name) if mine else name


def place(number: int) -> str:
    # Translators: where a player finished, from 1 to 6. About 8 letters fit.
    return tr_as("in a picture", "place {number}", number=number)


def partner_of(number: int) -> str:
    # Translators: under a player's name, with the number of their partner's seat. About 18 letters fit.
    return tr_as("in a picture", "partner of {number}", number=number)


def your_partner() -> str:
    # Translators: under a player's name. About 18 letters fit.
    return tr_as("in a picture", "your partner")


def side_cards_left(count: int) -> str:
    # Translators: in a picture, the cards remaining in the side pile. About 9 letters fit.
    return tr_plural("{count} left", "{count} left", count)


def cards_in_hand(count: int) -> str:
    # Translators: for any count from 0 to 5. About 14 letters fit.
    return tr_as("in a picture", "{count} in hand", count=count)


def center(number: int) -> str:
    # Translators: about 8 letters fit.
    return tr_as("in a picture", "center {number}", number=number)


def replay_caption(turn: int, turns: int) -> str:
    return tr_as("in a picture", "Turn {turn} of {turns}", turn=turn, turns=turns)
