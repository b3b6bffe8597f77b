"""The players' phones: what each is sent, what each may choose, and the server between."""
