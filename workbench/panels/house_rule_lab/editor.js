const TABS = ["Tables", "Readings", "Numbers"]

const spaced = (name) => name.replaceAll("_", " ")

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children)
  return element
}

// A drop-down where the choices are known, and otherwise a box to type in.
function field(label, options, entered) {
  const choices = options.map((value) => make("option", {value}, spaced(value)))
  const box = options.length ? make("select", {}, ...choices) : make("input", {spellcheck: false})
  box.setAttribute("aria-label", label)
  box.onchange = () => entered(box.value)
  box.onkeydown = (event) => {
    // Enter on an untouched stand-in confirms it.
    if (event.key === "Enter" && (box.standIn || box.value !== box.shown)) {
      event.preventDefault()
      entered(box.value)
    }
    if (event.key === "Escape") box.value = box.shown
  }
  return box
}

function fill(box, {text, book, standIn}, evenIfTyping) {
  const typing = box === document.activeElement && box.shown === text
  if (evenIfTyping || !typing) box.value = text
  Object.assign(box, {shown: text, standIn})
  if (box.tagName === "INPUT") box.style.width = `${Math.min(Math.max(text.length, 3), 30) + 2}ch`
  const holder = box.parentElement
  holder.classList.toggle("wb-edited", book !== null)
  holder.classList.toggle("wb-stand-in", standIn)
  holder.title = standIn
    ? "A stand-in. Enter the real figure, or press Enter to confirm this one."
    : book !== null ? `The book has ${spaced(book) || "nothing here"}.` : ""
}

function render({model, el}) {
  let tab = TABS[0], layout = "", boxes = [], opened = model.get("table").name
  const search = make("input", {type: "search", placeholder: "Find a table, unit or setting"})
  search.setAttribute("aria-label", "Find")
  const tabs = TABS.map((name) => make("button", {className: "jupyter-button widget-button wb-button"}))
  const picker = make("select", {onchange: () => model.send({table: picker.value})})
  picker.setAttribute("aria-label", "Table")
  const about = make("div", {className: "wb-small"})
  const body = make("div", {className: "wb-sheet"})
  const key = make("div", {className: "wb-small wb-key"},
    "Click to edit.", make("span", {className: "wb-edited"}, "Your change"),
    make("span", {className: "wb-stand-in"}, "Our stand-in"))
  el.classList.add("wb-figures", "tex2jax_ignore", "mathjax_ignore")
  el.dataset.lmSuppressShortcuts = "true"  // or the notebook takes keys for its own commands
  el.append(make("div", {className: "wb-bar"}, ...tabs, search), picker, about, body, key)

  const fits = (text) =>
    spaced(search.value).toLowerCase().split(/\s+/).every((word) => spaced(text).toLowerCase().includes(word))

  function found() {
    const settings = model.get("settings").filter((each) => fits(`${each.name} ${each.summary} ${each.source}`))
    return {
      Tables: model.get("tables").filter((each) => fits(`${each.topic} ${each.words}`)),
      Readings: settings.filter((each) => each.reading),
      Numbers: settings.filter((each) => !each.reading),
    }
  }

  // Boxes are made again only when other ones are needed, so that an edit keeps the focus and the scroll.
  function lay(wanted, values, build, evenIfTyping) {
    const signature = JSON.stringify(wanted)
    if (signature !== layout) {
      layout = signature
      boxes = []
      body.replaceChildren(...(values.length ? build() : ["Nothing here fits those words."]))
      body.scrollTo(0, 0)
    }
    values.forEach((value, at) => fill(boxes[at], value, evenIfTyping))
  }

  function holding(tag, label, options, request) {
    boxes.push(field(label, options, (value) => model.send({...request, value})))
    return make(tag, {}, boxes.at(-1))
  }

  function drawTable(listed, evenIfTyping) {
    const {name, heading, columns, rows} = model.get("table")
    const topics = [...new Set(listed.map((each) => each.topic))].sort()
    const option = (each) =>
      make("option", {value: each.name, title: each.summary}, each.label + (each.edited ? " ✎" : ""))
    picker.replaceChildren(...topics.map((label) =>
      make("optgroup", {label}, ...listed.filter((each) => each.topic === label).map(option))))
    picker.value = name
    about.textContent = about.title = listed.length ? model.get("table").about : ""
    const named = rows.filter((row) => fits(row.name))
    const shown = !listed.length ? [] : named.length ? named : rows
    const line = (row) => make("tr", {}, make("th", {}, spaced(row.name)), ...columns.map((column) =>
      holding("td", `${row.name}, ${column.name}`, column.options, {table: name, row: row.name, column: column.name})))
    const headings = [heading, ...columns.map((each) => each.label)]
    const build = () => [make("table", {},
      make("thead", {}, make("tr", {}, ...headings.map((each) => make("th", {}, each)))),
      make("tbody", {}, ...shown.map(line)))]
    lay([name, columns, shown.map((row) => row.name)], shown.flatMap((row) => row.cells), build, evenIfTyping)
  }

  function drawSettings(listed, evenIfTyping) {
    const line = (each) => make("div", {className: "wb-setting"},
      make("b", {}, each.label),
      holding("span", each.label, each.options, {setting: each.name}),
      make("div", {className: "wb-small"}, `${each.summary} (${each.source})`))
    lay(listed.map((each) => [each.name, each.options, each.summary]), listed, () => listed.map(line), evenIfTyping)
  }

  function draw(evenIfTyping = false) {
    if (!model.get("table").name) return
    const lists = found()
    tabs.forEach((button, at) => {
      button.textContent = `${TABS[at]} ${lists[TABS[at]].length}`
      button.setAttribute("aria-pressed", TABS[at] === tab)
    })
    picker.hidden = about.hidden = tab !== "Tables" || !lists.Tables.length
    ;(tab === "Tables" ? drawTable : drawSettings)(lists[tab], evenIfTyping)
  }

  // The open table gives way to one that fits the search, for choice by its name.
  function follow() {
    const listed = found().Tables
    if (tab === "Tables" && listed.length && !listed.some((each) => each.name === model.get("table").name)) {
      model.send({table: (listed.find((each) => fits(each.name)) ?? listed[0]).name})
    }
    draw()
  }

  tabs.forEach((button, at) => (button.onclick = () => ((tab = TABS[at]), follow())))
  search.oninput = () => {
    const lists = found()
    if (!lists[tab].length) tab = TABS.find((name) => lists[name].length) ?? tab
    follow()
  }
  const handlers = {
    "change:tables": () => draw(),
    "change:settings": () => draw(),
    "change:table": () => {
      // Python or the game picker may open a table that the search or the tab hides.
      const {name} = model.get("table")
      if (name !== opened && document.activeElement !== search) {
        if (!found().Tables.some((each) => each.name === name)) search.value = ""
        tab = "Tables"
      }
      opened = name
      draw()
    },
    "msg:custom": () => draw(true),
  }
  Object.entries(handlers).forEach(([event, handler]) => model.on(event, handler))
  draw()
  return () => Object.entries(handlers).forEach(([event, handler]) => model.off(event, handler))
}

export default {render}
