"""A view as a grid and as a scene, in HTML and as a picture."""
