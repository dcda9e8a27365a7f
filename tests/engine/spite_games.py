"""Whole games of Spite & Malice at any table, and positions that differ only in their secrets."""

from dataclasses import replace

import pytest

from engine.match import Entry, Match

every_group = pytest.mark.parametrize(
    ("seats", "partners"), [(3, False), (4, False), (4, True), (5, False), (6, False)]
)


def played_out(opening, player):
    """The match in which `player` chooses each move from the mover's view."""
    match = Match.replay(opening)
    while not match.position.outcome:
        seat = match.position.to_move
        match = match.play(Entry(seat, player(match.position.observe(seat))))
    return match


def with_hidden_cards_mixed(position, viewer, chance):
    hidden = [*position.draw]
    for seat, cards in enumerate(position.players):
        hidden += [*cards.side[:-1], *(() if seat == viewer else filter(None, cards.hand))]
    chance.shuffle(hidden)

    def redealt(old):
        return tuple(card and hidden.pop() for card in old)

    players = tuple(
        cards._replace(
            side=redealt(cards.side[:-1]) + cards.side[-1:],
            hand=cards.hand if seat == viewer else redealt(cards.hand),
        )
        for seat, cards in enumerate(position.players)
    )
    return replace(position, seed=b"other", players=players, draw=redealt(position.draw))
