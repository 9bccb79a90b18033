"""Students' own files: bytes to rows, rows to a table's layout, and cells to numbers or dates."""
