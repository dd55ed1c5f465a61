import { follow } from "./live.js";

follow("/players/events", (view) => {
  if (view.trouble) return;
  document.getElementById("heading").textContent = view.heading;
  document.getElementById("view").innerHTML = view.html;
});
