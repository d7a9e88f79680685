"""What is drawn, and how a match fills it in. It reads the match and changes nothing."""
