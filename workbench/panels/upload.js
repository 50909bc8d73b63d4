const PART_BYTES = 4e6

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
    else {
      const content = await file.arrayBuffer()
      for (let start = 0; start === 0 || start < file.size; start += PART_BYTES) {
        const end = start + PART_BYTES
        model.send({name: file.name, start, more: end < file.size}, undefined, [content.slice(start, end)])
      }
    }
    chooser.value = ""
  }
  el.append(button, chooser)
}

export default {render}
