"""The settings file and the history database."""
