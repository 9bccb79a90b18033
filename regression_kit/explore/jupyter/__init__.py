"""The host of explorers in Jupyter: the widget, and what it knows of the notebook around it."""
