// JupyterLab keeps every comm that it has ever opened, and a comm keeps its widget through two
// callbacks. Replacing them when the comm closes lets the widget be collected.

const ignore = () => {};

function releaseWhenClosed(widget) {
  const { comm } = widget;
  widget.once("comm:close", () => {
    comm.on_close(ignore);
    comm.on_msg(ignore);
  });
}

function initialize({ model }) {
  model.on("msg:custom", (ids) => {
    for (const id of ids) model.widget_manager.get_model(id).then(releaseWhenClosed, ignore);
  });
}

export default { initialize };
