"""Tables, files and formulas in, checked arrays out: the one place that inspects input."""
