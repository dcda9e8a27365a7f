"""The `spit-and-spite` command, and its settings."""
