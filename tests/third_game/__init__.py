"""Climb, a toy game written by "Adding a third game" in docs/architecture.md, to keep those steps true.

It comes both as a game of turns with secret hands, and as a race.
"""
