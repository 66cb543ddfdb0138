"""The grid as an image, with names in any script."""
