"""The list of jobs, a job's progress and report, and its download."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import date
from django.urls import URLPattern, path

from games.access.scoped_admin import ScopedAdmin
from games.access.search import is_id
from games.access.templatetags.accounts import account_name
from games.downloads.responses import streamed_download
from games.jobs import files, held
from games.jobs.queuing import stop_job
from games.jobs.work import may_see, work_of
from games.models import Job, JobState
from games.models.job import UNQUEUED
from games.refused import Refused


@admin.register(Job)
class JobAdmin(ScopedAdmin):
    icon = "hourglass_top"
    sidebar_place = 3
    # Django deletes no account whose jobs may not be deleted.
    superusers_may = ("view", "delete")
    others_may = ("view",)
    actions = None
    list_display = ("name", "progress", "asked_by", "asked")
    list_select_related = ("owner__account__player",)
    list_per_page = 30
    ordering = ("-pk",)

    def visible(self, request: HttpRequest) -> QuerySet[Job]:
        jobs, user = Job.objects.exclude(state__in=UNQUEUED), request.user
        if user.is_superuser:
            return jobs
        return jobs.filter(pk__in=[j.pk for j in jobs.filter(owner=user.pk) if may_see(user, j)])

    def name(self, job: Job) -> str:
        return work_of(job).title

    def progress(self, job: Job) -> str:
        return job.status

    def asked_by(self, job: Job) -> str:
        return account_name(job.owner) if job.owner else "The site"

    @admin.display(description="Asked (UTC)")
    def asked(self, job: Job) -> str:
        return date(job.created_at, "j M, H:i")

    def get_urls(self) -> list[URLPattern]:
        download = self.admin_site.admin_view(self.download_view)
        own = path("<object_id>/download/", download, name="games_job_download")
        return [own, *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        job = _find(request, object_id)
        if job.state == JobState.HELD:
            return self._preview(request, job)
        if request.method == "POST":
            # A preview's buttons may be pressed on a page that is out of date.
            if request.POST.get("do") != "confirm":
                stop_job(job)
            return redirect(job)
        context = {"job": job, "work": work_of(job)}
        if "card" in request.GET:
            return render(request, "admin/jobs/card.html", context)
        return render(request, "admin/jobs/job.html", self._frame(request, job) | context)

    def _preview(self, request: HttpRequest, job: Job) -> HttpResponse:
        work, pressed, problem = work_of(job), request.POST.get("do"), ""
        if (file := work.preview(job)) is None:
            raise Http404
        if pressed == "cancel":
            held.use_up(job)
            return redirect(work.leads_to())
        if pressed == "confirm":
            try:
                return redirect(held.go_ahead(job))
            except Refused as refusal:
                problem = str(refusal)
        context = {"work": work, "file": file, "problem": problem}
        return render(request, "admin/jobs/preview.html", self._frame(request, job) | context)

    def _frame(self, request: HttpRequest, job: Job) -> dict[str, Any]:
        return {**self.admin_site.each_context(request), "opts": self.opts, "title": str(job)}

    def download_view(self, request: HttpRequest, object_id: str) -> HttpResponseBase:
        job = _find(request, object_id)
        if not (name := work_of(job).download_name()):
            raise Http404
        if job.state != JobState.DONE:
            return redirect(job)
        return streamed_download(request, name, files.pieces(job, is_output=True))


def _find(request: HttpRequest, object_id: str) -> Job:
    """Someone else's job looks just like one that does not exist."""
    jobs = Job.objects.exclude(state=JobState.RECEIVING)
    job = get_object_or_404(jobs, pk=int(object_id) if is_id(object_id) else 0)
    if not may_see(request.user, job):
        raise Http404
    if job.state == JobState.HELD and job not in held.held_for(request.user.pk):
        raise Http404
    return job
