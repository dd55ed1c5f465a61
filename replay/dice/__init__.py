"""Fair dice: nobody can foresee one, and taking it back does not change it.

Each entry that needs the engine's dice draws a seed of its own from the operating system, and stores it. So
the audit can work its faces out again, but nothing in the file says anything about the next entry's.

That alone would let a GM undo a bad roll and get another. So a face that has been seen, and is not in the
fight, is *held* for the same combatant's next roll of the same kind in that fight:

    5  Ada: attack Orc    the engine rolls 12         held:
    6  undo                                           held: Ada's attack, 12
    7  next                                           held: Ada's attack, 12
    8  Orc: attack Ada    the engine rolls 81         held: Ada's attack, 12
    9  next                                           held: Ada's attack, 12
    10 Ada: attack Wolf   she gets the 12 again       held:

What is held belongs to the log as it was written, and not to the steps in force, so no undo reaches it. An
entry that changes it stores the change (`timeline/held.py`). A question such as "roll for the critical"
gives away the dice so far, so a `shown` entry holds them first, and the answer then gets them back.

With `option seed=`, the dice are one fixed sequence, and none is held.
"""
