"""Furniture by kind, in metres, standing on y = 0 with its front toward -Z.

Each function returns a `Piece`: a few meshes, split so that their bounds follow the shape.
Those bounds become the boxes that the item occupies.
"""
