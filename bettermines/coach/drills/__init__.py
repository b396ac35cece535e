"""Small positions that each take one pattern, and the player's record at them."""
