// The entry point that anywidget calls, once for each explorer.

import { setting } from "./gestures.js";
import { restoreHearing } from "./hearing.js";
import { Link } from "./link.js";
import { View } from "./view.js";

export default function explorer() {
  /** @type {Link} */
  let link;
  return {
    /** @param {{model: Model}} widget */
    initialize({ model }) {
      link = new Link(model);
      // A gesture that means nothing makes Python send its scene again.
      restoreHearing(model).then((dropped) => dropped && link.commit(setting(""), true));
    },
    /** @param {{el: HTMLElement, signal: AbortSignal}} widget */
    render({ el, signal }) {
      el.classList.add("rk-host");
      el.append(new View(link, signal).root);
    },
  };
}
