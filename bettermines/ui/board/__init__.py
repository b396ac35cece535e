"""The board on screen, and the input that it takes."""
