"""The base rules, a subject to a file. Each file has one `Rule`, which `core/rulebook.py` lists."""
