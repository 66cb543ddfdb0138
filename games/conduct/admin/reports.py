from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.conduct.admin.listing import ConductAdmin
from games.conduct.models import Report
from games.conduct.sight import visible_reports


@admin.register(Report)
class ReportAdmin(ConductAdmin):
    icon = "flag"

    def visible(self, request: HttpRequest) -> QuerySet[Report]:
        return visible_reports(request)
