"""Times the kit beside its peers: `python -m benchmarks`. See docs/performance.md."""
