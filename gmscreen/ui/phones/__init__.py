"""The GM's side of the players' phones. None of it is imported until they are asked for."""
