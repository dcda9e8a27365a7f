"""Every word that Spit's pictures draw, but for the result and the colours, which all games share."""

from engine.text import msg_as
from render.language import tr_as, tr_plural

# Translators: a center pile that isn't used in this race. About 8 letters fit.
CLOSED_CENTER = msg_as("in a picture", "closed")
# Translators: the call that starts a race, and the game's name. About 6 letters fit.
SPIT = msg_as("in a picture", "Spit!")
# Translators: about 28 letters fit.
SLAP = msg_as("in a picture", "SLAP the smaller pile!")

# Translators: about 45 letters fit.
RULES_TITLE = msg_as("in a picture", "Spit: be first to run out of cards")
RULES_STEPS = (
    (
        msg_as("in a picture: a heading of up to 22 letters", "One up or down"),
        msg_as("in a picture: a caption of up to 32 letters", "No turns. K, A and 2 connect."),
    ),
    (
        msg_as("in a picture: a heading of up to 22 letters", "Fill a gap"),
        msg_as("in a picture: a caption of up to 32 letters", "It uncovers the next card."),
    ),
    (
        msg_as("in a picture: a heading of up to 22 letters", "Both stuck? Spit!"),
        msg_as("in a picture: a caption of up to 32 letters", "New cards turn over."),
    ),
    (
        msg_as("in a picture: a heading of up to 22 letters", "Stock empty? Slap!"),
        msg_as("in a picture: a caption of up to 32 letters", "Take the smaller pile."),
    ),
)
# Translators: an empty place in a player's row. About 6 letters fit.
GAP = msg_as("in a picture", "gap")


def replay_caption(race: int, races: int) -> str:
    return tr_as("in a picture", "Race {race} of {races}", race=race, races=races)


def cards_left(count: int) -> str:
    # Translators: in a picture, under the number of cards that a player still has. About 7 letters fit.
    return tr_plural("left", "left", count)
