const RELOADED_AT = "sayso.reloadedAt";
const RELOAD_PAUSE_MS = 10_000;

export function registerServiceWorker(): void {
  window.addEventListener("vite:preloadError", reloadIntoNewBuild);
  document.addEventListener("visibilitychange", clearRequestNotifications);
  // The app works without a worker, as in a private window. Settings says so where it matters.
  navigator.serviceWorker?.register("/sw.js").catch(() => {});
}

/** After an upgrade, a page that stayed open asks for scripts that no longer exist. */
function reloadIntoNewBuild(): void {
  if (Date.now() - Number(sessionStorage.getItem(RELOADED_AT)) < RELOAD_PAUSE_MS) return;
  sessionStorage.setItem(RELOADED_AT, String(Date.now()));
  location.reload();
}

/** No push may take a notification back, so those that were answered elsewhere go when the person returns to the app. */
async function clearRequestNotifications(): Promise<void> {
  if (document.hidden || !("Notification" in window)) return;
  const shown = (await (await navigator.serviceWorker?.getRegistration())?.getNotifications()) ?? [];
  for (const notification of shown) if (notification.data?.tag?.startsWith("request.opened:")) notification.close();
}
