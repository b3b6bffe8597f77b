"""What takes the whole window for a while: choosing, shopping, building a character, a sheet."""
