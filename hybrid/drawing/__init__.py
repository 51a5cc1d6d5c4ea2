"""Pictures of graphs and DRSs, as SVG."""

from hybrid.drawing.curves import learning_curve_svg
from hybrid.drawing.pictures import to_html, to_svg

__all__ = ["learning_curve_svg", "to_html", "to_svg"]
