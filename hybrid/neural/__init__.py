"""The network that scores RESOLVE's choices, and the search over them."""
