"""Every released name is still there, and takes every call that it took. `api.py` makes the listings.

A name may move if it can still be imported from where it was, a method may be inherited, a field may become a
property, and a function may gain optional arguments.
"""

import importlib
import inspect
import re
from pathlib import Path

import pytest

from tests.released.api import PACKAGES, signature

LINE = re.compile(r"(\w+) ([\w.]+):?([\w.]*)(\(.*\))?")


def refuses_a_call(now, arguments):
    """Whether signature `now` refuses or misreads any call that the listed `arguments` allowed."""
    then = inspect.signature(eval(f"lambda {arguments[1:-1]}: None")).parameters.values()
    variadic = {each.kind for each in then if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)}
    if not variadic <= {each.kind for each in now.parameters.values()}:
        return True
    named = [each for each in then if each.kind not in variadic]
    nameable = {each.name for each in named if each.kind is not each.POSITIONAL_ONLY}
    for given in named, [each for each in named if each.default is each.empty]:
        fewest = sum(each.kind is each.POSITIONAL_ONLY for each in given)
        most = sum(each.kind is not each.KEYWORD_ONLY for each in given)
        names = [each.name for each in given]
        for split in range(fewest, most + 1):
            try:
                bound = now.bind(*names[:split], **{name: name for name in names[split:]}).arguments
            except TypeError:
                return True
            if any(name in bound.values() and bound.get(name) != name for name in nameable):
                return True
    return False


def has_attribute(cls, name):
    """Whether instances have it: as a property, as a field, or set on `self`."""
    ours = [base for base in cls.__mro__ if base.__module__.partition(".")[0] in PACKAGES]
    return hasattr(cls, name) or any(
        name in base.__annotations__ or re.search(rf"self\.{name}(: .+)? = ", inspect.getsource(base))
        for base in ours
    )


def fault(line):
    """What is wrong with a listed name today, or None."""
    kind, module, path, arguments = LINE.fullmatch(line).groups()
    *parents, name = path.split(".")
    try:
        owner = importlib.import_module(module)
        for parent in parents:
            owner = getattr(owner, parent)
        if kind == "module":
            return None
        if kind == "attribute":
            return None if has_attribute(owner, name) else "is gone"
        value = getattr(owner, name)
    except (ImportError, AttributeError) as error:
        return f"is gone ({error})"
    if arguments and (not callable(value) or refuses_a_call(signature(owner, name), arguments)):
        return "no longer takes these arguments"
    if kind in ("def", "async") and inspect.iscoroutinefunction(value) != (kind == "async"):
        return "has changed between def and async"
    return None


def test_every_released_name_works_as_it_did():
    listings = [file.read_text(encoding="utf-8") for file in Path(__file__).parent.glob("api-*.txt")]
    assert listings
    assert all(listings)
    faults = [f"{line} {wrong}" for text in listings for line in text.splitlines() if (wrong := fault(line))]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("now", "refused"),
    [
        (lambda a, b=0, *, c=0: None, False),
        (lambda a=0, b=0, c=0, d=0: None, False),
        (lambda a, b, *, c=0: None, True),
        (lambda b=0, a=0, *, c=0: None, True),
        (lambda a, new=0, b=0, *, c=0: None, True),
        (lambda a, *, b=0, c=0: None, True),
        (lambda renamed, b=0, *, c=0: None, True),
        (lambda a, b=0: None, True),
        (lambda a, b=0, *, c=0, d: None, True),
    ],
)
def test_only_a_compatible_change_of_arguments_passes(now, refused):
    assert refuses_a_call(inspect.signature(now), "(a, b=..., *, c=...)") == refused


@pytest.mark.parametrize(
    "line",
    [
        "module engine.never",
        "constant engine.game:NEVER",
        "attribute engine.game:Outcome.never",
        "member engine.game:Ending.NEVER",
        "class engine.game:Outcome(never)",
        "async engine.match:Match.undo(seat)",
    ],
)
def test_a_broken_promise_is_noticed(line):
    assert fault(line)
