"""Games that are one TOML file and no Python."""
