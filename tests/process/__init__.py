"""The unmodified bot as a real process, played through the wire simulator."""
