// JupyterLab's objects are left untyped: its declarations would bring in all of its packages.

// biome-ignore lint/suspicious/noExplicitAny: as above
type Jupyter = any;

interface Window {
  _JUPYTERLAB: Record<string, object>;
}

interface Output {
  data: Record<string, Jupyter>;
  metadata: Record<string, Jupyter>;
}
