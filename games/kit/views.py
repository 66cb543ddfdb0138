from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.kit import cards, rule_sheet, script
from games.kit.drawings import DRAWINGS
from games.kit.forms import DEFAULTS, OWN_DECK, KitForm
from games.rules.deal import MAX_PROPOSALS
from games.wording.roles import deck_text
from games.wording.rules.pointless import pointless_lines


@require_safe
@vary_on_headers("Accept-Language")
def choose(request: HttpRequest) -> HttpResponse:
    with translation.override(_language(request)):
        return _form_page(request, _form(request))


@require_safe
@vary_on_headers("Accept-Language")
def sheets(request: HttpRequest) -> HttpResponse:
    with translation.override(_language(request)):
        form = _form(request)
        if not form.is_valid():
            return _form_page(request, form)
        kit = form.kit
        pointless = list(pointless_lines(kit.rules))
        # The form says which choices it has warned of. A plain address gets its kit at once.
        chosen = " ".join([*kit.deck, *form.cleaned_data["options"]])
        if pointless and request.GET.get("warned", chosen) != chosen:
            return _form_page(request, form, pointless=pointless, warned=chosen)
        rules = rule_sheet.sections(kit)
        context = {
            "kit": kit,
            "deck": deck_text(kit.deck),
            "leaves": cards.leaves(cards.cards_of(kit)),
            "quests": rule_sheet.quests(kit),
            "proposals": range(1, MAX_PROPOSALS + 1),
            "rules": rules,
            "type_size": f"{rule_sheet.type_size(rules)}pt",
            "pointless": pointless,
            "script": script.sections(kit.deck, kit.options),
            "drawings": DRAWINGS,
        }
        return render(request, "kit/sheets.html", context)


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("language", "").strip().lower()
    if asked in dict(settings.LANGUAGES):
        return asked
    return translation.get_language_from_request(request)


def _form(request: HttpRequest) -> KitForm:
    """An address may leave out any choice, and is read in any letter case."""
    asked = request.GET.copy()
    for name, values in request.GET.lists():
        asked.setlist(name, [value.strip().lower() for value in values])
    if "roles" in asked:
        asked.setdefault("deck", OWN_DECK)
    for name, value in (DEFAULTS | {"language": translation.get_language()}).items():
        asked.setdefault(name, value)
    return KitForm(asked)


def _form_page(request: HttpRequest, form: KitForm, **warning: object) -> HttpResponse:
    return render(
        request, "kit/choose.html", {"form": form, **warning}, status=400 if form.errors else 200
    )
