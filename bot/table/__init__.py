"""One game at a table: its state, clocks, seats, saving and messages. It knows no feature."""
