"""What is raised for a file that cannot be used."""


class FormatError(ValueError):
    """The message names the file and the cause, in one line for a player."""
