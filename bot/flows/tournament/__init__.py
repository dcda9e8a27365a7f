"""Tournaments: `requests` serves people's taps, and each tournament's `Director` does all the rest."""
