// Light or dark: the system's, until the GM chooses.
import { stored } from "./dom.js";

if (stored.theme) document.documentElement.dataset.theme = stored.theme;

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  stored.theme = (stored.theme ?? system) === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = stored.theme;
}
