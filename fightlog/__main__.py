from fightlog.cli import main

main()
