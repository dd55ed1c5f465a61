"""The base rules, a subject to a file.

A fold never refuses or rolls; a decision changes state only by `emit`.
"""
