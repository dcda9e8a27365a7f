"""The art that every game shares: cards, symbols and labels, all drawn by code."""
