from django.db import migrations, models

SIZES = [(size, str(size)) for size in range(5, 11)]


class Migration(migrations.Migration):
    dependencies = [("leagues", "0004_credits")]

    operations = [
        migrations.RemoveConstraint("place", "one_place_each"),
        migrations.RenameModel("Place", "CheckIn"),
        migrations.AddConstraint(
            "checkin", models.UniqueConstraint(fields=("round", "player"), name="one_check_in_each")
        ),
        *(
            migrations.AlterField(
                "checkin",
                name,
                models.ForeignKey(to, on_delete, null=name == "table", related_name="check_ins"),
            )
            for name, to, on_delete in (
                ("player", "games.player", models.PROTECT),
                ("round", "leagues.round", models.CASCADE),
                ("table", "leagues.roundtable", models.SET_NULL),
            )
        ),
        migrations.RenameField("season", "smallest_table", "fewest_players"),
        migrations.RenameField("season", "largest_table", "most_players"),
        migrations.AlterField(
            "season",
            "fewest_players",
            models.PositiveSmallIntegerField("smallest table", choices=SIZES, default=5),
        ),
        migrations.AlterField(
            "season",
            "most_players",
            models.PositiveSmallIntegerField("largest table", choices=SIZES, default=10),
        ),
    ]
