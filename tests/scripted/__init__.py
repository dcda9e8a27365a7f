"""Scripted players, and the virtual time and table that some play on. The benchmarks use them too."""
