"""The recursive translation (Bjerva et al. 2016, section 3.3): from a sketch to an AMR that may have several roots."""

from hybrid.symbolic.translation.translator import translate

__all__ = ["translate"]
