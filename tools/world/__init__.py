"""Compiles places, time zones and holidays into the one file that src/world maps."""
