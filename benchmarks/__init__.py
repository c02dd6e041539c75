"""Speed, memory and fairness, each peer measured in the same run: `python -m benchmarks [NAME...] [--quick]`."""
