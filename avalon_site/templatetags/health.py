from django import template

from avalon_site.monitoring import health

register = template.Library()


@register.simple_tag
def site_health() -> dict[str, object]:
    return {**health.pulses(), "load": health.load()}
