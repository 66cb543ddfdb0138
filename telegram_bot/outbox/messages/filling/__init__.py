"""What fills a table: calls to it, its ready check, and a topic for a second one."""
