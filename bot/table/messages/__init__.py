"""The messages that show a table: the public one, each player's private panel, and pings."""
