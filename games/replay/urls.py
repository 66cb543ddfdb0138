from django.urls import path

from games.replay.pages import public_replay

urlpatterns = [path("<slug:token>/", public_replay, name="replay")]
