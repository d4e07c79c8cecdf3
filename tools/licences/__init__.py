"""Writes the licence notices that the game shows in its Credits pages."""
