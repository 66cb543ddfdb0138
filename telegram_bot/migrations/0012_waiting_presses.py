from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("telegram_bot", "0011_lookups_of_members"),
    ]

    operations = [
        migrations.CreateModel(
            name="WaitingPress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("user_id", models.BigIntegerField()),
                ("press", models.TextField()),
                ("at", models.DateTimeField()),
            ],
        ),
    ]
