"""Games as lines of JSON: the format, and reading, importing and exporting it."""
