from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_held_uploads"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="awaits_admin",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
