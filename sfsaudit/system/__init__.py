"""The tested system as its report describes it: parts, and each observation of their properties."""
