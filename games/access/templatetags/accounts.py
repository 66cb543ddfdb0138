from django import template
from django.contrib.auth.models import User

register = template.Library()


@register.filter
def account_name(user: User) -> str:
    """An organiser's account holds no name, so that /forgetme has only the player's to erase."""
    account = getattr(user, "account", None)
    return account.player.name if account else user.get_full_name() or user.get_username()
