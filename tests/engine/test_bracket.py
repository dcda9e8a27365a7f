import pytest

from engine.bracket import FEWEST, MOST, Bracket, round_of


def by_form(bracket):
    while bracket.open_matches:
        match = bracket.open_matches[0]
        bracket = bracket.won_by(match, min(bracket.sides(match)))
    return bracket


@pytest.mark.parametrize("entrants", range(FEWEST, MOST + 1))
def test_the_highest_seeds_get_the_byes_and_meet_last(entrants):
    bracket = Bracket.seeded(entrants)
    byes = [bracket.winners[match] for match in round_of(bracket.size) if bracket.is_bye(match)]
    assert sorted(byes) == list(range(bracket.size - entrants))
    played = by_form(bracket)
    for size in (size for size in (2, 4, 8, 16) if size < bracket.size):
        assert sorted(each for match in round_of(size) for each in played.sides(match)) == list(range(size))
    assert played.champion == 0


@pytest.mark.parametrize("entrants", [0, FEWEST - 1, MOST + 1])
def test_too_few_or_too_many_are_refused(entrants):
    with pytest.raises(ValueError, match="3 to 32"):
        Bracket.seeded(entrants)


def test_a_match_is_won_once_and_only_by_one_of_its_sides():
    bracket = Bracket.seeded(4)
    for spoiled, match, entrant in ((bracket, 2, 1), (bracket, 1, 0), (bracket.won_by(2, 0), 2, 3)):
        with pytest.raises(ValueError, match="isn't playing"):
            spoiled.won_by(match, entrant)


def test_leaving_between_matches_gives_the_next_opponent_a_walkover():
    bracket = Bracket.seeded(3).without(0)
    assert (bracket.next_match(0), bracket.over) == (None, False)
    assert bracket.won_by(3, 2).champion == 2


def test_when_neither_shows_both_are_out():
    assert Bracket.seeded(3).without(1, 2).champion == 0
    nobody = Bracket.seeded(4).without(0, 1, 2, 3)
    assert (nobody.over, nobody.champion) == (True, None)


def test_a_champion_or_a_loser_who_leaves_changes_nothing():
    played = by_form(Bracket.seeded(5))
    assert played.without(0, 4) == played
