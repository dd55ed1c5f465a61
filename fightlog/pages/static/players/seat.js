// This phone's seat, if it has one, and what its stream last sent.
import { credentials } from "../common/server.js";

export const phone = {
  table: null,
  own: null,
  wasRevoked: Boolean(sessionStorage.revoked),
  redraw: () => {},
  leaveSeat() {
    if (localStorage.seat === sessionStorage.seat) localStorage.removeItem("seat");
    sessionStorage.removeItem("seat");
    sessionStorage.removeItem("outbox");
    sessionStorage.revoked = "yes";
    location.reload();
  },
};

// The token comes after the link's #, and is taken out of the address bar. Each tab keeps its own, so that one
// device can hold two seats, and a new tab has the latest.
export function takeSeat() {
  const given = new URLSearchParams(location.hash.slice(1)).get("seat");
  addEventListener("hashchange", () => location.hash.includes("seat=") && location.reload());
  if (given) {
    localStorage.seat = sessionStorage.seat = given;
    sessionStorage.removeItem("revoked");
    phone.wasRevoked = false;
    history.replaceState(null, "", location.pathname);
  } else if (localStorage.seat && !sessionStorage.seat && !phone.wasRevoked) sessionStorage.seat = localStorage.seat;
  if (sessionStorage.seat) credentials.Authorization = `Bearer ${encodeURIComponent(sessionStorage.seat)}`;
  return sessionStorage.seat;
}
