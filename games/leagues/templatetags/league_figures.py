from django import template

from games.leagues.wording import (
    credit_text,
    figure,
    line_reason,
    line_title,
    signed,
    tiebreak_text,
)

register = template.Library()
for _filter in (credit_text, figure, line_reason, line_title, signed, tiebreak_text):
    register.filter(_filter)
