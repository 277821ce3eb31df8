"""Generates assets/: models, materials, textures, the catalogue and the default scene."""
