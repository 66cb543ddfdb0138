"""The look of the admin, and its log-in throttle."""

from datetime import timedelta

# Shade: lightness and chroma of one violet.
_VIOLETS = {
    50: "97% .015",
    100: "94% .03",
    200: "89% .06",
    300: "81% .1",
    400: "73% .14",
    500: "65% .17",
    600: "51% .19",
    700: "45% .18",
    800: "39% .15",
    900: "34% .12",
    950: "26% .09",
}

UNFOLD = {
    "SITE_TITLE": "Avalon",
    "SITE_HEADER": "Avalon",
    "SITE_SYMBOL": "swords",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "href": "/static/admin_pages/icon.svg"}],
    "COLORS": {"primary": {str(n): f"oklch({shade} 288)" for n, shade in _VIOLETS.items()}},
    "STYLES": ["/static/admin_pages/admin_pages.css"],
    "SCRIPTS": ["/static/forms/forms.js"],
    "DASHBOARD_CALLBACK": "games.admin.dashboard.dashboard",
    "SIDEBAR": {"navigation": "games.admin.navigation.sidebar"},
}

# Failures count against the account, not the address. Behind a proxy, everyone has the same
# address, or one that they can forge. A log-in link works even while the account is locked.
AXES_LOCKOUT_PARAMETERS = ["username"]
SILENCED_SYSTEM_CHECKS = ["axes.W006"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "games.access.views.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
