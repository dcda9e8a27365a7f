"""Talking to Discord: answers, frames, the writer of a message, rate limits and languages. Knows no game."""
