"""The site's URLs, and a way straight into the admin that only the demo has."""

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from avalon_site import urls


def enter_demo(request: HttpRequest) -> HttpResponse:
    rights = {"is_staff": True, "is_superuser": True}
    user, _created = User.objects.get_or_create(username="demo", defaults=rights)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("admin:index")


handler400, handler403 = urls.handler400, urls.handler403
handler404, handler500 = urls.handler404, urls.handler500

urlpatterns = [path("demo/", enter_demo), *urls.urlpatterns]
