"""Live games: the lobby, the order of moves, timers and the computer's seat. Imports no discord."""
