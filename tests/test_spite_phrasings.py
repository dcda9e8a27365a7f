"""A typed move in Spite & Malice is what was written, or a question, and never another move."""

import random
import re
from collections import Counter

import pytest

from bot.games.spite_malice import typed
from engine.cards import JOKER, RANK_LABELS
from engine.game import AmbiguousMove, IllegalMove, MoveError, UnreadableMove
from engine.spite_malice.moves import Drop, Source, read_move
from engine.spite_malice.rules import SpitePosition
from tests.diagrams import spite

# The centers need 3, 2 and A.
VIEW = spite(side="2♣ 10♠", cards="3♥ 9♦ Q♠ A♠ ★", holds="3♣ | 9♣ 4♦ | 10♥ | ", centers=[2, 1, 0]).observe(0)
JOKERS = spite(side="2♣ ★", cards="2♥ 5♦ ★", holds="★ | 2♦ | | ", centers=[4, 1, 0]).observe(0)


def answers(question):
    return re.findall("`(.*?)`", str(question))


def rows(view, table):
    return [(view, text.strip(), result) for result, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(
    ("view", "text", "move"),
    rows(
        VIEW,
        {
            "d00": "put 3 on hold 1 | 3 to hold 1 | 3 in hold 1 | three into the first hold pile"
            "| play 3 to hold 1 | 3 onto hold one | drop 3 left",
            "d20": "queen to hold 1 | drop q on 3c",
            "d21": "put queen on hold pile 2 | drop q on pile two | drop q in 2 | q hold 2 | hold q 2"
            "| hold the queen on 2 | discard queen to discard pile 2 | q -> hold 2 | drop a queen on 2"
            "| end turn with q on 2 | drop q 2 and end turn | move q to hold 2 | on hold 2 drop q"
            "| drop q on hold 2 from hand | I want to drop the queen on the 2nd pile",
            "d23": "drop q on empty | q on empty | q to an empty pile | put the queen on a new pile"
            "| drop q on the empty one | q on pile 4 | drop q 4th | drop q last",
            "d12": "drop 9 on the hold pile with the 10 | drop a 9 on a 10 | drop 9 on the 10 pile",
            "d32": "drop as 3 | drop ace 3 | a to hold 3",
            "d41": "joker to hold 2 | drop joker 2",
            "o00": "3 from hold 1 | 3 on hold 1 to center 1 | hold 1 | hold one to center one | hold 1 3"
            "| play from pile 1 | pile 1 | first hold pile | top of hold 1 | 3 out of hold 1 | 3 off hold 1",
            "h00": "3 in my hand | 3 from hand to center 1 | /play 3h | I'll play the 3 of hearts"
            "| to center 1 play 3h | 3h on 2 | play 3h on pile 1",
            "h32": "as | as 3 | play an ace | ace on empty | ace to the center | ace to a center| a center 3",
            "h40": "joker as a 3 | wild as 3 | wild card as a three | joker for 3 | joker = a 3 | joker left"
            "| joker as 3 on center 1 | joker on the center that needs 3",
            "h41": "joker 2 | joker as a 2 | use joker as 2 | joker from hand as 2 | joker on ace"
            "| joker middle",
            "h42": "joker as an ace | joker as a | joker as one | joker a | joker center 3 | joker on empty",
        },
    )
    + rows(
        JOKERS,
        {
            "s00": "side 5 | side as 5 | side as a 5 | side joker as 5 | joker from side as 5 | side on 4",
            "o00": "hold 1 as 5 | joker from hold as 5 | hold 1 5",
            "h20": "hand joker as a 5 | wild in hand as 5",
            "h10": "play a 5 | 5 on a 4",
            "d01": "2 on hold 2",
        },
    ),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_people_write(view, text, move):
    assert typed.read(text, view, 0) == read_move(move)


@pytest.mark.parametrize(
    ("view", "text", "moves"),
    rows(
        VIEW,
        {
            "h42 h40": "joker 3 | joker on 3 | joker to 3 | wild three | joker 1",
            "h41 h40": "joker on 2",
            "d00 o00": "3 hold 1 | play the 3 in hold 1",
            "d00 h00": "3h on pile 1",
            "d21": "q on pile 2",
            "d00 d01 d02 d03": "hold the 3 | I'll hold my three",
            "h32 h00 o00": "play a 3",
        },
    )
    + rows(JOKERS, {"s02 s00": "side 1", "s00 h20 o00": "joker as a 5 | wild as 5"}),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_two_meanings_bring_a_question_whose_answers_can_be_typed(view, text, moves):
    with pytest.raises(AmbiguousMove) as question:
        typed.read(text, view, 0)
    assert {str(typed.read(answer, view, 0)) for answer in answers(question.value)} == set(moves.split())


@pytest.mark.parametrize(
    ("view", "text", "reason"),
    rows(
        VIEW,
        {
            "To end your turn, drop": "end turn | done | pass | End my turn. | I'm done | skip",
            "Only a card from your hand": "hold 1 to hold 2 | side to hold 1 | drop side| drop 4 from hold 2",
            "no 4 in your hand": "put 4 on hold 2",
            "No center needs 5": "joker as a 5 | wild as 5 | joker 5",
            "doesn't need 3": "joker as 3 on center 2",
            "To drop it and end your turn, type `drop 9♦ on hold 3`": "9 on 10 | put 9 on the ten",
            "no 9 there": "9 from side | side 9",
        },
    )
    + rows(spite(holds="A♣", draw="").observe(0), {"play what fits": "pass"})
    + rows(spite(cards="9♥", holds="2♣|2♣|2♣|2♣").observe(0), {"no empty hold pile": "drop 9 on empty"})
    + rows(spite(cards="9♥", to_move=1).observe(0), {"isn't your turn": "done | 9 to hold 1"}),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(view, text, reason):
    with pytest.raises(IllegalMove, match=reason):
        typed.read(text, view, 0)


@pytest.mark.parametrize(
    "text",
    [
        *("don't drop q 2", "3 and end turn", "a then 2", "third card", "the second 3", "3 from center 1"),
        *("hand 1", "play card 1", "drop card one on hold 2"),
        *("3 to hand", "drop q 2 3", "drop 9 on center 1", "joker on center 5", "undo 3", "a 2 " * 50),
    ],
)
def test_what_is_not_one_move_plays_nothing(text):
    with pytest.raises(UnreadableMove):
        typed.read(text, VIEW, 0)


NAMES = [
    "joker",
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
]
SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
ORDINALS = [("first", "1st"), ("second", "2nd"), ("third", "3rd"), ("fourth", "4th")]


class Writer:
    """Says a move in the many ways that people might. It knows nothing of how they are read."""

    def __init__(self, view, chance):
        self.view = view
        self.pick = lambda *options: chance.choice(options)

    def rank(self, rank):
        if rank == JOKER:
            return self.pick("joker", "wild", "★", "wild card")
        return self.pick(RANK_LABELS[rank], NAMES[rank])

    def article(self, words):
        return self.pick("", "", "the ", "an " if words[0] in "Aa8e" else "a ") + words

    def card(self, card):
        if card.rank == JOKER:
            return self.article(self.rank(JOKER))
        suit = SUITS[card.suit]
        suited = (str(card), RANK_LABELS[card.rank] + suit[0], f"{self.rank(card.rank)} of {suit}")
        return self.article(self.pick(self.rank(card.rank), self.rank(card.rank), *suited))

    def number(self, index):
        return self.pick(str(index + 1), ("one", "two", "three", "four")[index])

    def pile(self, index, *nouns):
        noun = self.pick(*nouns)
        return self.pick(f"{noun} {self.number(index)}", f"the {self.pick(*ORDINALS[index])} {noun}")

    def drop(self, move):
        card, top = self.card(self.view.hand[move.slot]), self.view.card_at(Source.HOLD, move.hold)
        to = self.pick("to", "on", "onto", "in", "into")
        if self.pick(True, False):
            verb = self.pick("", "put", "place", "move", "drop", "discard")
            return f"{verb} {card} {to} {self.pile(move.hold, 'hold', 'hold pile', 'pile')}"
        by_top = f"on {self.card(top)}" if top else f"{to} {self.pick('empty', 'an empty pile')}"
        where = self.pick(self.number(move.hold), f"{to} {self.number(move.hold)}", by_top)
        return f"{self.pick('drop', 'discard')} {card} {where}"

    def play(self, move):
        card = self.view.card_at(move.source, move.index)
        if move.source is Source.HOLD:
            place = self.pile(move.index, "hold", "hold pile")
        else:
            place = self.pick("side", "side pile") if move.source is Source.SIDE else "hand"
        name = self.card(card)
        what = self.pick(name, f"{name} from {place}", f"hand {name}" if place == "hand" else place)
        height, to = len(self.view.centers[move.center]), self.pick("to", "on", "onto", "in", "into")
        wheres = ["", self.number(move.center), f"{to} {self.number(move.center)}"]
        wheres += [f"{to} {self.pile(move.center, 'center', 'centre pile', 'pile')}"]
        wheres += [f"on {self.article(self.rank(height))}" if height else f"{to} an empty center"]
        if card.rank == JOKER:
            wheres += [self.rank(height + 1), *[f"as {self.article(self.rank(height + 1))}"] * 2]
        return f"{self.pick('', 'play', 'put')} {what} {self.pick(*wheres)}"


def effect(view, move):
    """All that matters about a move, since suits never do."""
    if isinstance(move, Drop):
        return view.hand[move.slot].rank, view.areas[view.seat].holds[move.hold]
    place = move.index if move.source is Source.HOLD else view.card_at(move.source, move.index).rank
    return move.source, place, len(view.centers[move.center])


def outcomes(seed, moves=150):
    """Types a phrasing of every move in a random game, and yields what came of each."""
    chance = random.Random(seed)
    position = SpitePosition.deal(str(seed).encode(), 20)
    for _ in range(moves):
        view = position.observe(position.to_move)
        if view.outcome:
            return
        plays = [move for move in view.legal_moves() if not isinstance(move, Drop)]
        drops = [move for move in view.legal_moves() if isinstance(move, Drop)]
        for move in plays + chance.sample(drops, min(len(drops), 2)):
            writer = Writer(view, chance)
            text = writer.drop(move) if isinstance(move, Drop) else writer.play(move)
            try:
                same = effect(view, typed.read(text, view, view.seat)) == effect(view, move)
                yield ("made" if same else "another move"), text
            except AmbiguousMove as question:
                offered = [effect(view, typed.read(answer, view, view.seat)) for answer in answers(question)]
                assert len(set(offered)) == len(offered)
                listed = effect(view, move) in offered or len(offered) == typed.MOST_MEANINGS_LISTED
                yield ("asked" if listed else "not offered"), text
            except MoveError:
                yield "refused", text
        position = position.play(view.seat, chance.choice(plays or drops))


@pytest.mark.parametrize("seed", range(6))
def test_any_phrasing_of_a_move_is_that_move_or_a_question_that_offers_it(seed):
    results = list(outcomes(seed))
    assert [each for each in results if each[0] not in ("made", "asked")] == []
    counts = Counter(result for result, _ in results)
    assert counts["made"] > 3 * counts["asked"] > 0
