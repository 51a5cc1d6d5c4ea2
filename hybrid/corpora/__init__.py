"""Training files, made from the public originals."""
