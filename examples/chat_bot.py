"""A chat bot for a fight: python examples/chat_bot.py tonight.fight

The terminal stands in for a chat service. Type `gm> attack Aldric`, `gm> seat sam Aldric` or `sam> parry 20`.
A player's `log` numbers the steps, for `why` and `challenge`.
"""

import sys
from collections.abc import Iterator

from fightlog import Fight, FightlogError

GM, EVERYONE = "gm", "everyone"


class Bot:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.tokens: dict[str, str] = {}

    def waiting(self) -> list[str]:
        return [each.id for each in self.fight.seating().waiting() if each.line and not each.has_lapsed]

    def hear(self, user: str, message: str) -> Iterator[tuple[str, str]]:
        """Whom to tell what. Only the GM is ever sent a reply's own text."""
        try:
            if user == GM and message.startswith("seat ") and message.count(" ") > 1:
                _, player, character = message.split(" ", 2)
                name, self.tokens[player] = self.fight.seating().give(character)
                yield EVERYONE, f"{player} plays {name}."
            elif user == GM and message == "decline":
                for request in self.waiting():
                    self.fight.seating().dismiss(request)
                yield EVERYONE, "The GM declines."
            elif user == GM:
                allowed = self.waiting() if message == "allow" else []
                reply = self.fight.seating().allow(allowed[0]) if allowed else self.fight.do(message)
                yield GM, reply.text
                yield EVERYONE, reply.players_text
            else:
                answer = self.fight.seating().seat(self.tokens.get(user, "")).do(message)
                yield EVERYONE if answer.written else user, answer.text
                if answer.waiting:
                    yield GM, f"{user} asks for `{message}`. Say allow or decline."
        except FightlogError as error:
            yield user, str(error)


def main(path: str) -> None:
    with Fight.open(path) as fight:
        bot = Bot(fight)
        for line in sys.stdin:
            user, _, message = line.partition(">")
            for listener, text in bot.hear(user.strip(), message.strip()):
                for each in text.splitlines():
                    print(f"[to {listener}] {each}", flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
    except FightlogError as problem:
        sys.exit(str(problem))
