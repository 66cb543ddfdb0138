"""Opening a link only shows a button, so that a link preview cannot use it up."""

from __future__ import annotations

from typing import Any

from django.contrib import admin
from django.contrib.auth import forms, login
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from unfold.widgets import INPUT_CLASSES

from games.access.links import find_link, use_up
from games.access.models import LoginLink


class FirstAdminForm(forms.UserCreationForm[User]):
    def save(self, commit: bool = True) -> User:
        self.instance.is_staff = self.instance.is_superuser = True
        return super().save(commit)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HttpRequest) -> HttpResponse:
    link = find_link(request.GET.get("key", ""))
    if link is None:
        return _page(request, "access/spent.html", "This link no longer works", status=410)
    form = _form_for(link, request)
    if request.method != "POST" or (form and form.is_bound and not form.is_valid()):
        title = "Log in" if link.user else "Create the first admin"
        return _page(request, "access/enter.html", title, form=form, account=link.user)
    with transaction.atomic():
        if not use_up(link):
            return redirect(request.get_full_path())
        user = form.save() if form and form.is_bound else link.user
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect(link.leads_to or "admin:index")


def _form_for(
    link: LoginLink, request: HttpRequest
) -> FirstAdminForm | forms.SetPasswordForm[User] | None:
    posted = request.POST if request.method == "POST" else None
    form: FirstAdminForm | forms.SetPasswordForm[User]
    if link.user is None:
        form = FirstAdminForm(posted)
    elif link.offers_new_password:
        wants_one = posted and (posted.get("new_password1") or posted.get("new_password2"))
        form = forms.SetPasswordForm(link.user, posted if wants_one else None)
    else:
        return None
    for field in form.fields.values():
        field.widget.attrs["class"] = " ".join(INPUT_CLASSES)
        field.help_text = ""
    return form


def locked_out(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
    return _page(request, "access/locked.html", "Too many failed log-ins", status=429)


def _page(
    request: HttpRequest, template: str, title: str, status: int = 200, **context: Any
) -> HttpResponse:
    context |= admin.site.each_context(request) | {"title": title}
    return render(request, template, context, status=status)
