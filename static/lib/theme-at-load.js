// Not a module, so that it runs before the first paint.
document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("theme") ?? '"auto"');
