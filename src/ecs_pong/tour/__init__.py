"""Tours: stages, rivals and stars. They watch matches from outside, and change no rule."""
