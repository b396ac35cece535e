"""The live stats dock."""
