"""What happens when someone asks for something, whether by command or by button."""
