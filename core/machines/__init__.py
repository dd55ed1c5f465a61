"""The stun and health machines: the only authority on a change of level.

Each file holds a machine's table and its choice of trigger. The thresholds are table options. A decision
asks the machine where a trigger leads, and records that. A fold takes the recorded change through the
machine again, so a history that the table forbids is found to be damage.

A fold checks only that the move is in the table, and not that the thresholds called for it. That is for the
audit, since a later release may move a default and must still open old fights.
"""
