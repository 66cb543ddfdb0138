"""The seats of earlier games get None, by which games.stats.backfill finds them."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("stats", "0003_group_in_a_players_seats")]

    operations = [
        migrations.AddField(
            model_name="seatsummary",
            name="award",
            field=models.CharField(blank=True, max_length=20, null=True),
        ),
        migrations.AddIndex(
            model_name="seatsummary",
            index=models.Index(
                condition=models.Q(("award", None)), fields=["game"], name="seats_unawarded"
            ),
        ),
    ]
