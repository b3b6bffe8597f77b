"""Items, weapons, relics, Coin and Mana."""
