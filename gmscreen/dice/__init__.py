"""Roll requests, dice notation, and the tape that answers them."""
