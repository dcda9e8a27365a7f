"""One folder for each feature, with its commands, messages and queries. `bot/app.py` lists them.

A feature imports another only through that one's `__init__.py`.
"""
