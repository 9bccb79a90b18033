// What JupyterLab looks for in an extension. Ours needs only the app, so it needs no bundler.

window._JUPYTERLAB ??= {};
window._JUPYTERLAB["regression-kit"] = {
  init() {},
  async get() {
    const parts = [
      import("./saving.js"),
      import("./running.js"),
      import("./presenting.js"),
      import("./recording.js"),
    ];
    const plugins = (await Promise.all(parts)).map((part) => ({ ...part.plugin, autoStart: true }));
    return () => plugins;
  },
};
