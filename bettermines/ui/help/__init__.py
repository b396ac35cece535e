"""The Help menu's window."""
