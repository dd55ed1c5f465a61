"""The rules: the fight's state, `decide` and `evolve`. Nothing here reads or writes anything.

`rulebook` is the way in. Each file of `rules/` holds one subject's folds and then its decisions.
"""
