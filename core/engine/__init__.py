"""The machinery that runs any rule: state, dice, decisions, hooks and the rulebook."""
