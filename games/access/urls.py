from django.urls import path

from games.access.views import enter

urlpatterns = [path("", enter, name="enter")]
