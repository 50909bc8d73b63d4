function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], {type: "text/html"}))
  Object.assign(document.createElement("a"), {href, download: name}).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

// The source is shown as well as copied, since a browser may refuse the clipboard.
function render({model, el}) {
  const button = Object.assign(document.createElement("button"), {textContent: "Copy as Python"})
  button.className = "jupyter-button widget-button wb-button"
  const source = Object.assign(document.createElement("textarea"), {readOnly: true, hidden: true})
  source.setAttribute("aria-label", "This set-up as Python")
  el.classList.add("wb-copy")
  const handout = Object.assign(document.createElement("button"), {
    textContent: "Handout",
    title: "Download this as a page to print or share",
    className: button.className,
  })
  button.classList.add("wb-python")
  button.style.marginRight = "6px"
  const thisView = String(Math.random())
  handout.onclick = () => model.send({handout: thisView})
  el.append(button, handout, source)

  let asked = false
  button.onclick = () => {
    asked = true
    model.send({})
  }
  const receive = async ({text, file, view}, buffers) => {
    if (file) return view === thisView && download(file, buffers[0])
    source.hidden = !(asked && text)
    button.textContent = "Copy as Python"
    asked = false
    if (source.hidden) return
    source.value = text
    source.rows = Math.min(text.split("\n").length, 10)
    try {
      await navigator.clipboard.writeText(text)
      button.textContent = "Copied"
    } catch {
      source.select()
    }
  }
  model.on("msg:custom", receive)
  return () => model.off("msg:custom", receive)
}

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

function initialize({model}) {
  const manager = model.widget_manager
  if (!manager?.context || manager.workbenchWatches) return
  manager.workbenchWatches = true
  const check = () => setTimeout(showLostOutputs, 500, manager)
  if (manager.restoredStatus) check()
  else manager.restored.connect(check)
}

export default {initialize, render}
