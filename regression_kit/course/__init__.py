"""The `regression-kit` command."""
