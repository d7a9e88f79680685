"""The screens of online play. None of it is imported until the player chooses Online."""
