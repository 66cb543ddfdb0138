import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0010_rounds_in_person_and_scheduled"),
    ]

    operations = [
        migrations.AddField(
            model_name="correction",
            name="round",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="corrections",
                to="leagues.round",
            ),
        ),
        migrations.AlterField(
            model_name="correction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("void", "Game voided"),
                    ("restore", "Game restored"),
                    ("adjust", "Points adjusted"),
                    ("rules", "Rules changed"),
                    ("group", "Group left"),
                    ("import", "Games added"),
                    ("result", "Result in person"),
                    ("merge", "Rows merged"),
                    ("part", "Rows parted"),
                    ("opening", "Opening points"),
                    ("ban", "Kept out by a ban"),
                    ("round", "Round changed by hand"),
                    ("remove", "Player removed"),
                    ("close", "Season closed"),
                    ("reopen", "Season reopened"),
                ],
                max_length=10,
            ),
        ),
    ]
