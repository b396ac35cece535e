"""The modes of the Game Mode menu. Each has a `start`, which takes the main window."""
