// Leads on to the front page: in the language that the reader chose, or else their browser's.

const links = [...document.querySelectorAll("a[hreflang]")];
let chosen = [];
try {
  chosen = JSON.parse(localStorage.getItem(`ggt ${new URL(".", location).pathname} language`)).slice(0, 1);
} catch {}
const wanted = [...chosen, ...navigator.languages].map((code) => links.find((link) => link.hreflang === code.split("-")[0]));
location.replace((wanted.find(Boolean) ?? links[0]).href + location.hash);
