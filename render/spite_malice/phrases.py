"""Every word that Spite & Malice's pictures draw, but for a win and the colours, which all games share."""

YOU = "{name} (you)"
YOUR_TURN = "Your turn, {name}"
THEIR_TURN = "{name}’s turn"
TIED = "{name}: a tie"
NO_RESULT = "{name}: no result"

SIDE_PILE = "side"
SIDE_CARDS_LEFT = "{count} left"
EMPTY_HOLD_PILE = "hold"
CARDS_IN_HAND = "{count} in hand"
PLAYED = "played"
"""Before the cards that a player has just put on the centers."""

DRAW_PILE = "draw"
CENTER = "center {number}"
NEEDS = "needs"
"""Above the rank that a center takes next."""
COMPLETED_CENTER = "done"
REPLAY_CAPTION = "Turn {turn} of {turns}"

RULES_TITLE = "Spite & Malice: empty your side pile to win"
RULES_STEPS = (
    ("Build Ace to Queen", "On 3 centers, in any suit."),
    ("Jokers are wild", "They stand for any rank."),
    ("Play your side card", "Whenever it fits!"),
    ("Drop to end a turn", "Play it in a later turn."),
)
