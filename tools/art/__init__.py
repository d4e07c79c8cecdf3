"""Bakes assets/source/art into the textures that the game loads. See docs/reference/art.md."""
