"""One online match. It takes the time as a number, and opens no socket."""
