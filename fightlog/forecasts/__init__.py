"""Forecasts and reviews: where the runs begin, sharing them among processes, and writing one out."""
