from django.urls import path

from games.kit import views

app_name = "kit"
urlpatterns = [
    path("", views.choose, name="choose"),
    path("sheets/", views.sheets, name="sheets"),
]
