"""What reaches Discord: one writer per message, and one answer per interaction."""
