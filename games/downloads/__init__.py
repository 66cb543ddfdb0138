"""Files for the browser to save."""
