"""One rule a file. `schedule.py` lists the order in which they run."""
