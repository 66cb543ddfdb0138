from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_kicks"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="game_topics",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="group",
            name="has_anonymous_admins",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="group",
            name="longest_turn",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="group",
            name="only_admins_open",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="group",
            name="starters",
            field=models.CharField(
                choices=[("players", "Players"), ("host", "Host"), ("admins", "Admins")],
                default="players",
                editable=False,
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="setup_began_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="setup_pressed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
