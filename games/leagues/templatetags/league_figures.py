from django import template

from games.leagues.wording import credit_text, figure, signed

register = template.Library()
for _filter in (credit_text, figure, signed):
    register.filter(_filter)
