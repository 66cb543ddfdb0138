from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from avalon_site.doctor.proof import proof

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", admin.site.urls),
    path("enter/", include("games.access.urls")),
    path("replay/", include("games.replay.urls")),
    path("league/", include("games.leagues.urls")),
    path("doctor/", proof, name="doctor_proof"),
    path("kit/", include("games.kit.urls")),
]
