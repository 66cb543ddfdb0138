from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_step_links_and_reasons_for_offers"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="scorecard",
            field=models.TextField(blank=True, db_default="", default="", editable=False),
        ),
    ]
