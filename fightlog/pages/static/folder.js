// Beginning a fight, or picking one from the folder.
import { $, submitting } from "./common/dom.js";
import { call } from "./common/server.js";
import "./common/theme.js";

async function choose(choice) {
  const { error } = await call("/api/open", choice);
  if (error) $(".error").textContent = error;
  else location.reload();
}

$("form").addEventListener(
  "submit",
  submitting(() => choose({ name: $("#name").value, is_new: true, like_library: Boolean($("#like-library")?.checked) })),
);
for (const button of document.querySelectorAll("[data-file]"))
  button.addEventListener("click", () => choose({ name: button.dataset.file }));
