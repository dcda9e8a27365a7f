"""A second opinion on moves, results and turns of Spite & Malice, by brute force on the rules alone.

It shares nothing with the computer's search.
`python -m tests.engine.spite_oracle GAMES` compares reviews with it.
"""

import random
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from engine.cards import JOKER
from engine.match import Entry, Match
from engine.spite_malice.computer import Level, choose
from engine.spite_malice.moves import Play, Source
from engine.spite_malice.review import review
from engine.spite_malice.rules import EMPTY_HAND, SpitePosition


def careless_game(seed):
    """A game between scripted players who play like Average, but one time in five any card that fits."""
    chance = random.Random(seed)
    match = Match.replay(SpitePosition.deal(str(seed).encode(), 10))
    while not match.position.outcome:
        seat = match.position.to_move
        fitting = plays(match.position)
        if fitting and chance.random() < 0.2:
            move = chance.choice(fitting)
        else:
            move = choose(match.position.observe(seat), Level.AVERAGE)
        match = match.play(Entry(seat, move))
    return match


def plays(position):
    return [move for move in position.legal_moves(position.to_move) if isinstance(move, Play)]


def allowed(position):
    """The notation of every move that the rules allow, worked out from the cards alone."""
    mover = position.players[position.to_move]
    piles = {"s0": mover.side} | {f"o{index}": pile for index, pile in enumerate(mover.holds)}
    if position.partners:
        partner = position.players[position.to_move ^ 2]
        piles |= {"p0": partner.side} | {f"q{index}": pile for index, pile in enumerate(partner.holds)}
    slots = {slot: card for slot, card in enumerate(mover.hand) if card}
    cards = {place: pile[-1] for place, pile in piles.items() if pile}
    cards |= {f"h{slot}": card for slot, card in slots.items()}
    return {f"d{slot}{hold}" for slot in slots for hold in range(4)} | {
        f"{place}{number}"
        for place, card in cards.items()
        for number, center in enumerate(position.centers)
        if card.rank in (JOKER, len(center) + 1)
    }


def places(position):
    """By seat, where each would finish if the game ended here."""
    left = [len(cards.side) for cards in position.players]
    if position.partners:
        teams = [left[0] + left[2], left[1] + left[3]]
        return tuple(sorted(teams).index(cards) + 1 for cards in teams) * 2
    return tuple(sorted(left).index(cards) + 1 for cards in left)


def turns(match, seat):
    """For each of the seat's turns, the positions from its start to its end."""
    steps = [pair for pair in pairwise(match.positions()) if pair[0].to_move == seat]
    for _, group in groupby(steps, lambda pair: pair[0].turn):
        pairs = list(group)
        yield [pairs[0][0], *(after for _, after in pairs)]


def reachable(start, most_side_cards=1):
    """Every position that the mover can reach before a new hand, `start` included.

    With one side card at most, these are the ones that the cards in sight allow.
    """
    seat, seen, queue = start.to_move, set(), [start]
    for position in queue:
        yield position
        steps = position.this_turn[len(start.this_turn) :]
        if position.turn != start.turn or any(step.refilled for step in steps):
            continue
        for move in plays(position):
            after = position.play(seat, move)
            key = (after.players[seat], tuple(sorted(map(len, after.centers))))
            if key not in seen and side_cards(start, seat) - side_cards(after, seat) <= most_side_cards:
                seen.add(key)
                queue.append(after)


def side_cards(position, seat):
    return len(position.players[seat].side)


def open_to(position, seat):
    """Whether the seat could play their side card here without their hand."""
    players = list(position.players)
    players[seat] = players[seat]._replace(hand=EMPTY_HAND)
    seen, queue = set(), [replace(position, players=tuple(players), to_move=seat, draw=(), outcome=None)]
    for here in queue:
        for move in plays(here):
            if move.source is Source.SIDE:
                return True
            after = here.play(seat, move)
            players[seat] = after.players[seat]._replace(hand=EMPTY_HAND)
            key = (players[seat], tuple(sorted(map(len, after.centers))))
            if key not in seen:
                seen.add(key)
                queue.append(replace(here, players=tuple(players), centers=after.centers))
    return False


def needlessly_opened(turn):
    """Whether the turn opened the way to the opponent's last card, when it plainly needn't have.

    At some point the way was shut, and from there on it stayed open. From that point, the same hand could
    have played as many side cards as the turn did, and left it shut.
    """
    seat, end = turn[0].to_move, turn[-1]
    if end.outcome or side_cards(end, 1 - seat) > 1 or not open_to(end, 1 - seat):
        return False
    shut = [position for position in turn if not open_to(position, 1 - seat)]
    return bool(shut) and any(
        side_cards(other, seat) == side_cards(end, seat) and not open_to(other, 1 - seat)
        for other in reachable(shut[-1], side_cards(shut[-1], seat) - side_cards(end, seat))
    )


def main(games):
    counts, seconds = Counter(), []
    for match in map(careless_game, range(games)):
        for seat in (0, 1):
            began = time.process_time()
            named = {moment.turn for moment in review(match, seat)}
            seconds.append(time.process_time() - began)
            counts.update(turn[0].turn in named for turn in turns(match, seat) if needlessly_opened(turn))
    print(f"Reviews missed {counts[False]} of {counts.total()} needless openings.")
    print(
        f"A review took {1000 * sum(seconds) / len(seconds):.0f} ms, and at most {1000 * max(seconds):.0f}."
    )


if __name__ == "__main__":
    main(int(sys.argv[1]))
