"""What every feature is handed: the running bot's parts, a request, and the table that a request means."""
