"""From text to checked values: TOML with its line numbers, and tables against declarations."""
