const reloadIfBack = () =>
  fetch("/healthz").then(
    (response) => response.ok && location.reload(),
    () => {},
  );

document.querySelector("button").addEventListener("click", () => location.reload());
addEventListener("online", reloadIfBack);
setInterval(reloadIfBack, 3000);
