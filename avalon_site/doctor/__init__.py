"""`avalon doctor`: what only the operator's own machine can check. See docs/doctor.md."""
