from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("telegram_bot", "0010_at_table"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="chatstate",
            name="admin_ids",
        ),
        migrations.RemoveField(
            model_name="chatstate",
            name="admins_checked_at",
        ),
        migrations.AddField(
            model_name="waitingcommand",
            name="members",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="waitingcommand",
            name="admins",
            field=models.JSONField(null=True),
        ),
    ]
