// Light or dark: the system's, until the GM chooses.
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  localStorage.theme = (localStorage.theme ?? system) === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = localStorage.theme;
}
