"""The variants that are rows of data, as roles are."""
