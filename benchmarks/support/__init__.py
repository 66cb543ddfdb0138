"""What the benchmarks share, and the methods that ours are compared with. None is a command."""
