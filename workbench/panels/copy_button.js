// The source is shown as well as copied, since a browser may refuse the clipboard.
function render({model, el}) {
  const button = Object.assign(document.createElement("button"), {textContent: "Copy as Python"})
  button.className = "jupyter-button widget-button wb-button"
  const source = Object.assign(document.createElement("textarea"), {readOnly: true, hidden: true})
  source.setAttribute("aria-label", "This set-up as Python")
  el.classList.add("wb-copy")
  el.append(button, source)

  let asked = false
  button.onclick = () => {
    asked = true
    model.send({})
  }
  const receive = async ({text}) => {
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

export default {render}
