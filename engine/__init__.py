"""The games: immutable rules and computer players. Standard library only; no I/O, clock or async."""
