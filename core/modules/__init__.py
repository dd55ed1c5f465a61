"""The optional rule modules. `core/rulebook.py` lists the rules of each."""
