"""Lines that become several ordinary entries: those that name a group, and `next standing`.

The rules never see a group. Each member's command is decided and stored as if it had been typed alone, so it
can be corrected or explained alone, and the entries are tied together for `undo`.
"""
