"""What settings.py is made from: the operator's environment, the admin's look, and logs."""
