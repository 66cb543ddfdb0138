from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0019_awaits_admin")]

    operations = [
        migrations.AddField(
            model_name="proposal",
            name="overturned",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
