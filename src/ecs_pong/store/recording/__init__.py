"""Recordings. docs/recordings.md describes the format.

One holds what was seen, which plays in any later release with no simulation at all, and what
was asked, from which the match can be run again and compared.
"""
