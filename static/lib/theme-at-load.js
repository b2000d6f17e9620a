// Not a module, so that it runs before the first paint.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("theme") ?? '"auto"');
} catch {
  // Site storage is blocked, so the theme is the device's.
}
