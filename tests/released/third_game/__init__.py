"""Climb, a toy game written from the first release's "Adding a third game", as an outside author would.

It stands for games that other people have added, so it must go on working unedited. It comes both as a game
of turns with secret hands, and as a race.
"""
