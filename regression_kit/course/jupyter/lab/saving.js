// A widget lasts only as long as its kernel, so a lesson is saved with a picture in each one's place.

const VIEW = "application/vnd.jupyter.widget-view+json";
const STILLS = "__import__('sys').modules['regression_kit.explore.jupyter.cells'].stills()";
// For the pictures' sake a save may wait this long for the kernel, which is slow on a full machine.
const PATIENCE_MS = { idle: 15000, busy: 2000 };

export const plugin = {
  id: "regression-kit:saving",
  /** @param {Jupyter} app */
  activate(app) {
    app.docRegistry.addWidgetExtension("Notebook", {
      /** @param {Jupyter} panel */
      createNew: (panel) => void watch(panel.context),
    });
  },
};

/** @type {WeakSet<object>} two views of a notebook share one context */
const watched = new WeakSet();

/** @param {Jupyter} context */
async function watch(context) {
  if (watched.has(context)) return;
  watched.add(context);
  savePictures(context);
  context.sessionContext.iopubMessage.connect(
    (/** @type {unknown} */ _, /** @type {Jupyter} */ { header, content }) => {
      if (header.msg_type !== "comm_msg") return;
      if (content.data?.state?._scene?.cause) context.model.dirty = true;
      if (content.data?.content?.rewrite) rewrite(context.model, content.data.content.rewrite);
    },
  );
  await Promise.all([context.ready, context.sessionContext.ready]);
  await showLiveWidgets(context);
}

/** @param {Jupyter} context */
function savePictures(context) {
  const { model, sessionContext } = context;
  /** @type {Record<string, Output>} the newest picture of each widget that has changed */
  const stills = {};
  for (const name of ["save", "saveAs"]) {
    const save = context[name].bind(context);
    context[name] = async () => {
      if (widgetOutputs(model).length) Object.assign(stills, await stillsIn(sessionContext));
      return save();
    };
  }
  const toJSON = model.toJSON.bind(model);
  model.toJSON = () => {
    if (!widgetOutputs(model).length) return toJSON();
    const notebook = structuredClone(toJSON());
    for (const output of notebook.cells.flatMap((/** @type {Jupyter} */ c) => c.outputs ?? [])) {
      if (viewOf(output)) Object.assign(output, parked(output, stills[viewOf(output).model_id]));
    }
    return notebook;
  };
}

/**
 * None if the kernel is busy or gone: the student's save matters more.
 * @param {Jupyter} sessionContext
 */
async function stillsIn(sessionContext) {
  const question = { code: "", silent: true, user_expressions: { stills: STILLS } };
  const ask = async () =>
    (await sessionContext.session.kernel.requestExecute(question).done).content;
  const isIdle = sessionContext.kernelDisplayStatus === "idle";
  const late = new Promise((done) => setTimeout(done, PATIENCE_MS[isIdle ? "idle" : "busy"]));
  const answer = await Promise.race([ask().catch(() => null), late]);
  return answer?.user_expressions?.stills.data?.["application/json"];
}

/**
 * After a reload the kernel may still have the widgets. Show those, and pictures of the rest.
 * @param {Jupyter} context
 */
async function showLiveWidgets({ model, sessionContext }) {
  const saved = widgetOutputs(model);
  if (!saved.length) return;
  const kernel = sessionContext.session?.kernel;
  const reply = await kernel?.requestCommInfo({ target_name: "jupyter.widget" });
  const { dirty } = model;
  for (const output of saved) {
    const [view, { data, metadata }] = [viewOf(output), output];
    const alive = view.model_id in (reply?.content.comms ?? {});
    if (alive && !data[VIEW]) output.setData({ data: { ...data, [VIEW]: view }, metadata });
    if (!alive && data[VIEW]) output.setData(parked(output));
  }
  model.dirty = dirty;
}

/**
 * The output with its widget's address moved into the metadata, where nothing tries to show it.
 * @param {Output} output
 * @param {Output} [still]
 */
function parked(output, still = output) {
  const { [VIEW]: _, ...data } = still.data;
  return { data, metadata: { ...still.metadata, [VIEW]: viewOf(output) } };
}

/** @param {Output} output */
function viewOf({ data, metadata }) {
  return data?.[VIEW] ?? metadata?.[VIEW];
}

/**
 * None if the notebook has nothing to do with the kit, or saves its widgets' state itself.
 * @param {Jupyter} model
 * @returns {Jupyter[]}
 */
function widgetOutputs(model) {
  /** @type {Jupyter[]} */
  const cells = [...model.cells];
  const ours = cells.some((cell) => cell.sharedModel.getSource().includes("regression_kit"));
  if (!ours || model.getMetadata("widgets")) return [];
  return cells
    .flatMap(({ outputs }) =>
      Array.from({ length: outputs?.length ?? 0 }, (_, i) => outputs.get(i)),
    )
    .filter(viewOf);
}

/**
 * The upload form asks for this, so that its cell starts from the student's table next time.
 * @param {Jupyter} model
 * @param {{cell: string, old: string, new: string}} change
 */
function rewrite(model, change) {
  const text = [...model.cells].find(({ id }) => id === change.cell)?.sharedModel;
  text?.setSource(text.getSource().replace(change.old, () => change.new));
}
