// Two waits of 2 s, one in ipywidgets and one in anywidget, each lose a panel for good on a busy machine.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

// After a reload, an output looks for its widget for 2 s. If a busy page restores the widgets just as that
// time ends, the output says "model not found" and never looks again. Setting it afresh makes it look.
async function showLostOutputs(manager) {
  const notebook = manager.context.model
  for (const {outputs} of notebook.cells ?? []) {
    for (let at = 0; at < (outputs?.length ?? 0); at++) {
      const id = outputs.get(at).data[WIDGET_VIEW]?.model_id
      if (!id || !manager.has_model(id)) continue
      if (Object.keys((await manager.get_model(id)).views ?? {}).length > 0) continue
      const {dirty} = notebook
      outputs.set(at, outputs.get(at).toJSON())
      notebook.dirty = dirty
    }
  }
}

// A widget whose script took over 2 s to load drops every message from the kernel from then on.
async function mendDeafWidgets(manager) {
  for (const model of await Promise.all(Object.values(manager._models ?? {}))) {
    if (!model.get("_anywidget_id")?.startsWith("workbench.") || model.workbenchChecked) continue
    model.workbenchChecked = true
    model._handle_comm_msg({content: {data: {}}}).catch(() => {
      const ordinaryWidget = Object.getPrototypeOf(Object.getPrototypeOf(model))
      model.comm?.on_msg(ordinaryWidget._handle_comm_msg.bind(model))
      model.comm?.send({method: "request_state"}, {})
    })
  }
}

function recoverFromSlowness(manager) {
  if (!manager) return
  setTimeout(mendDeafWidgets, 500, manager)
  if (!manager.context || manager.workbenchWatches) return
  manager.workbenchWatches = true
  const check = () => setTimeout(showLostOutputs, 500, manager)
  if (manager.restoredStatus) check()
  else manager.restored.connect(check)
}

