// The entry point: finds this browser's token, and shows the home page or a table.

import { $, guardAgainstDoubleClick } from "./dom.js";
import { joinTable } from "./game.js";
import { showHome } from "./home.js";

// Whoever has this token has this browser's seats.
const random = crypto.getRandomValues(new Uint8Array(32));
const token = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
let storage = { token };
try {
  localStorage.token ??= token;
  storage = localStorage;
} catch {
  $("forgetful").hidden = false;
}

// The page is not loaded again for a new table, since a browser without storage would forget who it is.
function goTo(path) {
  history.pushState(null, "", path);
  joinTable(storage, goTo);
}

onpopstate = () => location.reload();
document.addEventListener("click", guardAgainstDoubleClick, { capture: true });

// A link in a chat often picks up the punctuation after it.
const name = location.pathname.match(/^\/tables\/([\w-]*[a-z\d])/i)?.[1];
if (name) {
  history.replaceState(null, "", `/tables/${name}`);
  joinTable(storage, goTo);
} else showHome(storage.token, goTo);
