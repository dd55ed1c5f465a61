from fightlog.cli import start

start()
