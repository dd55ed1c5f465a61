// This phone's seat, if it has one, and what its stream last sent.
import { stored, storedInTab } from "../common/dom.js";
import { credentials } from "../common/server.js";

const address = new URLSearchParams(location.hash.slice(1));

export const phone = {
  table: null,
  own: null,
  wasRevoked: address.has("revoked"),
  redraw: () => {},
  leaveSeat() {
    if (stored.seat === storedInTab.seat) delete stored.seat;
    delete storedInTab.seat;
    delete storedInTab.outbox;
    location.replace("#revoked");
  },
};

export const keptSeat = () => storedInTab.seat ?? stored.seat;

// Only an address that ends in #seat has one, so plain /players is safe to put on a screen for everyone.
// A link has the token there too, which leaves the address bar once the browser has stored it. Each tab keeps its
// own, so that one device can hold two seats, and a new tab has the latest.
export function takeSeat() {
  addEventListener("hashchange", () => location.reload());
  const given = address.get("seat");
  const token = address.has("seat") && (given || keptSeat());
  if (!token) return "";
  if (token !== storedInTab.seat) delete storedInTab.outbox;
  storedInTab.seat = token;
  if (given) stored.seat = given;
  if (given && storedInTab instanceof Storage) history.replaceState(null, "", "#seat");
  credentials.Authorization = `Bearer ${encodeURIComponent(token)}`;
  return token;
}
