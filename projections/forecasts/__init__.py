"""Forecasts and reviews put for people: what is asked, the chances, the verdict and the turning points."""
