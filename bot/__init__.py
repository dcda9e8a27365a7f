"""Discord, time and storage."""
