"""The RESOLVE transition system (Lai et al. 2019), free of torch and of any one framework."""
