"""Spite & Malice: take turns to build from Ace to Queen, and empty your side pile first."""
