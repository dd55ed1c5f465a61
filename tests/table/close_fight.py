"""A duel that swings both ways, and that is quick to forecast."""

# Entries 1 to 3.
RIVALS = """option criticals=manual seed=1 death=hits
add Ann side=heroes hp=40 ob=90 db=0; add Bob side=foes hp=40 ob=90 db=0 shield=5"""
# 4 starts. In round 1 Ann misses, and 7 wounds her. Round 2 begins at 8, and 9 kills Bob.
CLOSE_FIGHT = f"""{RIVALS}; start Ann Bob
attack Bob roll=6; next; attack Ann roll=45; next; attack Bob total=145"""
# Ann can hardly lose to the rat, or beat the giant.
PREPARED = """option criticals=manual seed=1; add Ann side=heroes hp=40 ob=150 db=0
add Rat side=foes hp=1 ob=0 db=0 encounter=cellar; add Giant side=foes hp=900 ob=300 db=0 encounter=hill"""
