from typing import Any

from django.db import migrations


def fold_names(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("leagues", "Invitation").objects.using(schema_editor.connection.alias)
    for pk, name in list(rows.exclude(name="").values_list("pk", "name")):
        rows.filter(pk=pk).update(folded_name=name.casefold())


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_limits")]

    operations = [migrations.RunPython(fold_names, migrations.RunPython.noop)]
