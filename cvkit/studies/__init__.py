"""Questions that take many runs of the core: learning curves, four R²s, simulations."""
