// anywidget 0.11 gives a module two seconds to load. If a busy page takes longer, as a slow laptop
// does during Run All, the widget is drawn, but every message from Python is dropped for good.

/**
 * Mends that, by passing messages straight to the ipywidgets model beneath anywidget's.
 * @param {Model} proxy
 * @returns {Promise<boolean>} whether messages had been dropped
 */
export async function restoreHearing(proxy) {
  const model = await proxy.widget_manager?.get_model(proxy.get("_id"));
  try {
    await model?._handle_comm_msg({ content: { data: { method: "none" } } });
    return false;
  } catch {
    const beneath = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm?.on_msg(beneath._handle_comm_msg.bind(model));
    return true;
  }
}
