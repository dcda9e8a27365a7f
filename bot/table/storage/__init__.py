"""Games and people in the database. Features join its transactions through `callbacks.py`."""
