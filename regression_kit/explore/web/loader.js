// What anywidget loads for each explorer. A page never unloads a module, so this one is small, and
// loads the others, with their style sheet, once for the whole page.

/** @param {Assets} assets */
async function load({ script, style }) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

export default function loader() {
  /** @type {ReturnType<typeof import("./widget.js").default>} */
  let explorer;
  return {
    /** @param {{model: Model}} widget */
    async initialize(widget) {
      const assets = widget.model.get("_assets");
      // Two notebooks on one page may run different versions of the kit.
      const key = assets.script + assets.style;
      window.regressionKit ??= new Map();
      if (!window.regressionKit.has(key)) window.regressionKit.set(key, load(assets));
      explorer = (await window.regressionKit.get(key)).default();
      explorer.initialize(widget);
    },
    /** @param {{el: HTMLElement, signal: AbortSignal}} widget */
    render: (widget) => explorer.render(widget),
  };
}
