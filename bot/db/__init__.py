"""Connections, locks, the schema and its migrations, for SQLite and PostgreSQL alike. It reads no clock."""
