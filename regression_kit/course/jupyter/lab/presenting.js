// Mends jupyterlab-slideshow, which shows the slide that holds a notebook's active cell.

/** @type {Record<string, number>} A presenter's clicker sends the page keys. */
const TURNS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const USES_KEYS = "input, select, textarea, [contenteditable], .rk-knob";

export const plugin = {
  id: "regression-kit:presenting",
  /** @param {Jupyter} app */
  activate({ commands, shell }) {
    let asked = false;
    commands.commandExecuted.connect((/** @type {unknown} */ _, /** @type {Jupyter} */ { id }) => {
      if (!id.startsWith("deck:")) return;
      asked = true;
      if (!presenting()) leaveSkippedCell(shell.currentWidget?.content, 0);
    });
    shell.currentChanged?.connect(() => {
      if (presenting()) leaveSkippedCell(shell.currentWidget?.content, 0);
    });
    // The slide show remembers that it was on, and would start by itself on the next page.
    new MutationObserver(() => {
      if (presenting() && !asked) setTimeout(() => commands.execute("deck:stop"), 100);
    }).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });

    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const { key, target } = event;
      const notebook = shell.currentWidget?.content;
      if (!presenting() || !notebook?.activeCell || !(target instanceof Element)) return;
      if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
      if (target.closest(".jp-Dialog, .lm-Menu")) return;
      if (key in TURNS && (key.startsWith("Page") || !target.closest(USES_KEYS))) {
        turn(notebook, TURNS[key]);
      } else if (key === "Escape" && !target.closest(".jp-Cell")) {
        commands.execute("deck:stop");
      } else return;
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener("keydown", onKey, { capture: true });
  },
};

function presenting() {
  return document.body.dataset.jpDeckMode === "presenting";
}

/**
 * @param {Jupyter} notebook
 * @returns {(string | undefined)[]}
 */
function slideTypes(notebook) {
  return [...notebook.model.cells].map((cell) => cell.getMetadata("slideshow")?.slide_type);
}

/**
 * Go to the next or the previous slide, however many cells this one has.
 * @param {Jupyter} notebook
 * @param {number} step
 */
function turn(notebook, step) {
  const starts = slideTypes(notebook).flatMap((type, place) => {
    const begins = /slide|fragment/.test(type ?? "") || (place === 0 && type !== "skip");
    return begins ? [place] : [];
  });
  const now = starts.findLastIndex((place) => place <= notebook.activeCellIndex);
  notebook.mode = "command";
  notebook.activeCellIndex = starts[now + step] ?? notebook.activeCellIndex;
}

/**
 * @param {Jupyter} notebook
 * @param {number} _
 */
function leaveSkippedCell(notebook, _) {
  if (!notebook?.activeCell) return;
  const types = slideTypes(notebook);
  if (types.slice(notebook.activeCellIndex).every((type) => type === "skip"))
    notebook.activeCellIndex = types.findIndex((type) => type !== "skip");
}
