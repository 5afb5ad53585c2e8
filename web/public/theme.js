// A script of its own that blocks the first paint, so that the wrong theme never flashes.
{
  const prefersLight = matchMedia("(prefers-color-scheme: light)");
  const apply = () => {
    const ofSystem = prefersLight.matches ? "light" : "dark";
    document.documentElement.dataset.theme = localStorage.getItem("playhouse.theme") ?? ofSystem;
  };
  prefersLight.addEventListener("change", apply);
  window.addEventListener("storage", apply);
  apply();
}
