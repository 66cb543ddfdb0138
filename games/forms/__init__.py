"""What every form needs: to count once, and to keep what someone else saved meanwhile."""
