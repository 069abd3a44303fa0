// anywidget imports a new module for each widget, and a page can never unload one. So that module
// is this small one, and all explorers on a page share one import of view.js.

const modules = (globalThis.lsqteachViews ??= new Map());

async function render(context) {
  const code = context.model.get("_code");
  if (!modules.has(code)) {
    modules.set(code, import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))));
  }
  return (await modules.get(code)).render(context);
}

export default { render };
