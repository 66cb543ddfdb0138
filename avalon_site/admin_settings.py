"""The look of the admin, and its log-in throttle."""

UNFOLD = {"SITE_TITLE": "Avalon", "SITE_HEADER": "Avalon"}
