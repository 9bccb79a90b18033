// The entry point, which loader.js calls once for each explorer.

import { mendConnection } from "./comm.js";
import { Link } from "./link.js";
import { View } from "./view.js";

export default function explorer() {
  /** @type {Link} */
  let link;
  return {
    /** @param {{model: Model}} widget */
    initialize({ model }) {
      link = new Link(model);
      mendConnection(model, () => link.refresh());
    },
    /** @param {{el: HTMLElement, signal: AbortSignal}} widget */
    render({ el, signal }) {
      el.classList.add("rk-host");
      el.append(new View(link, signal).root);
    },
  };
}
