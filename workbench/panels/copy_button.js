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

export default {render, initialize: ({model}) => recoverFromSlowness(model.widget_manager)}
