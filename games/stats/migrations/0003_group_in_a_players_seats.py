from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_scorecards"),
        ("stats", "0002_results_without_history"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="seatsummary",
            name="seats_of_player",
        ),
        migrations.AddIndex(
            model_name="seatsummary",
            index=models.Index(
                fields=["player", "with_computers", "won", "game", "group"], name="seats_of_player"
            ),
        ),
    ]
