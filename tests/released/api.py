"""Lists the public names that bot, engine and render define, one a line, with their arguments.

To pin a release, run this at its commit, and never edit the file afterwards:

    python -m tests.released.api > tests/released/api-VERSION.txt

`test_api.py` checks every such file. A line is a kind, then `module:name`, then any arguments, with `...` for
a default. A module's names are those it defines or puts in `__all__`. Loggers, and attributes that are only
set on `self`, are left out.
"""

import ast
import enum
import importlib
import inspect
import logging
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "engine", "render")
SCRIPTS = {"bot.store.migrations.env"}
"""Alembic runs this one, and it can't be imported."""


def signature(owner, name):
    """The arguments that a caller gives, so without a method's `self`."""
    whole = inspect.signature(getattr(owner, name))
    static = inspect.getattr_static(owner, name)
    if inspect.isclass(owner) and not isinstance(static, staticmethod | classmethod | type):
        return whole.replace(parameters=list(whole.parameters.values())[1:])
    return whole


def _arguments(owner, name):
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in signature(owner, name).parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def _defined(body):
    """The names that these statements bind, other than by importing."""
    for node in body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name
            case ast.Assign() | ast.AnnAssign():
                for target in getattr(node, "targets", None) or [node.target]:
                    names = (each for each in ast.walk(target) if isinstance(each, ast.Name))
                    yield from (each.id for each in names if isinstance(each.ctx, ast.Store))
            case ast.If() | ast.Try():
                yield from _defined([*node.body, *node.orelse])


def _public(names):
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def _function(owner, name, path):
    kind = "async" if inspect.iscoroutinefunction(getattr(owner, name)) else "def"
    return f"{kind} {path}{_arguments(owner, name)}"


def _has_own_constructor(cls):
    if issubclass(cls, enum.Enum) or getattr(cls, "_is_protocol", False):
        return False
    ours = [base for base in cls.__mro__ if base.__module__.partition(".")[0] in PACKAGES]
    return any("__init__" in vars(base) or "__new__" in vars(base) for base in ours)


def _class(owner, name, path):
    cls = getattr(owner, name)
    yield f"class {path}{_arguments(owner, name) if _has_own_constructor(cls) else ''}"
    for member in _public(_defined(ast.parse(inspect.getsource(cls)).body[0].body)):
        static = inspect.getattr_static(cls, member, None)
        if type(static) is cls:
            yield f"member {path}.{member}"
        elif isinstance(static, property | cached_property) or member in cls.__annotations__:
            yield f"attribute {path}.{member}"
        elif inspect.isroutine(static):
            yield _function(cls, member, f"{path}.{member}")
        else:
            yield f"constant {path}.{member}"


def _module(module):
    yield f"module {module.__name__}"
    body = ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body
    classes = {node.name for node in body if isinstance(node, ast.ClassDef)}
    exported = getattr(module, "__all__", ())
    for name in _public([*_defined(body), *exported]):
        value, path = getattr(module, name), f"{module.__name__}:{name}"
        if name in classes or (name in exported and inspect.isclass(value)):
            yield from _class(module, name, path)
        elif inspect.isfunction(inspect.unwrap(value)):
            yield _function(module, name, path)
        elif not isinstance(value, logging.Logger):
            yield f"constant {path}"


def listing():
    for package in PACKAGES:
        for file in sorted((ROOT / package).rglob("*.py")):
            name = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            if name not in SCRIPTS:
                yield from _module(importlib.import_module(name))


if __name__ == "__main__":
    print("\n".join(listing()))
