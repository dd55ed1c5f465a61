"""What the players may know. Every front end and export shows them this, and nothing else.

The hidden are left out. The party is shown in full. A foe shows only what can be seen across a room.

    steps → disguise → turns → perception → account

`sight` says who is seen, and `board` how they stand.
Each stage passes on only what the players may know, so that counting or comparing later gives nothing away.
"""
