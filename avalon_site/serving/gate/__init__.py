"""What a request passes before Django sees it: a limit on its body, and a wait for its turn."""
