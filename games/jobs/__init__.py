"""Long work as rows, done in short steps outside the process that answers presses.

work.py says how to write a kind, queuing.py adds jobs, running.py does them, and child.py starts
a process for that whenever there are some.
"""
