function render({model, el}) {
  const chooser = Object.assign(document.createElement("input"), {type: "file", accept: model.get("accept")})
  chooser.style.display = "none"
  const button = Object.assign(document.createElement("button"), {textContent: model.get("description")})
  button.className = "jupyter-button widget-button widget-upload wb-button"
  button.onclick = () => chooser.click()
  chooser.onchange = async () => {
    const [file] = chooser.files
    if (!file) return
    if (file.size > model.get("most_bytes")) model.send({name: file.name, too_large: true})
    else model.send({name: file.name}, undefined, [await file.arrayBuffer()])
    chooser.value = ""
  }
  el.append(button, chooser)
}

export default {render}
