"""Scripts that make files in this repository. Run each with `python -m tools.NAME`."""
