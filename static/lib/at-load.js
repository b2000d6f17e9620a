// Runs before the first paint, and in browsers of any age: so no module, and no syntax after ES5.
(function () {
  var root = document.documentElement;

  /** @param {string} browser */
  function version(browser) {
    var found = navigator.userAgent.match(browser + "/(\\d+)");
    return found ? Number(found[1]) : Infinity;
  }

  // Safari got both in 15.4, whatever a browser on an iPhone calls itself.
  var recent = "hasOwn" in Object && "HTMLDialogElement" in window;
  if (!recent || version("Chrome") < 94 || version("Firefox") < 115) root.className = "too-old";

  try {
    root.setAttribute("data-theme", JSON.parse(localStorage.getItem("theme") || '"auto"'));
  } catch (_blocked) {
    root.setAttribute("data-theme", "auto");
  }
})();
