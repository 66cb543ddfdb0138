import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_group_permissions"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="vacancy",
            field=models.CharField(
                blank=True,
                choices=[("left", "Left"), ("kicked", "Kicked"), ("absent", "Absent")],
                db_default="",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="StepLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("message_id", models.BigIntegerField()),
                ("address", models.CharField(max_length=100)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="step_links",
                        to="games.game",
                    ),
                ),
            ],
        ),
    ]
