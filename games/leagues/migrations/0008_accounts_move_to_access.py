from functools import partial
from typing import Any

from django.core.management.color import no_style
from django.db import migrations


def move_accounts(source: str, target: str, apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    old, new = apps.get_model(source, "Account"), apps.get_model(target, "Account")
    rows = old.objects.using(connection.alias).values("id", "player_id", "user_id")
    new.objects.using(connection.alias).all().delete()
    new.objects.using(connection.alias).bulk_create(new(**row) for row in rows)
    # The rows brought their own ids.
    for statement in connection.ops.sequence_reset_sql(no_style(), [new]):
        schema_editor.execute(statement)
    # PostgreSQL alters no table that has checks pending.
    connection.check_constraints([new._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [
        ("access", "0002_accounts_and_adminships"),
        ("leagues", "0007_guests_and_merges"),
    ]

    operations = [
        migrations.RunPython(
            partial(move_accounts, "leagues", "access"), partial(move_accounts, "access", "leagues")
        ),
        migrations.DeleteModel(name="Account"),
    ]
