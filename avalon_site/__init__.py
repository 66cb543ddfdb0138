"""The Django project: settings, addresses, serving, backups, the doctor and the demo."""
