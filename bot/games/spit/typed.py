"""Spit moves as `/play` takes them."""

from bot.games.phrase import CardName, Phrase
from bot.games.spit.wording import SIDES, center_cards
from bot.play.game import Choice, Misplay
from engine.game import AmbiguousMove, IllegalMove, Seat
from engine.spit.moves import CENTERS, PILES, Fill, Move, Play, Slap, Spit
from engine.spit.view import Phase, SpitView

EXAMPLES = "`9h`, `queen left`, `gap 5c`, `spit` or `slap right`"


def choices(view: SpitView, seat: Seat) -> list[Choice]:
    """Every face-up card alike, whether it fits or not, and then the moves that the table shows anyway."""
    racing = view.phase is Phase.RACE and not view.outcome
    cards = [
        Choice(f"Play {stack.top}", str(stack.top)) for stack in view.stocks[seat] if racing and stack.top
    ]
    others = [_choice(view, seat, move) for move in view.legal_moves(seat) if not isinstance(move, Play)]
    return list(dict.fromkeys([*cards, *others]))


def _choice(view: SpitView, seat: Seat, move: Move) -> Choice:
    match move:
        case Fill(pile, _):
            card = view.stocks[seat][pile].top
            return Choice(f"Move {card} to a gap", f"gap {card}")
        case Slap(center):
            return Choice(
                f"Slap the {SIDES[center]} pile of {view.centers[center].size}", f"slap {SIDES[center]}"
            )
        case _:
            return Choice("Spit!", "spit")


def read(text: str, view: SpitView, seat: Seat) -> Move:
    phrase = Phrase(text, EXAMPLES)
    if phrase.take("spit", "ready"):
        phrase.finish()
        return Spit()
    if phrase.take("slap"):
        center = _center(phrase)
        phrase.take("smaller", "small")
        phrase.finish()
        return Slap(view.smaller_center if center is None else center)
    to_gap = phrase.take("gap", "move", "fill")
    name = phrase.card()
    if name is None:
        raise phrase.unreadable()
    if phrase.take("gap") or to_gap:
        gap = phrase.number(len(PILES))
        phrase.finish()
        return _fill(view, seat, _pile(view, seat, name), gap)
    target = phrase.card()
    center = _center(phrase)
    phrase.finish()
    pile = _pile(view, seat, name)
    return _play(view, seat, pile, _named_center(view, target) if target else center)


def _center(phrase: Phrase) -> int | None:
    phrase.take("center", "centre")
    side = next((center for center in CENTERS if phrase.take(SIDES[center], SIDES[center][0])), None)
    return phrase.number(len(CENTERS)) if side is None else side


def _named_center(view: SpitView, name: CardName) -> int:
    """The center with that card on top; failing that, 1 is the left and 2 the right."""
    named = [center for center in CENTERS if name.matches(view.centers[center].top)]
    if len(named) > 1:
        raise AmbiguousMove(f"Both centers show a {name}. Say `left` or `right`.")
    if not named and (name.suit or name.rank - 1 not in CENTERS):
        raise IllegalMove(f"No center shows {name}.")
    return named[0] if named else name.rank - 1


def _pile(view: SpitView, seat: Seat, name: CardName) -> int:
    if view.phase is not Phase.RACE:
        raise IllegalMove(
            "No race is on. Type " + ("`slap`." if view.phase is Phase.SLAP else "`spit` to start one.")
        )
    stock = view.stocks[seat]
    piles = [pile for pile in PILES if name.matches(stock[pile].top)]
    if not piles:
        raise IllegalMove(f"You have no {name} face up.")
    if len(piles) > 1:
        raise AmbiguousMove(f"You have {' and '.join(str(stock[pile].top) for pile in piles)}. Add the suit.")
    return piles[0]


def _fill(view: SpitView, seat: Seat, pile: int, gap: int | None) -> Fill:
    gaps = [each for each in PILES if not view.stocks[seat][each].size]
    if not gaps:
        raise IllegalMove("You have no gap.")
    return Fill(pile, gaps[0] if gap is None else gap)


def _play(view: SpitView, seat: Seat, pile: int, center: int | None) -> Play:
    card = view.stocks[seat][pile].top
    centers = view.centers_taking(card)
    if not centers:
        raise Misplay(f"{card} isn't one higher or lower than {center_cards(view)}.", Play(pile, center or 0))
    if center is None and len(centers) > 1:
        raise AmbiguousMove(f"{card} fits both piles. Say `{card} left` or `{card} right`.")
    return Play(pile, centers[0] if center is None else center)
