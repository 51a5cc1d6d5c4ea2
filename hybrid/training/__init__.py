"""Training: from a TOML recipe to a model folder."""
