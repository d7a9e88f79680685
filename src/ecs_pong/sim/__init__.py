"""The rules of the game. Nothing here imports Arcade or reads a clock or a file.

Start reading at `schedule.py`.
"""
