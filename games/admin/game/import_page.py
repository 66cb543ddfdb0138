"""The form for a file of records."""

from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from unfold.widgets import UnfoldAdminFileFieldWidget, UnfoldAdminTextInputWidget

from games.jobs.held import hold
from games.records.importing import clean_source
from games.records.jobs import ImportRecords
from games.refused import Refused


class ImportForm(forms.Form):
    # With a plain file input, Unfold's script would write the file's name into `source`.
    file = forms.FileField(widget=UnfoldAdminFileFieldWidget)
    source = forms.CharField(required=False, widget=UnfoldAdminTextInputWidget)

    def clean_source(self) -> str:
        try:
            return clean_source(self.cleaned_data["source"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


def import_page(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and request.user.is_superuser):
        raise PermissionDenied
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        work = ImportRecords(form.cleaned_data["source"])
        try:
            return redirect(hold(work, request.user, form.cleaned_data["file"]))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = admin.site.each_context(request) | {"title": "Import games", "form": form}
    return render(request, "records/import.html", context, status=400 if form.errors else 200)
