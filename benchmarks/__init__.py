"""Measurements of strength, fairness and speed. `make bench` runs them all."""
