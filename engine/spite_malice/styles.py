"""What a computer player cares about, and the styles that the levels play."""

from typing import NamedTuple


class Weights(NamedTuple):
    """A style of play, in points unless it says otherwise. What a style leaves at 0, it doesn't notice."""

    side_card: float
    joker: float
    """For each Joker kept."""
    hand_card: float
    """For each card left in the hand: negative, since playing it draws another."""
    new_hand: float
    twin: float = 0
    """For each hand card whose rank the hand already has."""

    # For each hold card, by what it lies on.
    on_nothing: float = 0
    on_equal: float = 0
    on_next: float = 0
    on_higher: float = 0
    on_lower: float = 0
    depth: float = 0
    """For each card beneath one that lies on neither its own rank nor the next."""
    drop_wait: float = 0
    """For each card that the centers need before the dropped one fits."""
    drop_run_up: float = 0
    """For dropping a card that leads to the side card, where rivals see it and it may get covered."""

    # For each different rank in the hand or on top of a hold pile.
    variety: float = 0
    run_up: float = 0
    side_twin: float = 0
    soon: float = 0

    own_side: float = 0
    """For having every card between a center and the side card."""
    own_chance: float = 0.5
    """The share of `own_side` that remains for each of those cards lacking."""

    threat: float = 0
    """For leaving the opponent a way to their side card with open cards alone."""
    their_chance: float = 0.4
    """The share of `threat` that remains for each card they lack, raised by the next two."""
    unseen_chance: float = 0
    """Times the number of cards of that rank, or Jokers, to be expected in a hand."""
    buried_chance: float = 0
    """When the rank is among the top two cards of one of their hold piles."""
    other_centers: float = 0
    """The share of their threat counted for all but the most dangerous center."""
    passed_up: float = 1
    """The share that remains when they lack cards that they could have used last turn, and didn't play."""
    still_my_turn: float = 1
    """The share that remains when a new hand may yet mend it."""
    feeding: float = 0
    """For each center height that takes one of their hold cards."""
    later_rival: float = 0
    """The share of `threat` counted for a rival who doesn't play next."""
    about_to_win: float = 0
    """A rival's `threat` grows by this many times, divided by the square of their side cards left."""


SHARP = Weights(
    side_card=140,
    joker=73,
    hand_card=-21,
    new_hand=27,
    twin=-16.7,
    on_nothing=7.6,
    on_equal=0.6,
    on_next=6.7,
    on_higher=8.1,
    on_lower=1.5,
    depth=-1.2,
    drop_wait=2,
    variety=7.9,
    run_up=9.2,
    side_twin=-12.3,
    soon=2.9,
    own_side=39,
    own_chance=0.38,
    threat=-227,
    their_chance=0.45,
    unseen_chance=0.225,
    buried_chance=0.25,
    other_centers=0.29,
    passed_up=0.67,
    still_my_turn=0.68,
    feeding=-4.5,
)
"""Tuned head to head for strength alone."""

SHARP_IN_GROUP = Weights(
    side_card=560,
    joker=280,
    hand_card=-62,
    new_hand=56,
    twin=-50,
    on_nothing=14,
    on_equal=8,
    on_next=3,
    on_higher=5,
    on_lower=-2,
    depth=-3.6,
    drop_wait=2.3,
    drop_run_up=-27,
    variety=23,
    run_up=24,
    side_twin=-23,
    threat=-160,
    their_chance=0.45,
    unseen_chance=0.15,
    other_centers=0.16,
    passed_up=0.48,
    still_my_turn=0.36,
    feeding=-3,
    later_rival=0.44,
    about_to_win=2.8,
)
"""Tuned at four seats. A block helps the other rivals too, so its own run and Jokers count for more."""

SHARP_AS_PARTNER = SHARP._replace(passed_up=1, about_to_win=2)

TIDY = Weights(
    side_card=120,
    joker=45,
    hand_card=-10,
    new_hand=15,
    on_nothing=-5,
    on_equal=-2,
    on_next=-2,
    on_higher=-6,
    on_lower=-10,
    variety=3,
    threat=-18,
)
"""Saves Jokers, keeps its hold piles small and neat, and blocks when that is cheap."""

TIDY_IN_GROUP = TIDY._replace(later_rival=0.4, about_to_win=6)

HASTY = Weights(
    side_card=120,
    joker=11,
    hand_card=-10,
    new_hand=15,
    on_nothing=-7,
    on_equal=-4,
    on_next=-4,
    on_higher=-8,
    on_lower=-12,
)
"""Plays what fits, spends Jokers to keep a run going, and never blocks."""
