"""A forecast as text for a terminal."""

from fightlog.display import columns
from projections.forecasts.chances import Chances, Forecast
from projections.forecasts.margins import percent


def forecast_as_text(forecast: Forecast) -> str:
    """Foes are many, and their own risks are left to the JSON."""
    parts = [[forecast.about], [forecast.summary], _risks(forecast, forecast.changed)]
    if forecast.changed and forecast.difference:
        verdict = forecast.changed.verdict
        parts.append(
            [forecast.difference.summary + (f" It is then {verdict}." if verdict != forecast.verdict else "")]
        )
    return "\n\n".join(map("\n".join, [*parts, forecast.notes]))


def _risks(plain: Chances, changed: Chances | None) -> list[str]:
    sides = [
        {each.name: each for each in one.combatants if each.team != "foe"} for one in (plain, changed) if one
    ]
    rows = [("", "Falls", "Dies", *(("Falls if changed", "Dies if changed") if changed else ()))]
    for name in dict.fromkeys(name for side in sides for name in side):
        risks = (side.get(name) for side in sides)
        cells = [(percent(risk.dropped), percent(risk.dead)) if risk else ("", "") for risk in risks]
        rows.append((name, *(cell for pair in cells for cell in pair)))
    return columns(rows, indent=2)
