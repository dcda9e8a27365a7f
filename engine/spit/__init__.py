"""Spit: a race to empty five stock piles, with no turns."""
