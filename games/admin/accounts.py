from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import models as auth
from unfold import forms

from games.access.scoped_admin import ScopedAdmin
from games.access.templatetags.accounts import account_name

# Nothing here reads Django's permissions, so its pages for them would only mislead.
admin.site.unregister([auth.User, auth.Group])


@admin.register(auth.User)
class AccountAdmin(ScopedAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    icon = "key"
    form = forms.UserChangeForm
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
        ("Access", {"fields": ("is_active", "is_staff", "is_superuser")}),
    )
    add_fieldsets = (
        (None, {"fields": ("username", "usable_password", "password1", "password2")}),
        ("Access", {"fields": ("is_staff", "is_superuser")}),
    )

    def name(self, user: auth.User) -> str:
        return account_name(user)
