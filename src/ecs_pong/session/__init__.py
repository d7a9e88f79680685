"""A match with all that follows it tick by tick. It needs no window."""
