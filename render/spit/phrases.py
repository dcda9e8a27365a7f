"""Every word that Spit's pictures draw, but for the result and the colours, which all games share."""

CARDS_LEFT = "left"
"""Under the number of cards that a player still has."""
CLOSED_CENTER = "closed"
SPIT = "Spit!"
SLAP = "SLAP the smaller pile!"
REPLAY_CAPTION = "Race {race} of {races}"

RULES_TITLE = "Spit: be first to run out of cards"
RULES_STEPS = (
    ("One up or down", "No turns. K, A and 2 connect."),
    ("Fill a gap", "It uncovers the next card."),
    ("Both stuck? Spit!", "New cards turn over."),
    ("Stock empty? Slap!", "Take the smaller pile."),
)
GAP = "gap"
