function render({model, el}) {
  el.classList.add("wb-changes", "tex2jax_ignore", "mathjax_ignore")
  const draw = () => {
    const lines = model.get("lines").map((text) => {
      const undo = Object.assign(document.createElement("button"), {textContent: "Undo"})
      undo.className = "jupyter-button widget-button wb-button"
      undo.setAttribute("aria-label", `Undo ${text}`)
      // The second click of a pair would land on the line that takes this one's place.
      undo.onclick = ({detail}) => detail > 1 || model.send({undo: text})
      const line = document.createElement("div")
      line.append(undo, text)
      return line
    })
    el.replaceChildren(...(lines.length ? lines.reverse() : ["No changes yet. Yours will be listed here."]))
  }
  draw()
  model.on("change:lines", draw)
  return () => model.off("change:lines", draw)
}

export default {render}
