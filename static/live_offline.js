// A poll that fails is simply sent again, so the page says that it is offline, and not "try again".

const offline = document.getElementById("offline");

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.body.addEventListener(failure, (event) => {
    if (event.target.id !== "poll") return;
    event.stopPropagation();
    offline.hidden = false;
  });
}

document.body.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status < 400) offline.hidden = true;
});
