from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold import forms

from games.access.accounts import DELETED, delete_account
from games.access.links import site_admins
from games.access.scoped_admin import ScopedAdmin
from games.access.templatetags.accounts import account_name
from games.forms.editing import KeepsOthersChanges

# Nothing here reads Django's permissions, so its pages for them would only mislead.
admin.site.unregister([auth.User, auth.Group])

_RIGHTS = ("is_active", "is_staff", "is_superuser")


def _is_only_admin(user: auth.User, *, lock: bool = False) -> bool:
    admins = site_admins().order_by("pk")
    return list(admins.select_for_update() if lock else admins) == [user]


class AccountForm(KeepsOthersChanges, forms.UserChangeForm):
    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        # Locked, or two admins could each step down at once.
        if not all(map(chosen.get, _RIGHTS)) and _is_only_admin(self.instance, lock=True):
            raise ValidationError("This is the only admin. Make another first.")
        return chosen


@admin.register(auth.User)
class AccountAdmin(ScopedAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    icon = "key"
    actions = None
    form = AccountForm
    add_form = forms.UserCreationForm
    change_password_form = forms.AdminPasswordChangeForm
    list_display = ("username", "name", "is_superuser", "is_active", "last_login")
    list_select_related = ("account__player",)
    search_fields = ("username", "first_name", "account__player__name")
    list_filter = ("is_superuser", "is_active")
    filter_horizontal = ()
    readonly_fields = ("last_login",)
    fieldsets = (
        (None, {"fields": ("username", "first_name", "password", "last_login")}),
        ("Access", {"fields": (*_RIGHTS, "shown_values")}),
    )
    add_fieldsets = (
        (None, {"fields": ("username", "usable_password", "password1", "password2")}),
        ("Access", {"fields": ("is_staff", "is_superuser")}),
    )

    def name(self, user: auth.User) -> str:
        return account_name(user)

    def visible(self, request: HttpRequest) -> QuerySet[auth.User]:
        return super().visible(request).exclude(username__endswith=DELETED)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request) and not (obj and _is_only_admin(obj))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [f"{user}. What they did stays in the audit trails." for user in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: auth.User) -> None:
        delete_account(obj)
